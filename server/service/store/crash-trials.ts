import { sql } from 'kysely';
import { TICKS_OF_REPLAY } from './replays.ts';
import type { CrashResultRow, CrashTrialRow, Database, WaitingList, WaitingReplay } from './tables.ts';

export type TrialResult = Pick<CrashResultRow, 'result' | 'reason'>;

/** A trial has one row for each crash of its game, and a result only ever fills an empty row. */
export class CrashTrials implements WaitingList {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** An interrupted trial of the same code keeps its results. One that was finished starts afresh. */
  async open(trial: CrashTrialRow, game: string): Promise<void> {
    const isInterrupted = (await this.countWaiting(trial.id)) > 0;
    await this.db.transaction().execute(async (db) => {
      if (!isInterrupted) await db.deleteFrom('crash_trials').where('id', '=', trial.id).execute();
      await db
        .insertInto('crash_trials')
        .values(trial)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      const crashes = db.selectFrom('crashes').where('game', '=', game);
      await db
        .insertInto('crash_results')
        .columns(['trial', 'replay', 'crash_group'])
        .expression(crashes.select([sql.val(trial.id).as('trial'), 'replay', 'crash_group']))
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    });
  }

  get(id: string): Promise<CrashTrialRow | undefined> {
    return this.db.selectFrom('crash_trials').selectAll().where('id', '=', id).executeTakeFirst();
  }

  listWaiting(trial: string, after: string, limit: number): Promise<WaitingReplay[]> {
    return this.waiting(trial)
      .select(['replay', TICKS_OF_REPLAY])
      .distinct()
      .where('replay', '>', after)
      .orderBy('replay')
      .limit(limit)
      .execute();
  }

  async isWaiting(trial: string, replay: string): Promise<boolean> {
    return (await this.waiting(trial).select('replay').where('replay', '=', replay).execute()).length > 0;
  }

  async countWaiting(trial: string): Promise<number> {
    const counted = this.waiting(trial).select(sql<number>`count(distinct replay)`.as('count'));
    return (await counted.executeTakeFirstOrThrow()).count;
  }

  /** By group. A crash that the replay no longer has is dropped. */
  settle(trial: string, replay: string, results: ReadonlyMap<string, TrialResult>): Promise<void> {
    return this.db.transaction().execute(async (db) => {
      const isEmpty = sql<boolean>`trial = ${trial} and replay = ${replay} and result is null`;
      for (const [group, result] of results)
        await db.updateTable('crash_results').set(result).where(isEmpty).where('crash_group', '=', group).execute();
      await db.deleteFrom('crash_results').where(isEmpty).execute();
    });
  }

  countResults(trial: string): Promise<(TrialResult & { crash_group: string; count: number })[]> {
    return this.db
      .selectFrom('crash_results')
      .select([
        'crash_group',
        'result',
        sql<string | null>`min(reason)`.as('reason'),
        sql<number>`count(*)`.as('count'),
      ])
      .where('trial', '=', trial)
      .groupBy(['crash_group', 'result'])
      .execute();
  }

  private waiting(trial: string) {
    return this.db.selectFrom('crash_results').where('trial', '=', trial).where('result', 'is', null);
  }
}
