// A replay's labels stand in its header, as `meta.labels`. The viewer loads this file, so it holds no schemas.

/** The author's own words on a run, such as `{ build: '1.4.2', platform: 'itch' }`. Listings filter by them. */
export type Labels = Readonly<Record<string, string>>;

export const MAX_LABELS = 16;
export const MAX_LABEL_NAME_LENGTH = 40;
export const MAX_LABEL_VALUE_LENGTH = 200;

const NAME = /^\p{L}[\p{L}\p{N}_. -]*$/u;
/** Control characters and halves of surrogate pairs, which a database would refuse or change. */
const NOT_TEXT = /[\p{Cc}\p{Cs}]/u;

/** The labels that are within the limits, and what is wrong with the first that is not. */
export function readLabels(given: unknown = {}): { labels: Labels; mistake: string | undefined } {
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    return { labels: {}, mistake: "Labels are an object of strings, as in { build: '1.4.2' }." };
  const kept: [string, string][] = [];
  let first: string | undefined;
  for (const [name, value] of Object.entries(given)) {
    const mistake = kept.length < MAX_LABELS ? findMistake(name, value) : `A run has at most ${MAX_LABELS} labels.`;
    if (!mistake) kept.push([name, value]);
    first ??= mistake;
  }
  return { labels: Object.fromEntries(kept), mistake: first };
}

/** Splits a filter such as `build=1.4.2`. Undefined if no label could match it. */
export function readLabelFilter(text: string): [name: string, value: string] | undefined {
  const [name = '', ...rest] = text.split('=');
  const value = rest.join('=');
  return rest.length > 0 && !findMistake(name, value) ? [name, value] : undefined;
}

function findMistake(name: string, value: unknown): string | undefined {
  const label = `The label ${JSON.stringify(name.slice(0, MAX_LABEL_NAME_LENGTH))}`;
  if (name.length > MAX_LABEL_NAME_LENGTH || !NAME.test(name))
    return `${label} needs a name of up to ${MAX_LABEL_NAME_LENGTH} letters, digits, spaces and "_.-", with a letter first.`;
  if (typeof value !== 'string' || value.length > MAX_LABEL_VALUE_LENGTH || NOT_TEXT.test(value))
    return `${label} must be a string of one line, with up to ${MAX_LABEL_VALUE_LENGTH} characters.`;
  return undefined;
}
