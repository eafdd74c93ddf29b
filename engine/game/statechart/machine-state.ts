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
    matches: (key, path) => isActive(find(key)?.value, path.split('.')),
    value: (key) => find(key)?.value,
    context: <Context>(key: string) => find(key)?.context as Context | undefined,
    keys: () => Object.keys(states).sort(),
  };
}

export function isActive(root: StateValue | undefined, steps: readonly string[]): boolean {
  let value = root;
  for (let depth = 0; depth < steps.length; depth++) {
    if (value === undefined) return false;
    if (typeof value === 'string') return depth === steps.length - 1 && value === steps[depth];
    value = value[steps[depth]!];
  }
  return value !== undefined;
}

/** The paths of the innermost active states, as in `['phase.chaos', 'boss.fighting']`. */
export function activePaths(value: StateValue | null | undefined): string[] {
  if (typeof value === 'string') return [value];
  return Object.entries(value ?? {}).flatMap(([key, child]) => {
    const paths = activePaths(child);
    return paths.length > 0 ? paths.map((path) => `${key}.${path}`) : [key];
  });
}
