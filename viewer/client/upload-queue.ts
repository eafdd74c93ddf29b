import { newId } from '../../server/protocol/ids.ts';
import type { Chunk, Outbox, SessionRecord } from './outbox.ts';
import { type Connect, Upload, type UploadRoute } from './upload.ts';

/** A session written more recently than this may belong to an open tab, which will send it itself. */
const SILENT_MILLISECONDS = 3000;
const LOOK_AGAIN_MILLISECONDS = 3000;

/**
 * Every session that this tab is sending, its own and those left by earlier visits. Only the tab that
 * began a session adds to it; any tab may resend it, since a repeat is harmless. It fires `change`.
 */
export class UploadQueue extends EventTarget implements UploadRoute {
  readonly outbox: Outbox;
  readonly connect: Connect | undefined;
  protected readonly byId = new Map<string, Upload>();

  constructor(outbox: Outbox, connect: Connect | undefined) {
    super();
    this.outbox = outbox;
    this.connect = connect;
    addEventListener('online', () => this.retry());
  }

  get all(): Upload[] {
    return [...this.byId.values()];
  }

  /** Nothing is stored or sent until the first `append`. */
  begin(session: Pick<SessionRecord, 'gameTitle' | 'secret' | 'parentId' | 'claim' | 'isPublic'>): Upload {
    const identity = { ...session, id: newId(), createdAt: new Date().toISOString() };
    return this.track({ ...identity, ticks: 0, ended: false, chunkCount: 0, writtenAt: 0 }, []);
  }

  /** Takes up the sessions that other visits left in the outbox. */
  async catchUp(): Promise<void> {
    const others = (await this.outbox.sessions()).filter((record) => this.lacks(record));
    const left = others.filter(
      ({ ended, writtenAt }) => ended || Math.abs(Date.now() - writtenAt) > SILENT_MILLISECONDS,
    );
    for (const record of left) await this.takeUp(record);
    if (left.length < others.length) setTimeout(() => this.catchUp(), LOOK_AGAIN_MILLISECONDS);
  }

  retry(): void {
    for (const upload of this.all) if (upload.trouble) upload.retry();
  }

  /** Stops sending a session, and clears it from this browser. */
  async discard(id: string): Promise<void> {
    this.byId.get(id)?.stop();
    this.byId.delete(id);
    this.dispatchEvent(new Event('change'));
    await this.outbox.drop(id);
  }

  private lacks({ id, chunkCount }: SessionRecord): boolean {
    return (this.byId.get(id)?.record.chunkCount ?? 0) < chunkCount;
  }

  protected async takeUp(record: SessionRecord): Promise<Upload | undefined> {
    const chunks = await this.outbox.chunks(record);
    if (chunks.length === 0 || !this.lacks(record)) return undefined;
    this.byId.get(record.id)?.stop();
    const upload = this.track(record, chunks);
    upload.retry();
    this.dispatchEvent(new Event('change'));
    return upload;
  }

  private track(record: SessionRecord, chunks: Chunk[]): Upload {
    const upload = new Upload(record, chunks, this);
    this.byId.set(upload.id, upload);
    upload.addEventListener('change', () => {
      if (upload.verdict && upload.record.ended) this.byId.delete(upload.id);
      this.dispatchEvent(new Event('change'));
    });
    return upload;
  }
}
