import { decodeReplay, type Replay } from '../../engine/replay/index.ts';
import { api, REPLAY_DELETED } from './api.ts';
import { operatorToken, ownerSecret } from './credentials.ts';
import { Outbox } from './outbox.ts';
import type { Upload } from './upload.ts';
import { UploadQueue } from './upload-queue.ts';

/** The viewer's own uploads, which go to the server that the page came from. */
class ViewerUploads extends UploadQueue {
  /** Tells the other tabs of each session that was thrown away, so that they do not send it again. */
  private readonly discards = openChannel('retick-discards');

  constructor() {
    super(new Outbox('retick-outbox'), (secret, signal) => api({ signal, secret: operatorToken() ?? secret }));
    this.discards?.addEventListener('message', ({ data }) => this.forget(data));
    // Otherwise the outbox would find the server without it, and send it again.
    addEventListener(REPLAY_DELETED, (event) => this.discard((event as CustomEvent<string>).detail));
    addEventListener('beforeunload', (event) => {
      if (this.all.some(({ isSaved, isStored }) => !isSaved && !isStored)) event.preventDefault();
    });
  }

  /** Begins a session that belongs to this browser's present owner. */
  beginOwn(gameTitle: string, parentId?: string): Upload {
    return this.begin({ gameTitle, parentId, secret: operatorToken() ?? ownerSecret() });
  }

  override discard(id: string): Promise<void> {
    this.discards?.postMessage(id);
    return super.discard(id);
  }
}

/** A browser that refuses storage, as in a frame, may refuse this too. */
function openChannel(name: string): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel(name);
  } catch {
    return undefined;
  }
}

export const uploads: ViewerUploads = new ViewerUploads();

export async function replayOf({ file }: Upload): Promise<Replay> {
  return decodeReplay(new Uint8Array(await file.arrayBuffer())).replay;
}
