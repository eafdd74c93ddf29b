import { Immer } from 'immer';
import type { CheckRules } from '../base/check.ts';
import { deepFreeze, duplicate } from '../base/json.ts';
import type { Engine } from '../game/engine.ts';
import type { Game } from '../game/game.ts';
import type { Input } from '../game/input.ts';
import type { LiveResources } from '../game/live-resources.ts';
import type { Command, GameEvent, State } from '../game/state.ts';
import { checkWorld } from './check-world.ts';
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

// Freezing waits for the check: a frozen object that the last world did not hold came from a table.
const immer = new Immer({ autoFreeze: false });
const objectsOfWorld = new WeakMap<object, Set<object>>();

/** Engine 1 hands the rules an immer draft, which differs from a plain object in small ways. */
function runOnDraft(
  before: object,
  rules: CheckRules,
  run: (draft: unknown) => void,
  check: (world: unknown, rules: CheckRules) => Set<object>,
): object {
  const own = objectsOfWorld.get(before) ?? check(deepFreeze(before), { ...rules, allowsFrozen: () => true });
  const world = immer.produce(before, run);
  const objects = world === before ? own : check(world, { ...rules, allowsFrozen: (value) => own.has(value) });
  for (const object of objects) Object.freeze(object);
  objectsOfWorld.delete(before);
  objectsOfWorld.set(world, objects);
  return world;
}
