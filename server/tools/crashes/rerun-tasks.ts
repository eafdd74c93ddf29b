// Each plays a replay that once crashed, and gives what is thrown this time.
import { RetickError, RuleError } from '../../../engine/base/index.ts';
import { decodeReplay } from '../../../engine/replay/index.ts';
import { Playback, seal } from '../../../engine/run/index.ts';
import { openView } from '../../cartridges/canvas-view.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { freshGame } from '../../cartridges/load.ts';
import { viewIdOf } from '../../cartridges/view-build.ts';
import { isMountedView } from '../../cartridges/view-kind.ts';
import { definePageTask, defineTask, type Task } from '../../pool/task.ts';
import { withFaultTick } from '../fault-tick.ts';
import { type Thrown, thrownBy, thrownByRules } from './crash.ts';

export interface Rerun {
  readonly cartridge: Cartridge;
  readonly file: Uint8Array;
  /** Of the crash. */
  readonly tick: number;
}

/** Leaves the checkpoints aside, since a fix may well change the state. */
export const rerunRulesTask: Task<Rerun, Thrown[]> = defineTask(
  import.meta.url,
  'rerunRulesTask',
  async ({ cartridge, file }) => {
    const script = withFaultTick(decodeReplay(file).replay);
    const game = await freshGame(cartridge);
    try {
      const { fault } = seal(game, script);
      return fault ? [thrownByRules(fault)] : [];
    } catch (error) {
      if (error instanceof RuleError) return [thrownByRules(error)];
      throw error;
    }
  },
);

/** Gives undefined for a mounted view, which only a browser can draw. */
export const rerunViewTask: Task<Rerun, Thrown[] | undefined> = defineTask(
  import.meta.url,
  'rerunViewTask',
  async ({ cartridge, file, tick }) => {
    const { replay } = decodeReplay(file);
    const view = cartridge.view!;
    const state = Playback.start(await freshGame(cartridge), replay).once((playback) =>
      playback.runTo(tick).simulation.peek(),
    );
    if (state.tick < tick) throw new RetickError('bad_replay', 'The game is now over before the tick of the crash.');
    if (await isMountedView(view)) return undefined;
    try {
      (await openView(view, cartridge.game))(state);
      return [];
    } catch (error) {
      return [{ ...thrownBy('view', tick, error), view: viewIdOf(view) }];
    }
  },
);

export const rerunMountedTask: Task<Rerun, Thrown[]> = definePageTask({
  load: async () => {
    const { viewFailureAt } = await import('../view-photo.ts');
    return async (input, context) => {
      const message = await viewFailureAt(input, context);
      return message === undefined ? [] : [{ kind: 'view', tick: input.tick, message, stacks: [] }];
    };
  },
});

export const rerunPageTask: Task<Rerun, Thrown[]> = definePageTask({
  load: async () => {
    const { pageLogOf, playPage } = await import('../../headless/play.ts');
    return async ({ cartridge, file }, context) => {
      const { events } = await playPage(context, cartridge, pageLogOf(decodeReplay(file).replay));
      return events
        .filter(({ type }) => type === 'error')
        .map(({ tick, message }) => ({ kind: 'page', tick, message: String(message), stacks: [] }));
    };
  },
});
