import { abridge, formatClock, oneLine, quoteName } from '../../engine/base/index.ts';
import type { Change } from '../../engine/diff/index.ts';
import type { GameEvent, Outcome } from '../../engine/game/index.ts';
import { activePaths, isTransition } from '../../engine/game/index.ts';
import type { PlayedBy } from '../../engine/replay/index.ts';
import type { Desync } from '../../engine/run/index.ts';

const MAX_CHANGES_SHOWN = 12;
const MAX_VALUE_LENGTH = 100;

export const KINDS = {
  state: 'The difference is in state only: the events and the outcome are the same.',
  behaviour: 'The difference is in behaviour: the events or the outcome differ.',
} as const;

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** `other` is the value that it is compared with. A long value is cut to where the two differ. */
export function describeValue(value: unknown, other?: unknown): string {
  return value === undefined ? 'nothing' : abridge(value, MAX_VALUE_LENGTH, other);
}

export function describeRun(ticks: number, tickRate: number, outcome: Outcome | null, other?: Outcome | null): string {
  const length = `${count(ticks, 'tick')} (${formatClock(ticks, tickRate)})`;
  if (!outcome) return length;
  const { score, over, ...details } = outcome;
  const rest = Object.entries(details).map(
    ([name, value]) => `${oneLine(name)} ${describeValue(value, other?.[name])}`,
  );
  return [length, `score ${score}`, ...rest, ...(over ? ['over'] : [])].join(', ');
}

export function describePlayer(playedBy: PlayedBy = 'script'): string {
  return typeof playedBy === 'string' ? `a ${playedBy}` : `the bot ${quoteName(playedBy.bot)}`;
}

export function describeDesync({ tick, lastGoodTick, cause }: Desync & { readonly cause?: string }): string {
  const before = lastGoodTick === null ? '' : `; the one at tick ${lastGoodTick} held`;
  return `the checkpoint at tick ${tick} failed${before}${cause ? `. ${oneLine(cause).replace(/\.$/, '')}` : ''}`;
}

export function describeEvent(event: GameEvent, other?: GameEvent | null): string {
  if (isTransition(event)) {
    const [from, to] = [activePaths(event.from), activePaths(event.to)];
    const moved = (paths: string[], others: string[]): string =>
      paths.filter((path) => !others.includes(path)).join(', ') || paths.join(', ') || '(none)';
    return oneLine(`${event.tick} ${event.key}: ${moved(from, to)} -> ${moved(to, from)} on ${event.trigger}`);
  }
  const { tick, type, ...fields } = event;
  const values = Object.entries(fields).map(([name, value]) => `${name}=${describeValue(value, other?.[name])}`);
  return oneLine([tick, type, ...values].join(' '));
}

/** Changed values first, then apart from them the fields that only one side has. */
export function describeChanges(changes: readonly Change[], names: Readonly<Record<'a' | 'b', string>>): string[] {
  const describe = ({ path, a, b, id, only, kind, place: source }: Change & { readonly place?: string }): string => {
    const place = oneLine(
      `${path}${source ? ` at ${source}` : ''}${id === undefined ? '' : ` (id ${id})`}${kind === 'order' ? ' (order of ids or keys)' : ''}`,
    );
    if (only) return `${place}: only in ${names[only]}, ${describeValue(only === 'a' ? a : b)}`;
    return `${place}: ${names.a} ${describeValue(a, b)}, ${names.b} ${describeValue(b, a)}`;
  };
  const section = (title: string, listed: readonly Change[]): string[] => {
    const hidden = listed.length - MAX_CHANGES_SHOWN;
    const lines = [...listed.slice(0, MAX_CHANGES_SHOWN).map(describe), ...(hidden > 0 ? [`and ${hidden} more`] : [])];
    return listed.length > 0 ? [title, ...indent(lines)] : [];
  };
  const lone = changes.filter(({ kind }) => kind === 'field');
  const isRandom = ({ path }: Change): boolean => path.startsWith('random[');
  const changed = changes.filter((change) => change.kind !== 'field' && !isRandom(change));
  return [
    ...section('Changed:', changed),
    ...section('Fields on one side only:', lone),
    ...(changes.some(isRandom) ? ['The random state differs: the seeds differ, or one side drew more often.'] : []),
  ];
}

export function describePictures(files: Readonly<Record<'a' | 'b', string>>, names: typeof files): string[] {
  if (files.a === files.b) return [`That frame looks the same on both sides: ${files.a}`];
  return ['Pictures of that frame:', ...indent([`${names.a}: ${files.a}`, `${names.b}: ${files.b}`])];
}

export function shellWord(word: string): string {
  if (/^[\w./:=@-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A command line that can be pasted into a shell. */
export function commandLine(args: readonly string[]): string {
  return ['npx', 'retick', ...args.map(shellWord)].join(' ');
}

/** Makes text safe inside an HTML or XML element, or an attribute in double quotes. */
export function escapeMarkup(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');
}
