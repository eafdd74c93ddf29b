import { sql } from 'kysely';
import { NO_CARTRIDGE } from './cartridges.ts';
import type { Database } from './tables.ts';

/** Which address each recent replay came from. */
export class Senders {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  usageOf(sender: string): Promise<{ replays: number; bytes: number }> {
    return this.db
      .selectFrom('replays')
      .select([sql<number>`count(*)`.as('replays'), sql<number>`coalesce(sum(size_bytes), 0)`.as('bytes')])
      .where('sender', '=', sender)
      .executeTakeFirstOrThrow();
  }

  /** The same for the replays that no cartridge can play, by address. */
  waiting(): Promise<{ sender: string | null; replays: number; bytes: number }[]> {
    return this.db
      .selectFrom('replays')
      .select(['sender', sql<number>`count(*)`.as('replays'), sql<number>`sum(size_bytes)`.as('bytes')])
      .where('missing_cartridge', '>', '')
      .where('cartridge', '=', NO_CARTRIDGE)
      .groupBy('sender')
      .execute();
  }

  async assign(replay: string, sender: string): Promise<void> {
    await this.db.updateTable('replays').set({ sender }).where('id', '=', replay).execute();
  }

  /** Erases the address of each replay that nothing has touched since `time`. */
  async forget(time: number): Promise<void> {
    await this.db
      .updateTable('replays')
      .set({ sender: null })
      .where('sender', 'is not', null)
      .where('updated_at', '<=', time)
      .execute();
    await this.db
      .updateTable('crash_groups')
      .set({ sender: null })
      .where('sender', 'is not', null)
      .where('created_at', '<=', time)
      .execute();
  }
}
