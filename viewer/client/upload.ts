import { type RecordingClient, RequestError } from '../../server/protocol/client.ts';
import { MAX_CHUNKS_A_REQUEST, SITE_REFUSED } from '../../server/protocol/constants.ts';
import type { ReplayInfo } from '../../server/protocol/types.ts';
import type { Chunk, Outbox, SessionRecord } from './outbox.ts';

export interface Trouble {
  /** A `delay` is retried until it works. After `refusal` or `limit` the server takes no more of this session. */
  readonly kind: 'delay' | 'refusal' | 'limit';
  readonly message: string;
  /** The server's own word for it, if it gave one. */
  readonly code?: string;
}

const FIRST_WAIT_MILLISECONDS = 250;
const MAX_RETRY_MILLISECONDS = 5000;
const MAX_POLL_MILLISECONDS = 30_000;
const TIMEOUT_MILLISECONDS = 30_000;
/** A request gets more time for its size, so that a large chunk also arrives over a slow link. */
const MIN_BYTES_A_MILLISECOND = 2;
/** Only a single chunk may be larger. */
const MAX_BYTES_A_REQUEST = 64 * 1024;
const PASSING_STATUSES = [0, 401, 408, 429];
const PASSING_CODES = ['bad_answer', 'token_needed', SITE_REFUSED];

export type Progress = Pick<SessionRecord, 'ticks' | 'ended'>;

/** Gives a client that speaks for the owner of this session. */
export type Connect = (record: SessionRecord, signal: AbortSignal) => RecordingClient;

/** Where a session's chunks go. */
export interface UploadRoute {
  readonly outbox: Outbox;
  /** Undefined on a page that has no server. The chunks then stay in the outbox. */
  readonly connect: Connect | undefined;
  /** Sends the replay that this one plays on from, if the server lacks some of it. Gives what delays that, if anything. */
  sendParent?(upload: Upload): Promise<Trouble | undefined>;
}

/**
 * Brings one session's chunks to the server, and keeps them until the server has checked the replay.
 * It fires `change`.
 */
export class Upload extends EventTarget {
  record: SessionRecord;
  trouble: Trouble | undefined;
  /** What the server wants the game's author to know, such as that it lacks the cartridge. */
  notice: string | undefined;
  /** Set once the server has checked all that there is so far. */
  verdict: ReplayInfo | undefined;
  /** False while the browser refuses to keep the chunks, so that closing the tab would lose them. */
  isStored = true;
  /** Its owner threw it away. */
  isDiscarded = false;
  private readonly chunks: Chunk[];
  private readonly route: UploadRoute;
  private nextChunk: number;
  private isBeingPlayed = false;
  private isRunning = false;
  private interruptWait: () => void = () => {};

  constructor(record: SessionRecord, chunks: Chunk[], route: UploadRoute) {
    super();
    this.record = record;
    this.chunks = chunks;
    this.route = route;
    // The answer to the last chunk tells how many the server has.
    this.nextChunk = Math.max(0, chunks.length - 1);
  }

  get id(): string {
    return this.record.id;
  }

  /** The server has acknowledged every chunk. */
  get isSaved(): boolean {
    return this.nextChunk >= this.chunks.length;
  }

  /** The server will never have all of it. */
  get isLost(): boolean {
    return this.isDiscarded || (this.trouble !== undefined && this.trouble.kind !== 'delay');
  }

  /** More is waiting than the one chunk that live play always has on its way. */
  get isLagging(): boolean {
    const waiting = this.chunks.length - this.nextChunk;
    return waiting > (this.record.ended || this.nextChunk === 0 ? 0 : 1);
  }

  /** The session so far, as a `.retick` file. */
  get file(): Blob {
    return new Blob(this.chunks, { type: 'application/octet-stream' });
  }

  append(chunks: readonly Chunk[], progress: Progress): void {
    this.record = { ...this.record, ...progress, chunkCount: this.chunks.push(...chunks), writtenAt: Date.now() };
    this.verdict = undefined;
    this.isBeingPlayed = !progress.ended;
    if (this.isDiscarded) return;
    this.route.outbox.store(this.record, this.chunks).then(
      () => (this.isStored = true),
      () => (this.isStored = false),
    );
    if (!this.trouble) this.retry();
  }

  /** Sends now, whatever went wrong before. */
  retry(): void {
    this.interruptWait();
    if (!this.isRunning && this.route.connect) void this.run();
  }

  /** Sends no more, for good. */
  stop(): void {
    this.isDiscarded = true;
    this.trouble = undefined;
    this.interruptWait();
    this.dispatchEvent(new Event('change'));
  }

  private async run(): Promise<void> {
    this.isRunning = true;
    for (let waits = 0; !this.isDiscarded && !this.verdict; ) {
      const wasSaved = this.isSaved;
      try {
        const delay = this.nextChunk === 0 ? await this.route.sendParent?.(this) : undefined;
        if (!delay) await (wasSaved ? this.askVerdict() : this.sendNext());
        this.trouble = delay;
      } catch (error) {
        this.trouble = troubleOf(error);
      }
      this.dispatchEvent(new Event('change'));
      if (this.verdict || this.isLost) break;
      if (!wasSaved && !this.trouble) waits = 0;
      if (this.trouble || this.isSaved) await this.wait(waits++);
    }
    this.isRunning = false;
  }

  private async sendNext(): Promise<void> {
    const batch: Chunk[] = [];
    let sizeBytes = 0;
    for (const chunk of this.chunks.slice(this.nextChunk, this.nextChunk + MAX_CHUNKS_A_REQUEST)) {
      if (batch.length > 0 && sizeBytes + chunk.length > MAX_BYTES_A_REQUEST) break;
      batch.push(chunk);
      sizeBytes += chunk.length;
    }
    try {
      const opening = { parent: this.record.parentId, public: this.record.isPublic };
      const receipt = await this.client(sizeBytes).putChunks(this.id, this.nextChunk, batch, opening);
      this.nextChunk = receipt.nextChunk;
      this.notice = receipt.notice;
    } catch (error) {
      if (!(error instanceof RequestError) || error.code !== 'chunk_gap') throw error;
      // A server that was restored from a backup has lost the end of the session, or all of it.
      this.nextChunk = Number(error.details.nextChunk);
    }
  }

  private async askVerdict(): Promise<void> {
    const { id, ticks, ended, chunkCount } = this.record;
    const info = await this.client()
      .getReplay(this.id)
      .catch((error) => {
        if (error instanceof RequestError && error.status === 404) return undefined;
        throw error;
      });
    if (chunkCount !== this.chunks.length) return;
    // A replay that failed its check counts only the ticks that passed.
    const hasAllTicks = info && (info.ticks >= ticks || info.status === 'desynced' || info.status === 'failed');
    if (!(ended ? info?.finished : hasAllTicks)) this.nextChunk = chunkCount - 1;
    else if (info?.unchecked || (info?.status !== 'recording' && info?.status !== 'pending')) {
      this.verdict = info;
      if (!info?.standIn) this.notice = undefined;
      await this.route.outbox.drop(id, chunkCount);
    }
  }

  private client(sizeBytes = 0): RecordingClient {
    const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS + Math.ceil(sizeBytes / MIN_BYTES_A_MILLISECOND));
    return this.route.connect!(this.record, signal);
  }

  private wait(round: number): Promise<void> {
    const longest = this.trouble ? MAX_RETRY_MILLISECONDS : MAX_POLL_MILLISECONDS;
    // No verdict can come until the session has been silent for minutes.
    const isOpen = !this.trouble && this.isBeingPlayed;
    return new Promise((resolve) => {
      this.interruptWait = resolve;
      setTimeout(resolve, isOpen ? longest : Math.min(longest, FIRST_WAIT_MILLISECONDS * 1.5 ** round));
    });
  }
}

function troubleOf(error: unknown): Trouble {
  if (!(error instanceof RequestError)) {
    return {
      kind: 'delay',
      message: `The server gave no usable answer: ${(error as Error).message}`,
    };
  }
  const { status, code, message } = error;
  const passes = status >= 500 || PASSING_STATUSES.includes(status) || PASSING_CODES.includes(code);
  const kind = passes ? 'delay' : status === 413 || code === 'session_sealed' ? 'limit' : 'refusal';
  return { kind, message, code };
}
