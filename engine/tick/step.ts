import { enablePatches, Immer, type Patch } from 'immer';
import { checkTree } from '../base/check.ts';
import { RuleError } from '../base/errors.ts';
import { deepFreeze } from '../base/json.ts';
import { type Engine, engineOf } from '../game/engine.ts';
import type { Game } from '../game/game.ts';
import { completeInputs, type PartialInput } from '../game/input.ts';
import { type Command, type GameEvent, NO_COMMANDS, type State } from '../game/state.ts';
import type { Advanced } from './start.ts';
import { Ticker } from './ticker.ts';

export interface StepOptions {
  readonly commands?: readonly Command[];
  /** Also list what changed in the world. Patches do not keep key order, so use them for display only. */
  readonly patches?: boolean;
}

export interface Stepped<World = unknown> extends Advanced<World> {
  /** With paths from the state's root, as in `['world', 'coins']`. Empty unless asked for. */
  readonly patches: readonly Patch[];
}

// Freezing waits for the check below: a frozen object that the last world did not hold came from a table.
const immer = new Immer({ autoFreeze: false });
const objectsOfWorld = new WeakMap<object, Set<object>>();

/**
 * Runs one tick under immer's `produce`, and checks the result. This defines what a tick means.
 *
 * @example const next = step(game, state, [{ up: true }]).state
 */
export function step<World>(
  game: Game<World>,
  state: State<World>,
  inputs: readonly PartialInput[] = [],
  options: StepOptions = {},
): Stepped<World> {
  return stepUnder(engineOf(), game, state, inputs, options);
}

export function stepUnder<World>(
  engine: Engine,
  game: Game<World>,
  state: State<World>,
  inputs: readonly PartialInput[],
  options: StepOptions,
): Stepped<World> {
  const complete = completeInputs(game.input, game.players, inputs);
  const before = state.world as object;
  const ownObjects = objectsOfWorld.get(before) ?? checkTree(deepFreeze(before), 'world', () => true);
  const ticker = new Ticker(game, state, engine);
  let events: readonly GameEvent[] = [];
  let patches: Patch[] = [];
  const recipe = (draft: object): void => {
    events = ticker.run(draft, complete, options.commands ?? NO_COMMANDS);
  };
  const keepPatches = (made: Patch[]): void => {
    patches = made.map((patch) => ({ ...patch, path: ['world', ...patch.path] }));
  };
  if (options.patches) enablePatches();
  const world = immer.produce(before, recipe, options.patches ? keepPatches : undefined);
  try {
    const objects = world === before ? ownObjects : checkTree(world, 'world', (value) => ownObjects.has(value));
    for (const object of objects) Object.freeze(object);
    objectsOfWorld.delete(before);
    objectsOfWorld.set(world, objects);
  } catch (error) {
    throw new RuleError(game.id, state.tick + 1, error);
  }
  const next = ticker.save(world as World);
  for (const part of [next.random, next.previousInputs, next.machines]) Object.freeze(part);
  return { state: Object.freeze(next), events, patches };
}
