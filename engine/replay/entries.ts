import { listChoices, quote, RetickError } from '../base/errors.ts';
import { isTree, type Tree } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import { findMismatch } from '../base/schema.ts';
import { completeInput, describeStranger, type Input, type InputLayout } from '../game/input.ts';
import { refuseAbove } from './bounds.ts';
import { ENDING_SCHEMA } from './schemas.ts';
import type { CommandEntry, Ending, InputEntry, Log, MoveEntry } from './types.ts';

// Entries are checked here rather than by schema: a replay may hold millions.
const INPUT_KEYS = ['tick', 'player', 'held', 'axes'];
const COMMAND_KEYS = ['tick', 'name', 'args'];
const MOVE_KEYS = [...COMMAND_KEYS, 'player'];

export interface TypedCommands {
  readonly commands?: readonly unknown[];
  readonly moves?: readonly unknown[];
}

export function inputOfEntry(layout: InputLayout, { held, axes }: InputEntry): Input {
  const partial: Record<string, boolean | number> = { ...axes };
  for (const button of held) partial[button] = true;
  return completeInput(layout, partial);
}

export function entryOfInput(layout: InputLayout, input: Input, tick: number, player: number): InputEntry {
  const held = layout.buttons.filter((button) => input[button]);
  const axes = Object.keys(layout.axes).map((axis) => [axis, input[axis]]);
  return axes.length > 0 ? { tick, player, held, axes: Object.fromEntries(axes) } : { tick, player, held };
}

/** Refuses an entry that names a player, button or axis value that `owner` does not have. */
export function checkInputsFit(
  entries: readonly InputEntry[],
  layout: InputLayout,
  players: number,
  owner: string,
): void {
  for (const { tick, player, held, axes } of entries) {
    const refuse = (cause: string): never => {
      throw new RetickError('bad_input', `The input at tick ${tick} ${cause}.`);
    };
    if (player >= players) refuse(describeStranger(player, players, owner));
    for (const button of held) {
      if (!layout.buttons.includes(button))
        refuse(`holds the unknown button ${quote(button)}; ${owner} has ${listChoices(layout.buttons)}`);
    }
    for (const axis in axes) {
      if (!Object.hasOwn(layout.axes, axis))
        refuse(`sets the unknown axis ${quote(axis)}; ${owner} has ${listChoices(Object.keys(layout.axes))}`);
      const { min, max } = layout.axes[axis]!;
      if (axes[axis]! < min || axes[axis]! > max) refuse(`sets ${axis} to ${axes[axis]}, outside ${min} to ${max}`);
    }
  }
}

/** Checks typed entries and puts them in order. An entry at tick 0 holds from the first tick. */
export function readInputEntries(items: readonly unknown[], lastTick: number): InputEntry[] {
  refuseAbove(LIMITS.inputs, items.length, 'inputs');
  const sorted = items.map((item, index) => readInputEntry(item, `inputs[${index}]`, lastTick)).sort(byTickAndPlayer);
  const entries: InputEntry[] = [];
  for (const entry of sorted) {
    const previous = entries.at(-1);
    if (!previous || byTickAndPlayer(previous, entry) !== 0) entries.push(entry);
    else if (contentOf(previous) !== contentOf(entry)) {
      throw bad(`Two inputs at tick ${entry.tick} for player ${entry.player} differ. Join them into one entry.`);
    }
  }
  const early = entries.filter(({ tick }) => tick <= 1).map((entry) => [entry.player, { ...entry, tick: 1 }] as const);
  const first: InputEntry[] = lastTick > 0 ? [...new Map(early).values()].sort(byTickAndPlayer) : [];
  return first.concat(entries.slice(early.length));
}

/** Checks typed commands and moves, and puts each list in tick order. Those of one tick keep their order. */
export function readCommands(
  { commands = [], moves }: TypedCommands,
  firstTick: number,
  lastTick: number,
): Omit<Log, 'inputs'> {
  refuseAbove(LIMITS.commands, commands.length + (moves?.length ?? 0), 'commands and moves');
  const readList = (items: readonly unknown[], list: 'commands' | 'moves'): CommandEntry[] =>
    items
      .map((item, index) => {
        const place = `${list}[${index}]`;
        const {
          tick,
          player = 0,
          name,
          args = [],
        } = readFields(item, place, list === 'moves' ? MOVE_KEYS : COMMAND_KEYS);
        if (typeof name !== 'string') throw mismatch(`${place}.name`, 'text', name);
        if (!Array.isArray(args)) throw mismatch(`${place}.args`, 'a list', args);
        return {
          tick: readWhole(tick, `${place}.tick`, firstTick, lastTick),
          ...(list === 'moves' && { player: readWhole(player, `${place}.player`, 0, LIMITS.players - 1) }),
          name,
          args,
        };
      })
      .sort((a, b) => a.tick - b.tick);
  return { commands: readList(commands, 'commands'), ...(moves && { moves: readList(moves, 'moves') as MoveEntry[] }) };
}

export function readEnding(value: unknown, lastTick: number): Ending {
  const fault = findMismatch(ENDING_SCHEMA, value, 'ending');
  if (fault) throw bad(fault);
  const typed = value as { reason: Ending['reason']; message?: string; inputs?: unknown[] } & TypedCommands;
  const { reason, message = '', inputs = [] } = typed;
  if (reason !== 'fault') return message ? { reason, message } : { reason };
  const tick = lastTick + 1;
  const entries = readInputEntries(inputs, tick);
  if (entries.some((entry) => entry.tick !== tick))
    throw bad(`ending.inputs may hold only the tick that failed, ${tick}.`);
  return { reason, message, inputs: entries, ...readCommands(typed, tick, tick) };
}

/** What an entry holds, as text that ignores order and axes at zero. */
export function contentOf({ held, axes = {} }: InputEntry): string {
  const values = Object.entries(axes)
    .filter(([, value]) => value !== 0)
    .map(([axis, value]) => `${axis}=${value}`);
  return [...held, ...values].sort().join(' ');
}

function readInputEntry(item: unknown, place: string, lastTick: number): InputEntry {
  const { tick, player = 0, held = [], axes } = readFields(item, place, INPUT_KEYS);
  if (!Array.isArray(held) || held.some((button) => typeof button !== 'string'))
    throw mismatch(`${place}.held`, 'a list of button names', held);
  const entry = {
    tick: readWhole(tick, `${place}.tick`, 0, lastTick),
    player: readWhole(player, `${place}.player`, 0, LIMITS.players - 1),
    held: [...new Set<string>(held)],
  };
  if (axes === undefined) return entry;
  if (!isTree(axes)) throw mismatch(`${place}.axes`, 'an object, as in { "aimX": 120 }', axes);
  for (const axis in axes)
    readWhole(axes[axis], `${place}.axes[${quote(axis)}]`, -LIMITS.axisMagnitude, LIMITS.axisMagnitude);
  return { ...entry, axes: axes as Record<string, number> };
}

function readFields(item: unknown, place: string, keys: readonly string[]): Tree {
  if (!isTree(item)) throw mismatch(place, 'an object', item);
  for (const key in item) {
    if (!keys.includes(key)) throw bad(`${place} has the unknown key ${quote(key)}. Known keys: ${listChoices(keys)}.`);
  }
  return item;
}

function readWhole(value: unknown, place: string, min: number, max: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return value;
  throw mismatch(place, `a whole number from ${min} to ${max}`, value);
}

function byTickAndPlayer(a: InputEntry, b: InputEntry): number {
  return a.tick - b.tick || a.player - b.player;
}

function mismatch(place: string, expected: string, found: unknown): RetickError {
  return bad(found === undefined ? `${place} is missing.` : `${place} must be ${expected}; got ${quote(found)}.`);
}

function bad(message: string): RetickError {
  return new RetickError('bad_replay', message);
}
