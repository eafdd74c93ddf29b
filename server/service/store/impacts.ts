import { sql } from 'kysely';
import type { ImpactClass } from '../../protocol/types.ts';
import { NO_CARTRIDGE } from './cartridges.ts';
import { hasLabel } from './labels.ts';
import { ownedBy, TICKS_OF_REPLAY } from './replays.ts';
import type { Database, ImpactReportRow, ImpactResultRow, WaitingList, WaitingReplay } from './tables.ts';

/** Which of a game's stored replays a report covers. Shipped, running and waiting ones never count. */
export interface Selection {
  /** In milliseconds since 1970. */
  readonly since?: number | undefined;
  readonly version?: number | undefined;
  readonly playedBy?: 'person' | 'script' | 'bot' | undefined;
  /** As in `build=1.4.2`. A replay must have them all. */
  readonly label?: readonly string[] | undefined;
  /** At most this many. */
  readonly sample?: number | undefined;
}

export type ResultColumns = Omit<ImpactResultRow, 'report' | 'replay'>;

/** A group's size, with the result of its shortest replay. */
export interface GroupRow extends Omit<ImpactResultRow, 'report' | 'onset_tick'> {
  readonly count: number;
  readonly ticks: number;
  /** 1 if the viewer may not have this replay's link. */
  readonly hidden: number;
}

const CHANGED = ['state', 'behaviour', 'crash'] as const;

/** A report has one row for each replay from the start, and a result only ever fills an empty row. */
export class Impacts implements WaitingList {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** Stores a report with its choice of replays. */
  create(report: ImpactReportRow, selection: Selection): Promise<void> {
    return this.db.transaction().execute(async (db) => {
      await db.insertInto('impact_reports').values(report).execute();
      await db
        .insertInto('impact_results')
        .columns(['report', 'replay'])
        .expression(this.select(report.game, selection).select([sql.val(report.id).as('report'), 'id']))
        .execute();
    });
  }

  async anyChosen(game: string, selection: Selection): Promise<boolean> {
    return (
      (
        await this.select(game, { ...selection, sample: undefined })
          .select('id')
          .limit(1)
          .execute()
      ).length > 0
    );
  }

  get(id: string): Promise<ImpactReportRow | undefined> {
    return this.db.selectFrom('impact_reports').selectAll().where('id', '=', id).executeTakeFirst();
  }

  /** The latest report that asked the same and still has replays to run. */
  findUnfinished({ cartridge, ignored, selection }: ImpactReportRow): Promise<ImpactReportRow | undefined> {
    return this.db
      .selectFrom('impact_reports')
      .selectAll()
      .where('cartridge', '=', cartridge)
      .where('ignored', '=', ignored)
      .where('selection', '=', selection)
      .where(sql<boolean>`exists (select 1 from impact_results where report = impact_reports.id and class is null)`)
      .orderBy('created_at', 'desc')
      .executeTakeFirst();
  }

  listWaiting(report: string, after: string, limit: number): Promise<WaitingReplay[]> {
    return this.waiting(report)
      .select(['replay', TICKS_OF_REPLAY])
      .where('replay', '>', after)
      .orderBy('replay')
      .limit(limit)
      .execute();
  }

  async isWaiting(report: string, replay: string): Promise<boolean> {
    return (await this.waiting(report).select('replay').where('replay', '=', replay).execute()).length > 0;
  }

  async countWaiting(report: string): Promise<number> {
    return (await this.waiting(report).select(sql<number>`count(*)`.as('count')).executeTakeFirstOrThrow()).count;
  }

  /** The first result stands, so a job that ran twice counts once. */
  async settle(report: string, replay: string, result: ResultColumns): Promise<void> {
    await this.db
      .updateTable('impact_results')
      .set(result)
      .where('report', '=', report)
      .where('replay', '=', replay)
      .where('class', 'is', null)
      .execute();
  }

  /** The class is null for those still waiting. */
  countByClass(report: string): Promise<{ class: ImpactClass | null; count: number; last_onset: number | null }[]> {
    return this.results(report)
      .select(['class', sql<number>`count(*)`.as('count'), sql<number>`max(onset_tick)`.as('last_onset')])
      .groupBy('class')
      .execute();
  }

  countOnsets(
    report: string,
    spanTicks: number,
  ): Promise<{ class: ImpactClass | null; span: number; count: number }[]> {
    return this.results(report)
      .select(['class', sql<number>`onset_tick / ${sql.lit(spanTicks)}`.as('span'), sql<number>`count(*)`.as('count')])
      .where('class', 'in', CHANGED)
      .groupBy(['class', 'span'])
      .execute();
  }

  /** Each group's example is the shortest that this viewer may open, else the shortest of all. */
  async listGroups(report: string, viewer: { seesAll: boolean; owners: readonly string[] }): Promise<GroupRow[]> {
    const hidden = sql`case when ${sql.lit(viewer.seesAll)} or public = 1 or ${ownedBy(viewer.owners)} then 0 else 1 end`;
    const { rows } = await sql<GroupRow>`select * from (
        select class, field, states, tick, change, message, replay, ticks, ${hidden} as hidden,
          count(*) over (partition by class, field, states) as count,
          row_number() over (partition by class, field, states order by ${hidden}, ticks, tick, digest, created_at) as place
        from impact_results join replays on replays.id = replay
        where report = ${report} and class <> 'identical'
      ) as ranked where place = 1`.execute(this.db);
    return rows;
  }

  private select(game: string, { since, version, playedBy, label = [], sample }: Selection) {
    const player = playedBy === 'bot' ? '{"bot":' : `"${playedBy}"`;
    return (
      this.db
        .selectFrom('replays')
        .where('game', '=', game)
        .where('shipped', '=', 0)
        .where('status', '<>', 'recording')
        .where('cartridge', '<>', NO_CARTRIDGE)
        .where(({ and }) => and(label.map(hasLabel)))
        .$if(since !== undefined, (query) => query.where('created_at', '>=', since!))
        .$if(version !== undefined, (query) => query.where('version', '=', version!))
        .$if(playedBy !== undefined, (query) => query.where('header', 'like', `%"playedBy":${player}%`))
        // A digest is as good as a random number, and gives the same sample on every run and on both databases.
        .$if(sample !== undefined, (query) =>
          query.orderBy(sql`coalesce(digest, 'g')`).orderBy('created_at').limit(sample!),
        )
    );
  }

  private results(report: string) {
    return this.db.selectFrom('impact_results').where('report', '=', report);
  }

  private waiting(report: string) {
    return this.results(report).where('class', 'is', null);
  }
}
