import { newId } from '../../server/protocol/ids.ts';
import { REPLAY_DELETED } from './api.ts';
import { operatorToken, ownerSecret } from './credentials.ts';
import { type Chunk, drop, type SessionRecord, storedChunks, storedSessions } from './outbox.ts';
import { Upload } from './upload.ts';

/** A session written more recently than this may belong to an open tab, which will send it itself. */
const SILENT_MILLISECONDS = 3000;
const LOOK_AGAIN_MILLISECONDS = 3000;

/**
 * Every session that this tab is sending, its own and those left by earlier visits. Only the tab that
 * began a session adds to it; any tab may resend it, since a repeat is harmless. It fires `change`, and
 * `refused`, with the session's record, when the server turns down one that an earlier visit left.
 */
class Uploads extends EventTarget {
  private readonly byId = new Map<string, Upload>();
  /** Tells the other tabs of each session that was thrown away, so that they do not send it again. */
  private readonly discards = openChannel('retick-discards');

  constructor() {
    super();
    this.discards?.addEventListener('message', ({ data }) => this.forget(data));
    // Otherwise the outbox would find the server without it, and send it again.
    addEventListener(REPLAY_DELETED, (event) => this.discard((event as CustomEvent<string>).detail));
    addEventListener('online', () => this.retry());
    addEventListener('beforeunload', (event) => {
      if (this.all.some(({ isSaved, isStored }) => !isSaved && !isStored)) event.preventDefault();
    });
  }

  get all(): Upload[] {
    return [...this.byId.values()];
  }

  /** Nothing is stored or sent until the first `append`. */
  begin(gameTitle: string, parentId?: string): Upload {
    const secret = operatorToken() ?? ownerSecret();
    const identity = { id: newId(), gameTitle, secret, parentId, createdAt: new Date().toISOString() };
    return this.track({ ...identity, ticks: 0, ended: false, chunkCount: 0, writtenAt: 0 }, []);
  }

  /** This browser's copy of a session, which may be longer than the server's. It is sent if it was waiting. */
  async find(id: string): Promise<Upload | undefined> {
    const record = (await sessionsInOutbox()).find((stored) => stored.id === id);
    if (record) await this.takeUp(record);
    return this.byId.get(id);
  }

  /** Takes up the sessions that other visits left in the outbox. */
  async catchUp(): Promise<void> {
    const others = (await sessionsInOutbox()).filter((record) => this.lacks(record));
    const left = others.filter(
      ({ ended, writtenAt }) => ended || Math.abs(Date.now() - writtenAt) > SILENT_MILLISECONDS,
    );
    for (const record of left) await this.takeUp(record);
    if (left.length < others.length) setTimeout(() => this.catchUp(), LOOK_AGAIN_MILLISECONDS);
  }

  retry(): void {
    for (const upload of this.all) if (upload.trouble) upload.retry();
  }

  async discard(id: string): Promise<void> {
    this.forget(id);
    this.discards?.postMessage(id);
    await drop(id);
  }

  private lacks({ id, chunkCount }: SessionRecord): boolean {
    return (this.byId.get(id)?.record.chunkCount ?? 0) < chunkCount;
  }

  private async takeUp(record: SessionRecord): Promise<void> {
    const chunks = await storedChunks(record);
    if (chunks.length === 0 || !this.lacks(record)) return;
    this.byId.get(record.id)?.stop();
    const upload = this.track(record, chunks);
    upload.addEventListener('change', () => {
      if (upload.isLost && !upload.isDiscarded) this.dispatchEvent(new CustomEvent('refused', { detail: record }));
    });
    upload.retry();
    this.dispatchEvent(new Event('change'));
  }

  private forget(id: string): void {
    this.byId.get(id)?.stop();
    this.byId.delete(id);
    this.dispatchEvent(new Event('change'));
  }

  private track(record: SessionRecord, chunks: Chunk[]): Upload {
    const upload = new Upload(record, chunks, (id) => this.find(id));
    this.byId.set(upload.id, upload);
    upload.addEventListener('change', () => {
      if (upload.verdict && upload.record.ended) this.byId.delete(upload.id);
      this.dispatchEvent(new Event('change'));
    });
    return upload;
  }
}

/** Where the browser refuses storage, there are none. */
function sessionsInOutbox(): Promise<SessionRecord[]> {
  return storedSessions().catch(() => []);
}

/** A browser that refuses storage, as in a frame, may refuse this too. */
function openChannel(name: string): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel(name);
  } catch {
    return undefined;
  }
}

export const uploads: Uploads = new Uploads();
