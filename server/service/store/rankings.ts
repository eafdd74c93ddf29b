import { sql } from 'kysely';
import type { PendingReplay } from './replays.ts';
import type { Database, ReplayRow, ResultRow, SeedRow } from './tables.ts';

/** Spelt as in the indexes' own conditions, which is how SQLite knows that it may use them. */
export const RANKED = sql<boolean>`status = 'verified' and unranked is null`;

/** A ranked, public replay of the same seed has a higher score, or the same score and more ticks. */
export const OUTRANKED = sql<boolean>`exists (select 1 from replays as other
  where public = 1 and ${RANKED} and seed = replays.seed and game = replays.game and version = replays.version
    and (score + 0, verified_ticks, id) > (replays.score, replays.verified_ticks, replays.id))`;

const RESULT = ['digest', 'game', 'seed', 'verified_ticks', 'outcome'] as const;

/** The queries behind the rules in ../ranking. Give it a transaction to make several of them count as one. */
export class Rankings {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** Makes the replay the seed's holder, if the seed is free or `from` holds it. Says whether it did. */
  async claimSeed(claim: SeedRow, from: string | undefined): Promise<boolean> {
    const { game, version, seed, replay } = claim;
    const query =
      from === undefined
        ? this.db
            .insertInto('seeds')
            .values(claim)
            .onConflict((conflict) => conflict.doNothing())
            .returning('replay')
        : this.db
            .updateTable('seeds')
            .set({ replay })
            .where((row) => row.and({ game, version, seed, replay: from }))
            .returning('replay');
    return (await query.execute()).length > 0;
  }

  /** Under any rules version. */
  async isSeedClaimed({ game, seed }: Pick<SeedRow, 'game' | 'seed'>): Promise<boolean> {
    const claims = this.db.selectFrom('seeds').select('replay').where(sql<boolean>`repeated = 0`);
    return (await claims.where((row) => row.and({ game, seed })).execute()).length > 0;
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

  async setReason(id: string, unranked: string | null): Promise<void> {
    await this.db.updateTable('replays').set({ unranked }).where('id', '=', id).execute();
  }

  /** Those of these replays for which `OUTRANKED` holds. */
  async outranked(ids: readonly string[]): Promise<Set<string>> {
    if (ids.length === 0) return new Set();
    const rows = await this.db.selectFrom('replays').select('id').where('id', 'in', ids).where(OUTRANKED).execute();
    return new Set(rows.map(({ id }) => id));
  }

  /** The result of the ranked run with this digest, even if its replay has been deleted since. */
  resultOf(digest: string): Promise<ResultRow | undefined> {
    return this.rankedResults()
      .where('digest', '=', digest)
      .unionAll(this.db.selectFrom('deleted_results').select(RESULT).where('digest', '=', digest))
      .executeTakeFirst();
  }

  /** Keeps the results of the ranked runs among these rows, which have just been deleted. */
  async keepResults(deleted: readonly ReplayRow[]): Promise<void> {
    const results = deleted
      .filter(({ status, unranked, digest }) => status === 'verified' && unranked === null && digest !== null)
      .map(({ digest, game, seed, verified_ticks, outcome }) => ({ digest, game, seed, verified_ticks, outcome }));
    if (results.length === 0) return;
    await this.db
      .insertInto('deleted_results')
      .values(results)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  /** Notes that the replay waits for the run with this digest. */
  async wait(replay: string, ancestor: string): Promise<void> {
    await this.db
      .insertInto('waiting_heirs')
      .values({ replay, ancestor })
      .onConflict((conflict) => conflict.column('replay').doUpdateSet({ ancestor }))
      .execute();
  }

  /**
   * Finds the replays that wait for a run which now has a result: the run with this digest, or any. It takes `reason`
   * off them, makes them pending again, and returns them.
   */
  async release(reason: string, ancestor?: string): Promise<PendingReplay[]> {
    const awaited = sql.ref<string>('waiting_heirs.ancestor');
    let waits = this.db
      .selectFrom('waiting_heirs')
      .select('replay')
      .where(({ or, exists, selectFrom }) =>
        or([
          exists(this.rankedResults().where('digest', '=', awaited)),
          exists(selectFrom('deleted_results').select('digest').where('digest', '=', awaited)),
        ]),
      );
    if (ancestor !== undefined) waits = waits.where('ancestor', '=', ancestor);
    if (!(await waits.limit(1).executeTakeFirst())) return [];
    return this.db.transaction().execute(async (db) => {
      const ended = await db.deleteFrom('waiting_heirs').where('replay', 'in', waits).returning('replay').execute();
      const heirs: PendingReplay[] = [];
      for (const { replay } of ended) {
        const heir = await db
          .updateTable('replays')
          .set({ unranked: null, status: sql`case when status = 'verified' then 'pending' else status end` })
          .where((row) => row.and({ id: replay, unranked: reason }))
          .returning(['id', 'ticks', 'sender'])
          .execute();
        heirs.push(...heir);
      }
      return heirs;
    });
  }

  private rankedResults() {
    return this.db.selectFrom('replays').select(RESULT).where(RANKED);
  }
}
