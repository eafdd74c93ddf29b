import { sql } from 'kysely';
import type { PendingReplay } from './replays.ts';
import type { Database } from './tables.ts';

/** A player who was offline sends several runs at once, so an heir may be verified before its ancestor is. */
export class Heirs {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** Notes the digest of the ancestor that this run lacks. */
  async wait(replay: string, ancestor: string): Promise<void> {
    await this.db
      .insertInto('waiting_heirs')
      .values({ replay, ancestor })
      .onConflict((conflict) => conflict.column('replay').doUpdateSet({ ancestor }))
      .execute();
  }

  /** Takes `reason` off the runs that waited for this ancestor, makes them pending again, and returns them. */
  async release(ancestor: string, reason: string): Promise<PendingReplay[]> {
    const waiting = this.db.selectFrom('waiting_heirs').select('replay').where('ancestor', '=', ancestor);
    if (!(await waiting.limit(1).executeTakeFirst())) return [];
    return this.db.transaction().execute(async (db) => {
      const heirs = await db
        .updateTable('replays')
        .set({ unranked: null, status: sql`case when status = 'verified' then 'pending' else status end` })
        .where('id', 'in', waiting)
        .where('unranked', '=', reason)
        .returning(['id', 'ticks'])
        .execute();
      await db.deleteFrom('waiting_heirs').where('ancestor', '=', ancestor).execute();
      return heirs;
    });
  }
}
