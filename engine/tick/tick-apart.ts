import type { CheckRules } from '../base/check.ts';
import { duplicate } from '../base/json.ts';
import type { Engine } from '../game/engine.ts';
import type { Game } from '../game/game.ts';
import type { Input } from '../game/input.ts';
import type { LiveResources } from '../game/live-resources.ts';
import type { Command, GameEvent, State } from '../game/state.ts';
import { checkWorld } from './check-world.ts';
import { runOnDraft } from './run-on-draft.ts';
import type { Advanced } from './start.ts';
import { Ticker } from './ticker.ts';

/** `fast` edits one private world; `immer` leaves each tick's state as it was and goes on from a copy, as `step` does. */
export type TickMode = 'fast' | 'immer';

export type TickApart = typeof tickApart;

/** What a simulation must be handed to run in a mode. It cannot import this itself, or every viewer would fetch immer. */
export function inMode(mode: TickMode = 'fast'): TickApart | undefined {
  return mode === 'fast' ? undefined : tickApart;
}

/** Runs one tick and checks the result, without touching the state that it is given. Resources are changed in place. */
export function tickApart<World>(
  engine: Engine,
  game: Game<World>,
  state: State<World>,
  inputs: readonly Input[],
  commands: readonly Command[],
  resources?: LiveResources,
): Advanced<World> {
  const ticker = new Ticker(game, state, engine, resources);
  let events: readonly GameEvent[] = [];
  const run = (world: unknown): void => {
    events = ticker.run(world, inputs, commands);
  };
  const check = (world: unknown, rules: CheckRules): Set<object> => checkWorld(game, state.tick + 1, world, rules);
  let world = state.world;
  if (engine.isExact) {
    world = duplicate(world);
    run(world);
    check(world, engine.worldRules);
  } else world = runOnDraft(world as object, engine.worldRules, run, check) as World;
  return { state: ticker.save(world), events };
}
