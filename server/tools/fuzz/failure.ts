import { messageOf, RuleError } from '../../../engine/base/index.ts';
import type { Game } from '../../../engine/game/index.ts';
import type { Script } from '../../../engine/replay/index.ts';
import { Playback } from '../../../engine/run/index.ts';
import type { Simulation } from '../../../engine/tick/index.ts';
import { describeError } from '../../cartridges/places.ts';

export interface Failure {
  readonly tick: number;
  /** Null where a rule threw, or left a state that cannot be replayed. */
  readonly invariant: string | null;
  readonly message: string;
  /** Identifies the fault whatever its tick or list index, so that shrinking does not switch to a different fault. */
  readonly identity: string;
}

/** Plays a script, and gives the first tick after which an invariant is false or on which a rule fails. */
export function findFailure(game: Game, script: Script): Failure | undefined {
  try {
    return Playback.start(game, script).once((playback) => {
      for (; ; playback.next()) {
        const broken = findBrokenInvariant(playback.simulation);
        if (broken) {
          // Check the state first: a NaN breaks most invariants, and explains the failure better than they do.
          playback.checked(() => playback.simulation.check());
          return broken;
        }
        if (playback.audit()) return undefined;
      }
    });
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    const identity = messageOf(error.cause).replace(/\d+/g, '');
    return { tick: error.tick, invariant: null, message: describeError(error), identity };
  }
}

function findBrokenInvariant(simulation: Simulation): Failure | undefined {
  const { game, tick } = simulation;
  for (const invariant in game.invariants) {
    let thrown = '';
    try {
      if (simulation.read('It', game.invariants[invariant]!)) continue;
    } catch (error) {
      thrown = ` Checking it threw: ${describeError(error)}`;
    }
    const message = `${game.id} breaks the invariant "${invariant}" at tick ${tick}.${thrown}`;
    return { tick, invariant, message, identity: invariant };
  }
  return undefined;
}
