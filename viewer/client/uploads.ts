import { decodeReplay, type Replay } from '../../engine/replay/index.ts';
import { api, REPLAY_DELETED } from './api.ts';
import { operatorToken, ownerSecret } from './credentials.ts';
import { Outbox, type SessionRecord } from './outbox.ts';
import type { Trouble, Upload } from './upload.ts';
import { UploadQueue } from './upload-queue.ts';

/**
 * The viewer's own uploads, which go to the server that the page came from. It also fires `refused`, with the
 * session's record, when the server turns down one that an earlier visit left.
 */
class ViewerUploads extends UploadQueue {
  /** Tells the other tabs of each session that was thrown away, so that they do not send it again. */
  private readonly discards = openChannel('retick-discards');

  constructor() {
    super(new Outbox('retick-outbox'), ({ secret }, signal) => api({ signal, secret: operatorToken() ?? secret }));
    // This tab may have stored the session again since the other cleared it.
    this.discards?.addEventListener('message', ({ data }) => super.discard(data));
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

  /** This browser's copy of a session, which may be longer than the server's. It is sent if it was waiting. */
  async find(id: string): Promise<Upload | undefined> {
    const record = (await this.outbox.sessions()).find((stored) => stored.id === id);
    if (record) await this.takeUp(record);
    return this.byId.get(id);
  }

  async sendParent({ record: { parentId } }: Upload): Promise<Trouble | undefined> {
    const parent = parentId === undefined ? undefined : await this.find(parentId);
    while (parent && !parent.isSaved && !parent.isLost) {
      const changed = new Promise((resolve) => parent.addEventListener('change', resolve, { once: true }));
      parent.retry();
      await changed;
      if (parent.trouble?.kind === 'delay' && !parent.isSaved) return parent.trouble;
    }
    return undefined;
  }

  override discard(id: string): Promise<void> {
    this.discards?.postMessage(id);
    return super.discard(id);
  }

  protected override async takeUp(record: SessionRecord): Promise<Upload | undefined> {
    const upload = await super.takeUp(record);
    upload?.addEventListener('change', () => {
      if (upload.isLost && !upload.isDiscarded) this.dispatchEvent(new CustomEvent('refused', { detail: record }));
    });
    return upload;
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
