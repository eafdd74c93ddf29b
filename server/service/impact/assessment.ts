import { appendPath, escapeUnseen, oneLine, parsePath } from '../../../engine/base/index.ts';
import type { Change } from '../../../engine/diff/index.ts';
import type { GameEvent } from '../../../engine/game/index.ts';
import { activePaths, isTransition, type MachineStates } from '../../../engine/game/index.ts';
import { describeValue } from '../../base/text.ts';
import type { ImpactClass, ImpactExample } from '../../protocol/types.ts';

/** What new code does to one replay. Assessments with the same class, field and states form a group. */
export interface Assessment extends Pick<ImpactExample, 'tick' | 'change' | 'message'> {
  readonly class: ImpactClass;
  readonly field: string;
  readonly states: readonly string[];
  /** Where the runs first differ, which may be long before a crash. */
  readonly onsetTick: number;
}

const MAX_MESSAGE_LENGTH = 400;

export const IDENTICAL: Assessment = {
  class: 'identical',
  field: '',
  states: [],
  onsetTick: 0,
  tick: 0,
  change: null,
  message: null,
};

export function skipped(reason: string): Assessment {
  return { ...IDENTICAL, class: 'skipped', field: oneLine(reason, MAX_MESSAGE_LENGTH) };
}

export interface Onset {
  readonly tick: number;
  readonly change: Change;
  readonly states: readonly string[];
}

export function changed(kind: 'state' | 'behaviour', { tick, change, states }: Onset): Assessment {
  const show = (side: 'a' | 'b', other: 'a' | 'b'): string | null =>
    change.only && change.only !== side ? null : describeValue(change[side] ?? null, change[other]);
  return {
    class: kind,
    field: oneLine(fieldOf(change.path), MAX_MESSAGE_LENGTH),
    states,
    onsetTick: tick,
    tick,
    change: { path: escapeUnseen(change.path), a: show('a', 'b'), b: show('b', 'a') },
    message: null,
  };
}

export interface Crash {
  readonly tick: number;
  readonly onsetTick: number;
  /** What was thrown, without the tick. */
  readonly cause: string;
  readonly message: string;
  readonly states: readonly string[];
}

export function crashed({ tick, onsetTick, cause, message, states }: Crash): Assessment {
  return {
    class: 'crash',
    // One fault throws with other numbers in each replay.
    field: oneLine(cause.replace(/\b\d+(\.\d+)?\b/g, 'N'), MAX_MESSAGE_LENGTH),
    states,
    onsetTick,
    tick,
    change: null,
    message: oneLine(message, MAX_MESSAGE_LENGTH),
  };
}

/** A path without what varies between replays, in the form that `--ignore` takes. */
export function fieldOf(path: string): string {
  const steps = parsePath(path) ?? [];
  const isCounted = (step: string | number, depth: number): boolean =>
    typeof step === 'number' || /^\d+$/.test(step) || (depth === 1 && steps[0] === 'machines' && /\d/.test(step));
  return steps.reduce<string>(
    (field, step, depth) => (isCounted(step, depth) ? `${field}[*]` : appendPath(field, step)),
    '',
  );
}

/**
 * The active states, named by machine. An instance whose key holds a number is one of a crowd, and would split
 * a group by chance, so it counts only if it moved on this tick or belongs to what changed.
 */
export function statesOf(machines: MachineStates, events: readonly GameEvent[] = [], change?: Change): string[] {
  const moved = events.filter(isTransition).map(({ key }) => key);
  const isInvolved = (key: string): boolean =>
    moved.includes(key) ||
    key.match(/\d+/g)!.includes(String(change?.id)) ||
    parsePath(change?.path ?? '')?.[1] === key;
  const paths = Object.entries(machines)
    .filter(([key]) => !/\d/.test(key) || isInvolved(key))
    .flatMap(([, { machine, value }]) => activePaths(value).map((path) => `${machine}.${path}`));
  return [...new Set(paths)].sort();
}
