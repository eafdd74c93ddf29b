import type { Recorder } from '../../engine/recorder.ts';
import type { Upload } from '../recording/upload.ts';
import { uploads } from '../recording/uploads.ts';
import { Session } from './session.ts';

/** A session, and its way to the server. */
export interface Run {
  readonly session: Session;
  readonly upload: Upload;
}

/** `changed` is called whenever the session's phase or the upload's standing does. */
export function beginRun(recorder: Recorder, changed: () => void): Run {
  const upload = uploads.begin(recorder.simulation.game.title);
  const session = new Session(recorder, {
    save: (bytes) => upload.append(bytes, { ticks: recorder.ticks, ended: recorder.ending !== undefined }),
    phaseChanged: changed,
  });
  upload.addEventListener('change', () => {
    if (upload.trouble?.kind === 'limit') session.end();
    changed();
  });
  return { session, upload };
}
