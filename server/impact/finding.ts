import type { Change } from '../../engine/diff/changes.ts';
import type { GameEvent } from '../../engine/state.ts';
import { activePaths, isTransition, type MachineStates } from '../../engine/statechart/machine-state.ts';
import { appendPath, parsePath } from '../../engine/values/path.ts';
import type { ImpactClass, ImpactExample } from '../api/types.ts';
import { describeValue } from '../cli/text.ts';
import { oneLine } from '../service/text.ts';

/** What new code does to one replay. Findings with the same class, field and states form a group. */
export interface Finding extends Pick<ImpactExample, 'tick' | 'change' | 'message'> {
  readonly class: ImpactClass;
  readonly field: string;
  readonly states: readonly string[];
  /** Where the runs first differ, which may be long before a crash. */
  readonly onsetTick: number;
}

const LONGEST_MESSAGE = 400;

export const IDENTICAL: Finding = {
  class: 'identical',
  field: '',
  states: [],
  onsetTick: 0,
  tick: 0,
  change: null,
  message: null,
};

export function skipped(reason: string): Finding {
  return { ...IDENTICAL, class: 'skipped', field: oneLine(reason, LONGEST_MESSAGE) };
}

export interface Onset {
  readonly tick: number;
  readonly change: Change;
  readonly states: readonly string[];
}

export function changed(kind: 'state' | 'behaviour', { tick, change, states }: Onset): Finding {
  const show = (side: 'a' | 'b'): string | null =>
    change.only && change.only !== side ? null : describeValue(change[side] ?? null);
  return {
    class: kind,
    field: oneLine(fieldOf(change.path), LONGEST_MESSAGE),
    states,
    onsetTick: tick,
    tick,
    change: { path: change.path, a: show('a'), b: show('b') },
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

export function crashed({ tick, onsetTick, cause, message, states }: Crash): Finding {
  return {
    class: 'crash',
    // One fault throws with other numbers in each replay.
    field: oneLine(cause.replace(/\b\d+(\.\d+)?\b/g, 'N'), LONGEST_MESSAGE),
    states,
    onsetTick,
    tick,
    change: null,
    message: oneLine(message, LONGEST_MESSAGE),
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
