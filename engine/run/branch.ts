import type { Game } from '../game/game.ts';
import { digestOf } from '../replay/digest.ts';
import { logBetween } from '../replay/log.ts';
import type { Replay } from '../replay/types.ts';
import { type Keyframe, Simulation } from '../tick/simulation.ts';
import { inMode } from '../tick/tick-apart.ts';
import { checked, Recorder, type RecorderOptions } from './recorder.ts';

/** Plays on from a keyframe of `parent`. The new replay holds the parent's past, so it stands alone. */
export function recordBranch<World>(
  game: Game<World>,
  parent: Replay,
  keyframe: Keyframe<World>,
  options: Partial<RecorderOptions> = {},
): Recorder<World> {
  const { tick } = keyframe.state;
  const origin = { seed: parent.seed, setup: parent.setup, parent: { digest: digestOf(parent), tick } };
  return new Recorder(
    checked(Simulation.restore(game, keyframe, inMode(options.mode ?? 'immer')), options),
    { cartridge: parent.cartridge, ...options, ...origin },
    {
      ...logBetween(parent, 0, tick),
      checkpoints: parent.checkpoints.slice(0, Math.floor(tick / game.tickRate) + 1),
    },
  );
}
