import { seal } from '../../engine/record.ts';
import type { Script } from '../../engine/replay/types.ts';
import type { Cartridge } from '../cartridges/cartridge.ts';
import { sharedGame } from '../cartridges/load.ts';
import { defineTask, type Task } from '../pool/task.ts';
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
    const game = sharedGame(cartridge);
    const script = explore(game, options);
    const failure = findFailure(game, script);
    const invariants = Object.keys(game.invariants).length;
    return { ticks: script.ticks, invariants, ...(failure && { found: { script, failure } }) };
  },
);

export const shrinkTask: Task<{ cartridge: Cartridge; found: FailingRun }, FailingRun & { replay: Script }> =
  defineTask(import.meta.url, 'shrinkTask', ({ cartridge, found }) => {
    const game = sharedGame(cartridge);
    const { script, failure } = shrink(game, found);
    // A tick that throws has no state, so its replay opens on the one before.
    const openAt = failure.invariant === null ? Math.max(0, failure.tick - 1) : failure.tick;
    const noted = { ...script, playedBy: { bot: 'fuzz' }, meta: { openAt, note: failure.message.slice(0, 1000) } };
    // Where `init` itself fails there is no checkpoint to take, so the replay stays a script.
    const isStillborn = failure.tick === 0 && failure.invariant === null;
    return { script, failure, replay: isStillborn ? noted : seal(game, noted, { cartridge: cartridge.hash }).replay };
  });
