import type { Replay, Script } from '../../../engine/replay/index.ts';
import { seal } from '../../../engine/run/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { freshGame, unpreparedGame } from '../../cartridges/load.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import { findFailure } from './failure.ts';
import { type FailingRun, shrink } from './shrink.ts';

export interface Shrunk extends FailingRun {
  readonly replay?: Replay;
  readonly inputsBefore: number;
}

/** Gives nothing if the script does not fail when it is played afresh, which is for the doctor to explain. */
export const shrinkTask: Task<{ cartridge: Cartridge; script: Script }, Shrunk | undefined> = defineTask(
  import.meta.url,
  'shrinkTask',
  async ({ cartridge, script: found }) => {
    const game = await freshGame(cartridge);
    const first = findFailure(game, found);
    if (!first) return undefined;
    const inputsBefore = found.inputs.filter(({ tick }) => tick <= first.tick).length;
    // Shrinking makes thousands of tries, and preparing a load for each would take far longer than playing them.
    const load = () => (game.resources ? game : unpreparedGame(cartridge));
    const { script, failure } = shrink(load, { script: found, failure: first });
    // A tick that throws produces no state, so the replay opens on the tick before. If `init` throws, there is no such
    // tick.
    const openAt = failure.invariant === null ? failure.tick - 1 : failure.tick;
    if (openAt < 0) return { script, failure, inputsBefore };
    const noted = { ...script, playedBy: { bot: 'fuzz' }, meta: { openAt, note: failure.message.slice(0, 1000) } };
    return {
      script,
      failure,
      inputsBefore,
      replay: seal(await freshGame(cartridge), noted, { cartridge: cartridge.hash }).replay,
    };
  },
);
