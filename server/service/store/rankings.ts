import { sql } from 'kysely';
import type { PendingReplay } from './replays.ts';
import type { Database, ReplayRow, ResultRow, SeedRow } from './tables.ts';

/** Spelt as in the indexes' own conditions, which is how SQLite knows that it may use them. */
export const RANKED = sql<boolean>`status = 'verified' and unranked is null`;

/** A ranked, public replay of the same seed and player has a higher score, or the same score and more ticks. */
export const OUTRANKED = sql<boolean>`exists (select 1 from replays as other
  where public = 1 and ${RANKED} and seed = replays.seed and game = replays.game and version = replays.version
    and runner = replays.runner and mode = replays.mode and players + 0 = replays.players
    and (score + 0, verified_ticks, id) > (replays.score, replays.verified_ticks, replays.id))`;

const RESULT = ['digest', 'game', 'seed', 'verified_ticks', 'outcome', 'runner'] as const;

/** The queries behind the rules in ../ranking. Give it a transaction to make several of them count as one. */
export class Rankings {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** Makes the replay its player's run of the seed, unless they have one. On a daily seed it replaces that. */
  async claimSeed(claim: Omit<SeedRow, 'is_first'>, { isDaily }: { isDaily: boolean }): Promise<boolean> {
    const { game, seed, runner } = claim;
    if (isDaily)
      await this.db
        .deleteFrom('seeds')
        .where((row) => row.and({ game, seed, runner }))
        .execute();
    const isTaken = sql`exists (select 1 from seeds where game = ${game} and seed = ${seed})`;
    const added = await this.db
      .insertInto('seeds')
      .values({ ...claim, is_first: isDaily ? 0 : sql`case when ${isTaken} then 0 else 1 end` })
      .onConflict((conflict) => conflict.doNothing())
      .returning('replay')
      .execute();
    return added.length > 0;
  }

  /** Hands a run's claim on to the replay that resumes it. False if another replay has resumed it first. */
  async passSeed({ id, game, seed, runner, day }: ReplayRow, replay: string): Promise<boolean> {
    const passed = await this.db
      .updateTable('seeds')
      .set({ replay })
      .where((row) => row.and({ game, seed, replay: id }))
      .returning('replay')
      .execute();
    if (passed.length === 0) return false;
    await this.db.updateTable('replays').set({ runner, day }).where('id', '=', replay).execute();
    return true;
  }

  /** Under any rules version. */
  async hasPlayedSeed({ game, seed }: Pick<SeedRow, 'game' | 'seed'>, runner: string): Promise<boolean> {
    const claims = this.db.selectFrom('seeds').select('replay');
    return (await claims.where((row) => row.and({ game, seed, runner })).execute()).length > 0;
  }

  /** Whether someone else's run was the seed's first, and is gone without leaving its opening. */
  async isSeedClosed({ game, seed, runner }: Pick<SeedRow, 'game' | 'seed' | 'runner'>): Promise<boolean> {
    const gone = await this.db
      .selectFrom('seeds')
      .select('replay')
      .where((row) => row.and({ game, seed, is_first: 1 }))
      .where('runner', '<>', runner)
      .where(sql<boolean>`not exists (select 1 from replays where id = seeds.replay)
        and not exists (select 1 from openings where replay = seeds.replay)`)
      .execute();
    return gone.length > 0;
  }

  /** The latest replay of these owners' run of a seed. A site may resume what it recorded, even once it is claimed. */
  holderOfSeed(
    { game, version, seed }: Pick<SeedRow, 'game' | 'version' | 'seed'>,
    owners: readonly string[],
  ): Promise<ReplayRow | undefined> {
    return this.db
      .selectFrom('seeds')
      .innerJoin('replays', 'replays.id', 'seeds.replay')
      .selectAll('replays')
      .where('seeds.game', '=', game)
      .where('seeds.version', '=', version)
      .where('seeds.seed', '=', seed)
      .where((row) => row.or([row('owner', 'in', owners), row('recorder', 'in', owners)]))
      .orderBy('replays.created_at', 'desc')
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
      .map(({ digest, game, seed, verified_ticks, outcome, runner }) => ({
        digest,
        game,
        seed,
        verified_ticks,
        outcome,
        runner,
      }));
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
   * Finds the replays that wait for a run which now has a result: the run with this digest, or any. It takes `reasons`
   * off them, makes them pending again, and returns them.
   */
  async release(reasons: readonly string[], ancestor?: string): Promise<PendingReplay[]> {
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
          .where('id', '=', replay)
          .where('unranked', 'in', reasons)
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
