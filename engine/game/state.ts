import type { RandomState } from '../numbers/random.ts';
import type { Input } from './input.ts';
import type { MachineStates } from './statechart/machine-state.ts';

/** Everything that a game is at one tick. It is JSON, but for the typed arrays, Maps and Sets in its world. */
export interface State<World = unknown> {
  readonly tick: number;
  readonly random: RandomState;
  readonly previousInputs: readonly Input[];
  readonly machines: MachineStates;
  readonly world: World;
}

export interface GameEvent {
  readonly tick: number;
  readonly type: string;
  readonly [field: string]: unknown;
}

/** A recorded action from outside normal play, such as a debug panel's. */
export interface Command {
  readonly name: string;
  readonly args: readonly unknown[];
}

export interface Outcome {
  readonly score: number;
  readonly over: boolean;
  readonly [detail: string]: unknown;
}

export const NO_COMMANDS: readonly Command[] = Object.freeze([]);
