import { checkTree } from '../base/check.ts';
import { RuleError } from '../base/errors.ts';
import { beat } from '../base/heartbeat.ts';
import { deepFreeze } from '../base/json.ts';
import { checkSeed, completeSetup } from '../game/arguments.ts';
import { type Engine, engineOf } from '../game/engine.ts';
import type { Game } from '../game/game.ts';
import { completeInputs } from '../game/input.ts';
import type { LiveResources } from '../game/live-resources.ts';
import { openResources } from '../game/ready.ts';
import { checkSeats, seatsOf } from '../game/seats.ts';
import type { GameEvent, State } from '../game/state.ts';
import { type RandomState, seedWords } from '../numbers/random.ts';
import { Ticker } from './ticker.ts';

export interface StartOptions {
  /** An unsigned 32-bit integer. */
  readonly seed: number;
  readonly setup?: Record<string, unknown>;
  /** The number of seats. By default the fewest that the game allows. */
  readonly players?: number;
}

export interface Advanced<World = unknown> {
  /** Frozen at every depth. A Map, a Set or a typed array cannot be, so each state has its own. */
  readonly state: State<World>;
  readonly events: readonly GameEvent[];
}

/**
 * Makes state 0: the world that `init` returns, with the game's machines started.
 *
 * @example const { state } = start(game, { seed: 7 })
 */
export function start<World>(game: Game<World>, options: StartOptions): Advanced<World> {
  checkSeats(game, options.players);
  const { state, events, resources } = startUnfrozen(game, options, engineOf());
  try {
    return { state: deepFreeze({ ...state, ...resources?.snapshot() }), events };
  } finally {
    resources?.dispose();
  }
}

/** The resources come live, beside the state. */
export function startUnfrozen<World>(
  game: Game<World>,
  options: StartOptions,
  engine: Engine,
): Advanced<World> & { readonly resources?: LiveResources } {
  const { seed, setup = {} } = options;
  checkSeed(seed);
  const players = seatsOf(game, options);
  const complete = completeSetup(game, setup, engine);
  for (const chart of Object.values(game.machines)) engine.statecharts.admit(chart);
  beat(0);
  const random = [...seedWords(seed)] as unknown as RandomState;
  const previousInputs = completeInputs(game.input, players, []);
  const resources = openResources(game, 0, { seed, setup: complete });
  const ticker = new Ticker(game, { tick: 0, random, previousInputs, machines: {} }, engine, resources);
  try {
    const made = game.init({
      seed,
      players,
      setup: complete,
      random: ticker.context.random,
      emit: ticker.context.emit,
      ...(resources && { resources: resources.live }),
    });
    if (typeof made !== 'object' || made === null) throw new Error('init must return the world as an object.');
    checkTree(made, 'world', { ...engine.worldRules, allowsFrozen: () => true, allowsFrozenTwice: true });
    // Copied, so that `init` may hand out tables and imported levels as they are.
    const world = engine.copyWorld(made) as World;
    ticker.world = world;
    for (const chart of Object.values(game.machines)) if (chart.autostart) ticker.machines.start(chart.name);
    checkTree(world, 'world', engine.worldRules);
    return { state: ticker.save(world), events: ticker.takeEvents(), resources };
  } catch (error) {
    if (resources) resources.hasFailed = true;
    resources?.dispose();
    throw new RuleError(game.id, 0, error);
  }
}
