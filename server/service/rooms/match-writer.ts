import { setTimeout as delay } from 'node:timers/promises';
import { RetickError } from '../../../engine/base/index.ts';
import type { Caller } from '../replays/caller.ts';
import type { Peer } from '../replays/peer.ts';
import { Refusal, storeFailed } from '../replays/refusal.ts';
import { appendChunks } from '../replays/sessions.ts';
import type { RoomContext } from './context.ts';
import { ROOM_LIMITS } from './limits.ts';
import { roomMoved } from './refusals.ts';

export interface MatchChunk {
  readonly bytes: Uint8Array;
  readonly ticks: number;
  readonly isLast: boolean;
}

export interface WriterListener {
  onStored(chunk: MatchChunk): void;
  /** Nothing more is stored after it. */
  onFailure(error: unknown): void;
}

/** A match's replay has no owner, so that no player can write to it. */
const SERVER: Caller = { owner: null, owners: [], isOperator: true, seesAll: false };
const RETRY_MILLISECONDS = 500;
/**
 * All matches store on this beat, and so share a commit. Each commit holds up every room, since SQLite waits for the
 * disk. A slower beat makes fewer pauses, but longer ones.
 */
const BEAT_MILLISECONDS = 50;
/** Another server has written this match since. */
const OVERTAKEN = ['chunk_conflict', 'chunk_gap', 'session_sealed'];

/** Stores a match's chunks in order, as a live session's. While the store is away they wait, and play goes on. */
export class MatchWriter {
  private readonly context: RoomContext;
  private readonly id: string;
  private readonly peer: Peer;
  private readonly listener: WriterListener;
  private readonly waiting: MatchChunk[] = [];
  private nextChunk: number;
  private writing: Promise<void> | undefined;
  private isClosing = false;
  private hasFailed = false;

  constructor(context: RoomContext, id: string, nextChunk: number, sender: string, listener: WriterListener) {
    this.context = context;
    this.id = id;
    this.nextChunk = nextChunk;
    this.peer = { sender, isOperator: false, signal: new AbortController().signal, hold: async () => {} };
    this.listener = listener;
  }

  get waitingChunks(): number {
    return this.waiting.length;
  }

  add(chunk: MatchChunk): void {
    if (this.hasFailed) return;
    this.waiting.push(chunk);
    if (this.waiting.length > ROOM_LIMITS.unstoredChunks) this.fail(storeFailed('away'));
    else this.writing ??= this.writeAll();
  }

  /** Stores what waits, unless the store fails. */
  async close(): Promise<void> {
    this.isClosing = true;
    await this.writing;
  }

  private async writeAll(): Promise<void> {
    await delay(BEAT_MILLISECONDS - (performance.now() % BEAT_MILLISECONDS));
    for (let chunk = this.waiting[0]; chunk; chunk = this.waiting[0]) {
      const sent = { id: this.id, number: this.nextChunk, bytes: chunk.bytes };
      try {
        await appendChunks(this.context.service, sent, [chunk.bytes.length], SERVER, this.peer);
      } catch (error) {
        if (this.isClosing || isLasting(error)) this.fail(error);
        else await delay(RETRY_MILLISECONDS);
        continue;
      }
      this.nextChunk++;
      if (this.waiting.shift()) this.listener.onStored(chunk);
    }
    this.writing = undefined;
  }

  private fail(error: unknown): void {
    this.hasFailed = true;
    this.waiting.length = 0;
    this.listener.onFailure(error instanceof Refusal && OVERTAKEN.includes(error.code) ? roomMoved() : error);
  }
}

function isLasting(error: unknown): boolean {
  return error instanceof RetickError || (error instanceof Refusal && error.status < 500);
}
