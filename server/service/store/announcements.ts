import { sql } from 'kysely';
import type { CrashGroupRow, Database } from './tables.ts';

/** Which crash groups the webhook has yet to post, and which process may post now. */
export class Announcements {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** The first call on a store draws the line between old groups and new ones. */
  async enable(now: number, origin: string | undefined): Promise<void> {
    await this.db
      .insertInto('webhook')
      .values({ id: 1, since: now, free_at: 0, origin })
      .onConflict((conflict) => (origin ? conflict.column('id').doUpdateSet({ origin }) : conflict.doNothing()))
      .execute();
  }

  async origin(): Promise<string | undefined> {
    return (await this.db.selectFrom('webhook').select('origin').executeTakeFirst())?.origin ?? undefined;
  }

  /** Faults of the rules come first, since a stranger cannot make those up. A group whose replays are gone waits. */
  nextDue(now: number, createdAfter: number): Promise<CrashGroupRow | undefined> {
    return this.db
      .selectFrom('crash_groups')
      .selectAll()
      .where('created_at', '>', createdAfter)
      .where('posted_at', 'is', null)
      .where('due_at', '<=', now)
      .where(sql<boolean>`created_at >= (select since from webhook where free_at <= ${now})`)
      .where(
        sql<boolean>`exists (select 1 from crashes join replays on replays.id = replay
          where crashes.game = crash_groups.game and crash_group = crash_groups.id and shipped = 0)`,
      )
      .orderBy('attempts')
      .orderBy(sql`case when kind = 'rules' then 0 else 1 end`)
      .orderBy('created_at')
      .limit(1)
      .executeTakeFirst();
  }

  async countPostedAfter(time: number): Promise<number> {
    const counted = this.db.selectFrom('crash_groups').select(sql<number>`count(*)`.as('count'));
    return (await counted.where('posted_at', '>', time).executeTakeFirstOrThrow()).count;
  }

  /** Keeps every other process from posting until `until`. False if one has the turn, or has just dealt with this group. */
  async takeTurn({ id, attempts }: CrashGroupRow, now: number, until: number): Promise<boolean> {
    const { numUpdatedRows } = await this.db
      .updateTable('webhook')
      .set({ free_at: until })
      .where('free_at', '<=', now)
      .where(sql<boolean>`exists (select 1 from crash_groups where crash_groups.id = ${id} and attempts = ${attempts})`)
      .executeTakeFirst();
    return numUpdatedRows > 0n;
  }

  endTurn(
    { id, attempts }: CrashGroupRow,
    outcome: Partial<Pick<CrashGroupRow, 'posted_at' | 'due_at'>>,
    freeAt: number,
  ): Promise<void> {
    return this.db.transaction().execute(async (db) => {
      await db
        .updateTable('crash_groups')
        .set({ ...outcome, attempts: attempts + 1 })
        .where('id', '=', id)
        .execute();
      await db.updateTable('webhook').set({ free_at: freeAt }).execute();
    });
  }
}
