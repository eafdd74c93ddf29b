import { RetickError, RuleError } from '../base/errors.ts';
import { ENGINE_VERSION } from '../base/limits.ts';
import type { Game } from '../game/game.ts';
import { completeInputs, type PartialInput } from '../game/input.ts';
import { type Command, type GameEvent, NO_COMMANDS, type PartialMove, type State, withMoves } from '../game/state.ts';
import { Simulation, type TickChecks } from './simulation.ts';
import type { Advanced } from './start.ts';
import { checkGiven } from './step.ts';

/** One stretch of play: the same inputs for `ticks` ticks, with any commands and moves on the first. */
export interface Stretch {
  readonly ticks: number;
  readonly inputs?: readonly PartialInput[];
  readonly commands?: readonly Command[];
  readonly moves?: readonly PartialMove[];
}

/**
 * Runs many ticks on a private copy of the state. It gives or refuses just what `step` would, but faster.
 *
 * @example const { state: later, events } = advance(game, state, [{ ticks: 600, inputs: [{ up: true }] }])
 */
export function advance<World>(game: Game<World>, state: State<World>, stretches: readonly Stretch[]): Advanced<World> {
  if (!stretches.every(({ ticks }) => Number.isInteger(ticks) && ticks >= 0)) {
    throw new RetickError('bad_usage', 'Each stretch needs ticks, a whole number of 0 or more.');
  }
  checkGiven(state);
  try {
    return run(game, state, stretches, 'quick');
  } catch (error) {
    if (error instanceof RuleError) run(game, state, stretches, 'full');
    throw error;
  }
}

function run<World>(
  game: Game<World>,
  state: State<World>,
  stretches: readonly Stretch[],
  checks: TickChecks,
): Advanced<World> {
  const simulation = Simulation.restore(game, { engine: ENGINE_VERSION, state, eventsHash: 0 });
  simulation.checks = checks;
  const events: GameEvent[] = [];
  try {
    for (const { ticks, inputs = [], commands, moves } of stretches) {
      const complete = completeInputs(game.input, simulation.players, inputs);
      for (let done = 0; done < ticks; done++) {
        for (const event of simulation.next(complete, done === 0 ? withMoves(commands, moves) : NO_COMMANDS))
          events.push(event);
      }
    }
    return { state: simulation.snapshot(), events };
  } finally {
    simulation.dispose();
  }
}
