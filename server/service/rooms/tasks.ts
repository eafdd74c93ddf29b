// A room runs a game's code only here, in the pool.
import { RetickError } from '../../../engine/base/index.ts';
import { type Dispute, type MoveSchemas, movesOf, openMatch, type Ruling, referee } from '../../../engine/net/index.ts';
import { encodeReplay, type PlayedBy } from '../../../engine/replay/index.ts';
import { freshGame, type Loadable, unplayedGame } from '../../cartridges/load.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import { readKeyframe } from '../replays/keyframe-maker.ts';
import { describeFile, type ReadFile } from '../replays/read-tasks.ts';
import type { StoredKeyframe } from '../store/keyframes.ts';

export interface Opening {
  readonly cartridge: Loadable;
  readonly seed: number;
  readonly setup: Readonly<Record<string, unknown>>;
  readonly players: number;
  readonly playedBy: PlayedBy;
}

export interface OnlineFacts {
  readonly seats: { readonly min: number; readonly max: number };
  readonly moves: MoveSchemas;
}

export const onlineFactsTask: Task<Loadable, OnlineFacts> = defineTask(import.meta.url, 'onlineFactsTask', (code) => {
  const game = unplayedGame(code);
  return { seats: game.seats, moves: movesOf(game) };
});

/** Gives a match's first chunk. */
export const openMatchTask: Task<Opening, ReadFile> = defineTask(
  import.meta.url,
  'openMatchTask',
  async ({ cartridge, ...opening }) => {
    const replay = openMatch(await freshGame(cartridge), { ...opening, cartridge: cartridge.hash });
    if (replay.ending) throw new RetickError('bad_setup', 'With this setup the game is over before its first tick.');
    return describeFile(replay, encodeReplay(replay), false);
  },
);

export interface Hearing {
  readonly cartridge: Loadable;
  readonly dispute: Dispute;
  /** Where to start, if the dispute names no keyframe. */
  readonly stored: StoredKeyframe | undefined;
}

export const refereeTask: Task<Hearing, Ruling> = defineTask(
  import.meta.url,
  'refereeTask',
  async ({ cartridge, dispute, stored }) =>
    referee(await freshGame(cartridge), { ...dispute, from: dispute.from ?? readKeyframe(stored) }),
);
