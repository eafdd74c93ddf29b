/** Characters that end a line, command a terminal, or turn round the words beside them. */
const UNSEEN = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069]/gu;
const UNSEEN_RUNS = new RegExp(`${UNSEEN.source}+`, 'gu');
const CUT = '...';

/** Text from a replay or a game, made safe to store and to show: it stays on its line, and leaves its neighbours alone. */
export function oneLine(text: string, longest: number = Infinity): string {
  const line = text.replace(UNSEEN_RUNS, ' ').trim();
  return line.length <= longest ? line : [...line].slice(0, longest).join('');
}

/** Spells out unseen characters as `\u202e`, apart from new lines and tabs. JSON keeps its meaning. */
export function escapeUnseen(text: string): string {
  return text.replace(UNSEEN, (unseen) =>
    '\n\t'.includes(unseen) ? unseen : `\\u${unseen.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/**
 * A value as one line of JSON, of at most `longest` characters. Give it the value that it is compared with, and the
 * part that it keeps is where the two differ.
 *
 * @example [abridge(a, 100, b), abridge(b, 100, a)]
 */
export function abridge(value: unknown, longest: number, other?: unknown): string {
  const text = jsonOf(value);
  const rival = other === undefined ? text : jsonOf(other);
  let shared = 0;
  if (text !== rival) while (text[shared] === rival[shared]) shared++;
  const isOutOfSight = shared > longest / 2 && Math.max(text.length, rival.length) > longest;
  // The start stays, since it often names the thing, as a drawing call's does.
  return cutTo(isOutOfSight ? text.slice(0, longest / 5) + CUT + text.slice(shared - longest / 4) : text, longest);
}

export function cutTo(text: string, longest: number): string {
  const shown = text.length > longest ? text.slice(0, longest - CUT.length) + CUT : text;
  // A cut may have split a character in two.
  return shown.replace(/\p{Cs}/gu, '');
}

export function jsonOf(value: unknown): string {
  return escapeUnseen(JSON.stringify(value) ?? String(value));
}
