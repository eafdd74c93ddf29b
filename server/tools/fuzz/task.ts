import type { Replay } from '../../../engine/replay/index.ts';
import { seal } from '../../../engine/run/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { freshGame } from '../../cartridges/load.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import { type ExploreOptions, explore } from './explore.ts';
import { findFailure } from './failure.ts';
import { type FailingRun, shrink } from './shrink.ts';

export interface Tried {
  readonly ticks: number;
  readonly invariants: number;
  readonly found?: FailingRun;
}

export const tryTask: Task<ExploreOptions & { cartridge: Cartridge }, Tried> = defineTask(
  import.meta.url,
  'tryTask',
  ({ cartridge, ...options }) => {
    const game = freshGame(cartridge);
    const script = explore(game, options);
    const failure = findFailure(freshGame(cartridge), script);
    const invariants = Object.keys(game.invariants).length;
    return { ticks: script.ticks, invariants, ...(failure && { found: { script, failure } }) };
  },
);

export const shrinkTask: Task<{ cartridge: Cartridge; found: FailingRun }, FailingRun & { replay?: Replay }> =
  defineTask(import.meta.url, 'shrinkTask', ({ cartridge, found }) => {
    const load = () => freshGame(cartridge);
    const { script, failure } = shrink(load, found);
    // A tick that throws produces no state, so the replay opens on the tick before. If `init` throws, there is no such
    // tick.
    const openAt = failure.invariant === null ? failure.tick - 1 : failure.tick;
    if (openAt < 0) return { script, failure };
    const noted = { ...script, playedBy: { bot: 'fuzz' }, meta: { openAt, note: failure.message.slice(0, 1000) } };
    return { script, failure, replay: seal(load(), noted, { cartridge: cartridge.hash }).replay };
  });
