import type { Game } from '../../../engine/game/index.ts';
import type { Recorder } from '../../../engine/run/index.ts';
import { LiveSession } from '../../client/live-session.ts';
import type { Upload } from '../../client/upload.ts';
import { uploads } from '../../client/uploads.ts';

/** What the page's bar and result need of a session, whether its game is the engine's or a captured one. */
export interface Session extends Pick<LiveSession, 'phase' | 'outcome' | 'pause' | 'resume' | 'finish'> {
  readonly game: Pick<Game, 'id' | 'title' | 'version' | 'tickRate'>;
  readonly recorder: { readonly ticks: number; readonly simulation?: { readonly players: number } };
  readonly problem: { readonly kind: 'fault' | 'limit' | 'stopped'; readonly message: string } | undefined;
}

/** A session, and its way to the server. */
export interface Run<Kind extends Session = LiveSession> {
  readonly session: Kind;
  readonly upload: Upload;
}

/** `changed` is called whenever the session's phase or the upload's standing does. */
export function beginRun(recorder: Recorder, changed: () => void, parentId?: string): Run {
  const upload = uploads.beginOwn(recorder.simulation.game.title, parentId);
  const session = new LiveSession(recorder, {
    save: (bytes, progress) => upload.append([bytes], progress),
    phaseChanged: changed,
  });
  upload.addEventListener('change', () => {
    if (upload.trouble?.kind === 'limit') session.end();
    changed();
  });
  return { session, upload };
}
