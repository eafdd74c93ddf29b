// What a link holds of a page. The address bar, Copy link, embed code and exported files all use this one form.

import { quote } from '../../../engine/base/index.ts';
import { type Playhead, SPEEDS, type TickRange } from '../transport/playhead.ts';
import { outOfRange, parseTick } from '../transport/transport.ts';

/** In the order in which they are written. docs/viewer.md and docs/comparing.md say what each means. */
export const PARAMETERS = [
  't',
  'loop',
  'speed',
  'zoom',
  'select',
  'layout',
  'blend',
  'ignore',
  'plot',
  'shift',
  'panels',
  'search',
  'kind',
  'changes',
  'instance',
  'against',
] as const;
export const REPEATED = ['ignore', 'plot', 'instance'] as const;

type Repeated = (typeof REPEATED)[number];

/** The query's parameters as they were written, since a wrong one gets a message. A page reads those that it has. */
export type Address = {
  readonly [Name in (typeof PARAMETERS)[number]]?: Name extends Repeated ? readonly string[] : string;
};

export function readAddress(query: URLSearchParams): Address {
  const read = (name: string): unknown =>
    REPEATED.includes(name as Repeated) ? [...new Set(query.getAll(name))] : query.get(name) || undefined;
  return Object.fromEntries(PARAMETERS.filter((name) => query.has(name)).map((name) => [name, read(name)]));
}

/** The query with its `?`, or nothing. */
export function writeAddress(address: Address): string {
  const entries = PARAMETERS.flatMap((name) => [address[name] || []].flat().map((value) => [name, value]));
  const text = new URLSearchParams(entries).toString().replaceAll('%2C', ',');
  return text && `?${text}`;
}

/** The part of an address that every player has. */
export function positionOf({ tick, loop, speed }: Pick<Playhead, 'tick' | 'loop' | 'speed'>): Address {
  return { t: String(tick), loop: writeRange(loop), speed: speed === 1 ? undefined : String(speed) };
}

/** Pauses the playhead where an address says. Gives what was wrong with its tick, if anything. */
export function goToPosition(playhead: Playhead, { t, loop, speed }: Address): string | undefined {
  const { tickRate, lastTick } = playhead;
  playhead.pause();
  playhead.setSpeed(SPEEDS.find((choice) => choice === Number(speed)) ?? 1);
  playhead.setLoop(readRange(loop, tickRate));
  const tick = t === undefined ? (playhead.loop?.from ?? 0) : parseTick(t, tickRate);
  playhead.seek(tick ?? 0);
  if (tick === undefined) return `The link's tick, ${quote(t)}, is not a whole number. This is the start.`;
  return tick > lastTick ? outOfRange(tick, lastTick) : undefined;
}

export function readRange(text: string | undefined, tickRate: number): TickRange | null {
  const [from, to] = (text ?? '').split('-').map((mark) => parseTick(mark, tickRate));
  return from === undefined || to === undefined ? null : { from: Math.min(from, to), to: Math.max(from, to) };
}

export function writeRange(range: TickRange | null): string | undefined {
  return range ? `${range.from}-${range.to}` : undefined;
}
