import { quote, RetickError } from '../base/errors.ts';
import { isTree, type Tree } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import { oneLine } from '../base/text.ts';
import type { InputLayout } from '../game/input.ts';
import type { CommandEntry } from '../replay/types.ts';
import {
  type Checkpoint,
  type Claim,
  type InputMessage,
  MAX_REPORTED_CHANGES,
  MAX_REPORTED_LENGTH,
  type PlayerMessage,
  type ReportedChange,
} from './messages.ts';

/** What a seat may send at this moment. */
export interface Allowance {
  readonly layout: InputLayout;
  readonly tickRate: number;
  /** Its input must be for the ticks after `toldTick`, up to `maxTick`. */
  readonly toldTick: number;
  readonly maxTick: number;
  readonly confirmedTick: number;
}

const KEYS: Readonly<Record<PlayerMessage['type'], readonly string[]>> = {
  hello: ['type', 'cartridge', 'saved'],
  input: ['type', 'through', 'changes', 'moves'],
  hash: ['type', 'tick', 'hash', 'end', 'trace'],
  report: ['type', 'changes'],
  ping: ['type', 'sent', 'pingMilliseconds'],
};
const MAX_HASH = 0xffffffff;
export const MAX_PING_MILLISECONDS = 60_000;

/** Checks all of a message but a move's name and arguments. It is done by hand, since a relay reads thousands a second. */
export function readMessage(value: unknown, allowance: Allowance): PlayerMessage {
  const type = (isTree(value) ? value.type : undefined) as PlayerMessage['type'];
  if (typeof type !== 'string' || !Object.hasOwn(KEYS, type))
    throw bad("A message's type", `one of ${Object.keys(KEYS).join(', ')}`, type);
  const fields = readFields(value, `A message of type ${type}`, KEYS[type]);
  switch (type) {
    case 'input':
      return readInput(fields, allowance);
    case 'hash':
      return { type, ...readClaim(fields, allowance) };
    case 'report':
      return { type, changes: readList(fields.changes, 'changes', MAX_REPORTED_CHANGES).map(readChange) };
    case 'ping': {
      if (!Number.isFinite(fields.sent)) throw bad('sent', 'a number', fields.sent);
      const pingMilliseconds = readWhole(fields.pingMilliseconds, 'pingMilliseconds', 0, MAX_PING_MILLISECONDS);
      return { type, sent: fields.sent as number, pingMilliseconds };
    }
    case 'hello': {
      const { cartridge, saved } = fields;
      return {
        type,
        ...(cartridge !== undefined && { cartridge: readText(cartridge, 'cartridge') }),
        ...(saved !== undefined && {
          saved: readCheckpoint(readFields(saved, 'saved', ['tick', 'hash']), LIMITS.ticks),
        }),
      };
    }
  }
}

function readInput(fields: Tree, { layout, toldTick, maxTick }: Allowance): InputMessage {
  const through = readWhole(fields.through, 'through', toldTick, maxTick);
  if (fields.changes === undefined && fields.moves === undefined) return { type: 'input', through };
  const ranges = Object.entries(layout.axes);
  /** Gives a reader of ticks, each of which must be later than the one before. */
  const rising = (place: string): ((tick: unknown) => number) => {
    let latest = toldTick;
    return (tick) => {
      latest = readWhole(tick, place, latest + 1, through);
      return latest;
    };
  };
  const [changeTick, moveTick] = [rising("A change's tick"), rising("A move's tick")];
  const changes = readList(fields.changes ?? [], 'changes', through - toldTick).map((change) => {
    if (!Array.isArray(change) || change.length !== 2 + ranges.length)
      throw bad('A change', `a list of its tick, its buttons and ${ranges.length} axes`, change);
    return [
      changeTick(change[0]),
      readWhole(change[1], "A change's buttons", 0, (1 << layout.buttons.length) - 1),
      ...ranges.map(([axis, { min, max }], index) => readWhole(change[index + 2], `The axis ${axis}`, min, max)),
    ];
  });
  const moves = readList(fields.moves ?? [], 'moves', through - toldTick).map((move): CommandEntry => {
    const { tick, name, args } = readFields(move, 'A move', ['tick', 'name', 'args']);
    if (typeof name !== 'string') throw bad("A move's name", 'text', name);
    if (!Array.isArray(args) || isTooDeep(args, 0))
      throw bad("A move's args", `a list that nests at most ${LIMITS.nesting} deep`, args);
    return { tick: moveTick(tick), name, args };
  });
  return { type: 'input', through, changes, moves };
}

function readClaim(fields: Tree, { tickRate, confirmedTick }: Allowance): Claim {
  const { end } = fields;
  if (end !== undefined && end !== 'over' && end !== 'fault') throw bad('end', 'over or fault', end);
  const checkpoint = readCheckpoint(fields, confirmedTick, 1);
  const ticksThisSecond = ((checkpoint.tick - 1) % tickRate) + 1;
  const trace = readList(fields.trace, 'trace', ticksThisSecond).map((hash) => readWhole(hash, 'A hash', 0, MAX_HASH));
  return { ...checkpoint, ...(end && { end }), trace };
}

function readCheckpoint({ tick, hash }: Tree, lastTick: number, firstTick = 0): Checkpoint {
  return { tick: readWhole(tick, 'tick', firstTick, lastTick), hash: readWhole(hash, 'hash', 0, MAX_HASH) };
}

function readChange(change: unknown): ReportedChange {
  const { path, expected, found } = readFields(change, 'A change', ['path', 'expected', 'found']);
  return { path: readText(path, 'path'), expected: readText(expected, 'expected'), found: readText(found, 'found') };
}

function readFields(value: unknown, place: string, keys: readonly string[]): Tree {
  if (!isTree(value)) throw bad(place, 'an object', value);
  for (const key in value) {
    if (!keys.includes(key)) throw new RetickError('bad_input', `${place} has the unknown key ${quote(key)}.`);
  }
  return value;
}

function readList(value: unknown, place: string, longest: number): unknown[] {
  if (Array.isArray(value) && value.length <= longest) return value;
  throw bad(place, `a list of at most ${longest} items`, value);
}

function readText(value: unknown, place: string): string {
  if (typeof value === 'string') return oneLine(value, MAX_REPORTED_LENGTH);
  throw bad(place, 'text', value);
}

function readWhole(value: unknown, place: string, min: number, max: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return value + 0;
  throw bad(place, `a whole number from ${min} to ${max}`, value);
}

/** Every other walk over a value would run out of stack on one that nests without end. */
function isTooDeep(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth > LIMITS.nesting || Object.values(value).some((child) => isTooDeep(child, depth + 1));
}

function bad(place: string, expected: string, found: unknown): RetickError {
  const shown = isTooDeep(found, 0) ? 'one that nests deeper' : quote(found);
  return new RetickError('bad_input', `${place} must be ${expected}; got ${shown}.`);
}
