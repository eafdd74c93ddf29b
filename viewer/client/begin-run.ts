import { checkSeats, type Game } from '../../engine/game/index.ts';
import { encodeChunks } from '../../engine/replay/index.ts';
import { Recorder, type RecorderOptions } from '../../engine/run/index.ts';
import { LiveSession } from './live-session.ts';
import type { RunOptions } from './play-options.ts';
import type { SiteRecording } from './site-recording.ts';

/** Every new run of live play starts here. It throws if the game refuses the setup, or if no file could hold it. */
export function startRecorder(game: Game, options: Partial<RecorderOptions>): Recorder {
  const { seed = crypto.getRandomValues(new Uint32Array(1))[0]! } = options;
  checkSeats(game, options.players);
  const recorder = Recorder.start(game, { ...options, seed });
  try {
    // Otherwise the player would play on while every save failed.
    encodeChunks(recorder.replay, undefined);
    return recorder;
  } catch (error) {
    recorder.dispose();
    throw error;
  }
}

/** Puts a new run in place of `previous`, on any site but the server's own. If it throws, that run goes on. */
export function beginSiteRun(
  game: Game,
  recording: SiteRecording,
  { seed, setup, players, labels, cartridge, deflate }: RunOptions & Pick<RecorderOptions, 'cartridge' | 'deflate'>,
  previous: LiveSession | undefined,
  phaseChanged: () => void,
): LiveSession {
  const recorder = startRecorder(game, { seed, setup, players, meta: recording.metaOf(labels), cartridge, deflate });
  previous?.close();
  recording.begin();
  return new LiveSession(recorder, { save: (bytes, progress) => recording.append(bytes, progress), phaseChanged });
}
