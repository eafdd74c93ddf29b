import type { Recorder } from '../../engine/run/index.ts';
import { LiveSession } from './live-session.ts';
import type { Upload } from './upload.ts';
import { uploads } from './uploads.ts';

/** A session, and its way to the server. */
export interface Run {
  readonly session: LiveSession;
  readonly upload: Upload;
}

/** `changed` is called whenever the session's phase or the upload's standing does. */
export function beginRun(recorder: Recorder, changed: () => void, parentId?: string): Run {
  const upload = uploads.begin(recorder.simulation.game.title, parentId);
  const session = new LiveSession(recorder, {
    save: (bytes) => upload.append(bytes, { ticks: recorder.ticks, ended: recorder.ending !== undefined }),
    phaseChanged: changed,
  });
  upload.addEventListener('change', () => {
    if (upload.trouble?.kind === 'limit') session.end();
    changed();
  });
  return { session, upload };
}
