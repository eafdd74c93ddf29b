// A run as the search for copies sees it: each press, release, move and turn of an axis, and when the server got it.
import { hashValue } from '../../../engine/numbers/index.ts';
import type { Replay } from '../../../engine/replay/index.ts';
import type { ChunkArrival } from '../store/openings.ts';

export interface Stroke {
  readonly tick: number;
  /** A hash of what was done, and by which player. */
  readonly action: number;
  /** When its chunk reached the server. */
  readonly arrivedAt: number;
}

/** Apart, so that noise added to a pointer does not hide the presses, nor the other way round. */
export type Strokes = readonly [presses: readonly Stroke[], turns: readonly Stroke[]];

interface Change extends Stroke {
  /** The button, axis or move, with its player. */
  readonly control: string;
}

/** Of each kind. A run's world follows from its start, so a copy with another start is no copy of the score. */
const OPENING_STROKES = 200;
/** With fewer than these left, a steady beat is all that there is to know a run by. */
const MIN_FREE_STROKES = 16;
/** Two people who sweep a pointer pass through the same values, so only a few turns a second count. */
const TURNS_A_SECOND = 4;
const STROKE_BYTES = 14;

export function strokesOf(replay: Replay, arrivals: readonly ChunkArrival[]): [Change[], Change[]] {
  const [presses, turns]: [Change[], Change[]] = [[], []];
  let chunk = 0;
  const note = (list: Change[], tick: number, control: string, value: unknown): void => {
    while (chunk + 1 < arrivals.length && arrivals[chunk + 1]!.afterTick < tick) chunk++;
    list.push({ tick, control, action: hashValue([control, value]) | 0, arrivedAt: arrivals[chunk]!.arrivedAt });
  };
  const latest: Replay['inputs'] = [];
  for (const entry of replay.inputs) {
    const { tick, player, held, axes = {} } = entry;
    const before = latest[player];
    for (const button of replay.buttons) {
      const isHeld = held.includes(button);
      if (isHeld !== (before?.held.includes(button) ?? false)) note(presses, tick, `${player} ${button}`, isHeld);
    }
    for (const axis of Object.keys(replay.axes)) {
      const value = axes[axis] ?? 0;
      if (value !== (before?.axes?.[axis] ?? 0)) note(turns, tick, `${player} ${axis}`, value);
    }
    latest[player] = entry;
  }
  chunk = 0;
  for (const { tick, player, name, args } of replay.moves ?? [])
    note(presses, tick, `${player} move ${name}`, JSON.stringify(args));
  return [presses.sort((one, other) => one.tick - other.tick), turns];
}

/** The strokes that later runs on the seed are compared with, as the store keeps them. */
export function packOpening([presses, turns]: [Change[], Change[]], tickRate: number): Uint8Array {
  const free = withoutBeats(presses);
  const kinds = [free.length >= MIN_FREE_STROKES ? free : presses, spacedOut(turns, tickRate / TURNS_A_SECOND)];
  const [first, second] = kinds.map((strokes) => strokes.slice(0, OPENING_STROKES)) as [Change[], Change[]];
  const bytes = Buffer.alloc(1 + (first.length + second.length) * STROKE_BYTES);
  let at = bytes.writeUInt8(first.length);
  for (const { tick, action, arrivedAt } of [...first, ...second])
    at = bytes.writeUIntLE(arrivedAt, bytes.writeInt32LE(action, bytes.writeUInt32LE(tick, at)), 6);
  return bytes;
}

export function unpackOpening(packed: Uint8Array): Strokes {
  const bytes = Buffer.from(packed.buffer, packed.byteOffset, packed.length);
  const strokes: Stroke[] = [];
  for (let at = 1; at < bytes.length; at += STROKE_BYTES) {
    const arrivedAt = bytes.readUIntLE(at + 8, 6);
    strokes.push({ tick: bytes.readUInt32LE(at), action: bytes.readInt32LE(at + 4), arrivedAt });
  }
  return [strokes.slice(0, bytes[0]), strokes.slice(bytes[0])];
}

/** Leaves out what only keeps a beat, as autofire does. That is the same for everyone who uses it. */
function withoutBeats(changes: readonly Change[]): Change[] {
  const history = new Map<number, readonly [tick: number, gap: number]>();
  return changes.filter(({ action, tick }) => {
    const [lastTick = Number.NaN, lastGap] = history.get(action) ?? [];
    history.set(action, [tick, tick - lastTick]);
    return !(Math.abs(tick - lastTick - lastGap!) <= 1);
  });
}

function spacedOut(changes: readonly Change[], gapTicks: number): Change[] {
  const lastTicks = new Map<string, number>();
  return changes.filter(({ control, tick }) => {
    if (tick - (lastTicks.get(control) ?? -Infinity) < gapTicks) return false;
    lastTicks.set(control, tick);
    return true;
  });
}
