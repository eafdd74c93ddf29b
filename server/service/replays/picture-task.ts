import { RetickError } from '../../../engine/base/index.ts';
import { decodeReplay } from '../../../engine/replay/index.ts';
import { Playback } from '../../../engine/run/index.ts';
import { openView } from '../../cartridges/canvas-view.ts';
import { freshGame } from '../../cartridges/load.ts';
import { describeError } from '../../cartridges/places.ts';
import { cartridgeOf, defineTask, type Task } from '../../pool/task.ts';
import { readKeyframe } from './keyframe-maker.ts';
import type { VerifyInput } from './play-tasks.ts';

/** Draws a tick with the game's own view, as a PNG. */
export const pictureTask: Task<VerifyInput & { tick: number }, Uint8Array> = defineTask(
  import.meta.url,
  'pictureTask',
  async ({ cartridge, file, tick, from }) => {
    try {
      const { replay } = decodeReplay(file);
      const draw = await openView(cartridge.view!, cartridge.game);
      const playback = Playback.resume(await freshGame(cartridge), replay, readKeyframe(from));
      const state = playback.once(() => playback.runTo(tick).simulation.peek());
      return draw(state).encodeSync('png');
    } catch (error) {
      throw new RetickError('bad_game', `${cartridge.game} could not be drawn: ${describeError(error)}`);
    }
  },
  { cartridgeOf, load: async () => (await import('./page-tasks.ts')).picturePage },
);
