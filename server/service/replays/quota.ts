import { LRUCache } from 'lru-cache';
import type { Store } from '../store/store.ts';
import type { Peer } from './peer.ts';
import { Refusal } from './refusal.ts';

export const DEFAULT_QUOTA_MEGABYTES = 1024;
/** A replay counts for this long after it last changed. Its address is then erased. */
export const QUOTA_MILLISECONDS: number = 24 * 3600 * 1000;
/** What a replay takes besides its file: its row and its indexes. */
export const ROW_BYTES = 2048;

const RECOUNT_MILLISECONDS = 2000;
const MAX_CACHED_SENDERS = 10_000;

type Sender = Pick<Peer, 'sender' | 'isOperator'>;

/** Limits how much one address may store in a day. */
export class Quota {
  private readonly megabytes: number;
  /** Counted in the store, which other servers add to as well, and kept up here between counts. */
  private readonly usage: LRUCache<string, { bytes: number }>;

  /** 0 sets no limit. */
  constructor({ senders }: Store, megabytes: number) {
    this.megabytes = megabytes;
    this.usage = new LRUCache({
      max: MAX_CACHED_SENDERS,
      ttl: RECOUNT_MILLISECONDS,
      ignoreFetchAbort: true,
      async fetchMethod(sender) {
        const { replays, bytes } = await senders.usageOf(sender);
        return { bytes: bytes + replays * ROW_BYTES };
      },
    });
  }

  /** Throws if this much more would not fit. */
  async check(sender: Sender, bytes: number): Promise<void> {
    await this.spend(sender, 0, bytes);
  }

  /** The same, and counts the bytes as stored. */
  async spend({ sender, isOperator }: Sender, bytes: number, neededBytes: number = bytes): Promise<void> {
    if (this.megabytes === 0 || isOperator) return;
    const used = await this.usage.forceFetch(sender);
    if (used.bytes + neededBytes > this.megabytes * 2 ** 20) {
      const limit = `One address may store ${this.megabytes} MB of replays a day on this server, and this would pass that.`;
      throw new Refusal(429, 'over_quota', `${limit} Delete some replays, or try again later.`);
    }
    used.bytes += bytes;
  }

  /** Call it after a deletion, so that the room is free at once. */
  recount(): void {
    this.usage.clear();
  }
}
