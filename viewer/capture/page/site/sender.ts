// The part of the recorder that the game need not wait for: the file's encoding, the outbox and the upload.

import { encodeFrom, type Replay } from '../../../../engine/replay/index.ts';
import { type RecordingOptions, SiteRecording, type UploadStanding } from '../../../client/site-recording.ts';
import type { unpatched } from './unpatched.ts';

/** The build declares this, and turns this script's uses of the globals that are patched into uses of it. */
declare let UNPATCHED: typeof unpatched;

export class Sender {
  readonly site: SiteRecording;

  constructor(
    globals: typeof unpatched,
    game: string,
    options: RecordingOptions,
    onChange: (standing: UploadStanding) => void,
  ) {
    UNPATCHED = globals;
    this.site = new SiteRecording({ id: game, title: game }, options, () => onChange(this.site.standing));
    this.site.begin();
  }

  save(log: Replay, savedTick: number | undefined): void {
    // A page that was closed before its first frame leaves nothing to watch.
    if (log.ticks > 0) this.site.append(encodeFrom(log, savedTick), { ticks: log.ticks, ended: Boolean(log.ending) });
  }
}
