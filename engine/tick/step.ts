import type { Patch } from 'immer';
import { checkTree } from '../base/check.ts';
import { deepFreeze } from '../base/json.ts';
import { engineOf } from '../game/engine.ts';
import type { Game } from '../game/game.ts';
import { completeInputs, type PartialInput } from '../game/input.ts';
import { openResources } from '../game/ready.ts';
import { type Command, type PartialMove, type State, withMoves } from '../game/state.ts';
import { nextWorld } from './next-world.ts';
import type { Advanced } from './start.ts';
import { tickApart } from './tick-apart.ts';

export interface StepOptions {
  readonly commands?: readonly Command[];
  readonly moves?: readonly PartialMove[];
  /** Also list what changed in the world. Patches do not keep key order, so use them for display only. */
  readonly patches?: boolean;
}

export interface Stepped<World = unknown> extends Advanced<World> {
  /** With paths from the state's root, as in `['world', 'coins']`. Empty unless asked for. */
  readonly patches: readonly Patch[];
}

/**
 * Runs one tick and checks the result. The state that it is given stays as it was, and the new one shares
 * the lists and plain objects that did not change.
 *
 * @example const next = step(game, state, [{ up: true }]).state
 */
export function step<World>(
  game: Game<World>,
  state: State<World>,
  inputs: readonly PartialInput[] = [],
  options: StepOptions = {},
): Stepped<World> {
  const complete = completeInputs(game.input, state.previousInputs.length, inputs);
  checkGiven(state);
  const resources = openResources(game, state.tick, state);
  try {
    const commands = withMoves(options.commands, options.moves);
    const { state: after, events } = tickApart(engineOf(), game, state, complete, commands, resources);
    const { world, patches } = nextWorld(state.world, after.world, options.patches === true);
    return { state: deepFreeze({ ...after, world, ...resources?.snapshot() }), events, patches };
  } finally {
    resources?.dispose();
  }
}

/** A caller may have built or edited the state, and a copy would silently drop what does not belong in one. */
export function checkGiven({ world }: State): void {
  checkTree(world, 'world', { allowsFrozen: () => true, allowsFrozenTwice: true });
}
