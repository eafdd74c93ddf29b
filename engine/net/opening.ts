import type { Game } from '../game/game.ts';
import type { Replay } from '../replay/types.ts';
import { Recorder, type RecorderOptions } from '../run/recorder.ts';

export type MatchOptions = Pick<RecorderOptions, 'seed' | 'setup' | 'players' | 'cartridge' | 'meta' | 'playedBy'>;

/** The replay of a match that has not begun: its header and first checkpoint. It runs the game's `init`. */
export function openMatch(game: Game, options: MatchOptions): Replay {
  const recorder = Recorder.start(game, { ...options, mode: 'fast' });
  try {
    return recorder.replay;
  } finally {
    recorder.dispose();
  }
}
