import { LRUCache } from 'lru-cache';
import { RetickError } from '../../../engine/base/index.ts';
import type { ReplayHeader } from '../../../engine/replay/index.ts';
import type { Choice } from '../../cartridges/cartridge.ts';
import { SHIPPED_GAMES } from '../../cartridges/source.ts';
import { NO_CARTRIDGE } from '../store/cartridges.ts';
import type { Store } from '../store/store.ts';
import type { ReplayRow } from '../store/tables.ts';
import type { Catalog } from './catalog.ts';
import { ROW_BYTES } from './quota.ts';
import { Refusal } from './refusal.ts';

export interface WaitingOptions {
  readonly token?: string | undefined;
  readonly allowOrigin?: readonly string[] | undefined;
  /** How much the runs that no stored cartridge can play may take in all. */
  readonly waitingMegabytes?: number;
}

const MAX_WAITING_MEGABYTES = 256;
/** So that one stranger cannot keep everyone else out. */
const SENDER_SHARE = 1 / 8;
const RECOUNT_MILLISECONDS = 5000;

/** Keeps runs of a game, or a rules version, that the server does not have yet. Nobody can check them, so it is small. */
export class WaitingRoom {
  private readonly catalog: Catalog;
  private readonly isOpen: boolean;
  private readonly maxBytes: number;
  /** Bytes by sender, and in all. Counted in the store, and kept up here between counts. */
  private readonly usage: LRUCache<'usage', { total: number; bySender: Map<string | null, number> }>;

  constructor({ senders }: Store, catalog: Catalog, options: WaitingOptions) {
    this.catalog = catalog;
    // A server with neither expects no game from elsewhere, and a refusal tells its user of a mistake at once.
    this.isOpen = options.token !== undefined || (options.allowOrigin ?? []).length > 0;
    this.maxBytes = (options.waitingMegabytes ?? MAX_WAITING_MEGABYTES) * 2 ** 20;
    this.usage = new LRUCache({
      max: 1,
      ttl: RECOUNT_MILLISECONDS,
      ignoreFetchAbort: true,
      async fetchMethod() {
        const rows = await senders.waiting();
        const bySender = new Map(rows.map(({ sender, replays, bytes }) => [sender, bytes + replays * ROW_BYTES]));
        return { total: [...bySender.values()].reduce((sum, bytes) => sum + bytes, 0), bySender };
      },
    });
  }

  /** The cartridge that a recorded run plays on. That is `NO_CARTRIDGE` if it has to wait, and may. */
  async choose(header: ReplayHeader): Promise<Choice<{ readonly hash: string }>> {
    try {
      return await this.catalog.choose(header);
    } catch (error) {
      const isMissing = error instanceof RetickError && ['unknown_game', 'missing_cartridge'].includes(error.code);
      const mayCome = this.isOpen && header.cartridge !== undefined && !SHIPPED_GAMES.includes(header.game);
      if (isMissing && mayCome) return { cartridge: { hash: NO_CARTRIDGE }, standIn: true };
      throw error;
    }
  }

  /** Counts more bytes of a waiting run, or throws if they do not fit. */
  async spend(sender: string | null, bytes: number): Promise<void> {
    const usage = await this.usage.forceFetch('usage');
    const own = (usage.bySender.get(sender) ?? 0) + bytes;
    if (usage.total + bytes > this.maxBytes || own > this.maxBytes * SENDER_SHARE) {
      const cause = "This server lacks this run's cartridge, and has no room for more runs that wait for one.";
      throw new Refusal(429, 'over_quota', `${cause} Send it again once the operator has run: retick publish`);
    }
    usage.total += bytes;
    usage.bySender.set(sender, own);
  }
}

/** What is missing and how to cure that, for a replay that does not run on its own cartridge. */
export function cureFor({
  game,
  missing_cartridge,
}: Pick<ReplayRow, 'game' | 'missing_cartridge'>): string | undefined {
  if (missing_cartridge === null || SHIPPED_GAMES.includes(game)) return undefined;
  return `This server lacks the cartridge ${missing_cartridge.slice(0, 12)} of ${game}. The run is kept, and is verified when the operator adds that build with: retick publish`;
}
