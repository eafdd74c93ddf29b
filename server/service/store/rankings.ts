import { sql } from 'kysely';
import type { PendingReplay } from './replays.ts';
import type { Database, ReplayRow, SeedRow } from './tables.ts';

/** The queries behind the rules in ../ranking. Give it a transaction to make several of them count as one. */
export class Rankings {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** Makes the replay the seed's holder, if the seed is free or `from` holds it. Says whether it did. */
  async claimSeed(claim: SeedRow, from: string | undefined): Promise<boolean> {
    const claimed = await this.db
      .insertInto('seeds')
      .values(claim)
      .onConflict((conflict) =>
        conflict
          .columns(['game', 'version', 'seed'])
          .doUpdateSet({ replay: claim.replay })
          .where('seeds.replay', '=', from ?? ''),
      )
      .returning('replay')
      .execute();
    return claimed.length > 0;
  }

  holderOfSeed({ game, version, seed }: Omit<SeedRow, 'replay'>): Promise<ReplayRow | undefined> {
    return this.db
      .selectFrom('seeds')
      .innerJoin('replays', 'replays.id', 'seeds.replay')
      .selectAll('replays')
      .where('seeds.game', '=', game)
      .where('seeds.version', '=', version)
      .where('seeds.seed', '=', seed)
      .executeTakeFirst();
  }

  /** A replay that already has a reason keeps it. */
  async unrank(id: string, unranked: string): Promise<void> {
    await this.db.updateTable('replays').set({ unranked }).where('id', '=', id).where('unranked', 'is', null).execute();
  }

  rankedWithDigest(digest: string): Promise<ReplayRow | undefined> {
    return this.db
      .selectFrom('replays')
      .selectAll()
      .where('digest', '=', digest)
      .where('status', '=', 'verified')
      .where('unranked', 'is', null)
      .limit(1)
      .executeTakeFirst();
  }

  /** Notes that the replay waits for the run with this digest. */
  async wait(replay: string, ancestor: string): Promise<void> {
    await this.db
      .insertInto('waiting_heirs')
      .values({ replay, ancestor })
      .onConflict((conflict) => conflict.column('replay').doUpdateSet({ ancestor }))
      .execute();
  }

  /** Takes `reason` off the replays that waited for this digest, makes them pending again, and returns them. */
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
