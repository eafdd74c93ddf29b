import type { StateValue } from 'xstate';
import type { MachineReader } from './machines.ts';

export interface MachineEvent {
  readonly type: string;
  readonly [field: string]: unknown;
}

export interface Timer {
  readonly id: string | null;
  /** On the machine's clock, in ticks. */
  readonly due: number;
  readonly event: MachineEvent;
}

/** One running instance of a machine. It is frozen, and replaced whole by each transition. */
export interface MachineState {
  /** The name of its machine in the game's `machines`. */
  readonly machine: string;
  readonly value: StateValue;
  readonly context: unknown;
  /** For each history state, the ids of the states that it remembers. */
  readonly history: Readonly<Record<string, readonly string[]>>;
  readonly done: boolean;
  /** The soonest first. */
  readonly timers: readonly Timer[];
  /** The ids of the active states, oldest first. Present only where `value` is not enough to restore them. */
  readonly entered?: readonly string[];
}

export type MachineStates = Readonly<Record<string, MachineState>>;

export const TRANSITION = 'machine.transition';

/** The engine's own event for each start, transition and stop. Checkpoints leave it out. */
export interface TransitionEvent extends MachineEvent {
  readonly tick: number;
  readonly type: typeof TRANSITION;
  readonly key: string;
  readonly machine: string;
  /** The type of the event that the machine was sent. */
  readonly trigger: string;
  /** Null when the instance starts. */
  readonly from: StateValue | null;
  /** Null when the instance stops. */
  readonly to: StateValue | null;
  /** The ids of the transitions taken, as in the machine's outline. */
  readonly taken: readonly string[];
  /** The paths of all states that were active on the way, those left at once by `always` included. */
  readonly visited: readonly string[];
}

export function isTransition(event: MachineEvent): event is TransitionEvent {
  return event.type === TRANSITION;
}

export function readMachines(states: MachineStates): MachineReader {
  const find = (key: string): MachineState | undefined => (Object.hasOwn(states, key) ? states[key] : undefined);
  return {
    has: (key) => find(key) !== undefined,
    matches: (key, path) => isActive(find(key)?.value, path),
    value: (key) => find(key)?.value,
    context: <Context>(key: string) => find(key)?.context as Context | undefined,
    keys: () => Object.keys(states).sort(),
  };
}

/** A state's own name may hold dots, so the path cannot simply be split at them. */
export function isActive(value: StateValue | null | undefined, path: string): boolean {
  if (typeof value === 'string') return value === path;
  for (const key in value) {
    if (path === key || (path.startsWith(`${key}.`) && isActive(value[key], path.slice(key.length + 1)))) return true;
  }
  return false;
}

/** The paths of the innermost active states, as in `['phase.chaos', 'boss.fighting']`. */
export function activePaths(value: StateValue | null | undefined): string[] {
  if (typeof value === 'string') return [value];
  return Object.entries(value ?? {}).flatMap(([key, child]) => {
    const paths = activePaths(child);
    return paths.length > 0 ? paths.map((path) => `${key}.${path}`) : [key];
  });
}
