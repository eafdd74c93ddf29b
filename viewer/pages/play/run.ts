import type { Recorder } from '../../../engine/run/index.ts';
import { LiveSession } from '../../client/live-session.ts';
import type { Upload } from '../../client/upload.ts';
import { uploads } from '../../client/uploads.ts';

/** A session, and its way to the server. */
export interface Run {
  readonly session: LiveSession;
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
