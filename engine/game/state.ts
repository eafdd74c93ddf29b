import type { RandomState } from '../numbers/random.ts';
import type { HeldTicks, Input } from './input.ts';
import type { MachineStates } from './statechart/machine-state.ts';

export type SavedResources = Readonly<Record<string, Uint8Array>>;

/** Everything that a game is at one tick. It is JSON, but for its world's typed arrays, Maps and Sets, and its saved resources. */
export interface State<World = unknown> {
  readonly tick: number;
  readonly random: RandomState;
  readonly previousInputs: readonly Input[];
  /** Only in a game with key repeat: for each player, how many ticks each repeating button has been held. */
  readonly heldTicks?: readonly HeldTicks[];
  /** Only while some are: the players who are away, in order. */
  readonly away?: readonly number[];
  readonly machines: MachineStates;
  readonly world: World;
  /** Only in a game with resources: what each one's `inspect` gives. It is for showing, and no tick reads it. */
  readonly resources?: Readonly<Record<string, unknown>>;
  /** Only in a game with resources: what each one's `save` gives. */
  readonly savedResources?: SavedResources;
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

/** A player's action with arguments, such as a typed word. It travels as a command does, but a run with moves may rank. */
export interface Move extends Command {
  readonly player: number;
}

/** A move as a caller gives it. By default it is player 0's, and has no arguments. */
export type PartialMove = Pick<Move, 'name'> & Partial<Move>;

export interface Outcome {
  readonly score: number;
  readonly over: boolean;
  readonly [detail: string]: unknown;
}

export const NO_COMMANDS: readonly Command[] = Object.freeze([]);

export function isMove<Given extends Command>(command: Given): command is Given & Move {
  return 'player' in command;
}

export function completeMove({ player = 0, name, args = [] }: PartialMove): Move {
  return { player, name, args };
}

/** One tick's commands and moves, in the order in which it plays them. */
export function withMoves(
  commands: readonly Command[] = NO_COMMANDS,
  moves?: readonly PartialMove[],
): readonly Command[] {
  return moves?.length ? [...commands, ...moves.map(completeMove)] : commands;
}
