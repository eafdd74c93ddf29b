import type { Game } from '../../engine/game/index.ts';
import { Recorder, type RecorderOptions } from '../../engine/run/index.ts';
import { LiveSession } from './live-session.ts';
import type { RunOptions } from './play-options.ts';
import type { SiteRecording } from './site-recording.ts';

/** Puts a new run in place of `previous`, on any site but the server's own. If the game refuses the setup, it throws and that run goes on. */
export function beginSiteRun(
  game: Game,
  recording: SiteRecording,
  {
    seed = randomSeed(),
    setup,
    labels,
    cartridge,
    deflate,
  }: RunOptions & Pick<RecorderOptions, 'cartridge' | 'deflate'>,
  previous: LiveSession | undefined,
  phaseChanged: () => void,
): LiveSession {
  const recorder = Recorder.start(game, { seed, setup, meta: recording.metaOf(labels), cartridge, deflate });
  previous?.close();
  recording.begin();
  return new LiveSession(recorder, { save: (bytes, progress) => recording.append(bytes, progress), phaseChanged });
}

export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0]!;
}
