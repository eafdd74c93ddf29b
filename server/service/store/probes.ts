import { sql } from 'kysely';
import type { Labels } from '../../protocol/labels.ts';
import type { GroupCommit } from './group-commit.ts';
import { labelsOf } from './labels.ts';
import { ownedBy, TICKS_OF_REPLAY } from './replays.ts';
import type { Database, ProbeResultRow, ProbeRow, ReplayRow, WaitingList, WaitingReplay } from './tables.ts';

/** The replays that a question covers: those that this caller could list. Shipped replays never count. */
export interface Audience {
  readonly seesAll: boolean;
  readonly owners: readonly string[];
  /** By default, every game. */
  readonly game?: string | undefined;
}

export type ProbeResult = Omit<ProbeResultRow, 'probe' | 'replay' | 'waiting'>;

/** A result without its rows. */
export interface ResultSummary extends Omit<ProbeResultRow, 'probe' | 'content'> {
  readonly status: ReplayRow['status'];
}

const COVERED_COLUMNS = [
  'id',
  'game',
  'version',
  'seed',
  'cartridge',
  'next_chunk',
  'header',
  'title',
  'public',
  'status',
  'ticks',
  'verified_ticks',
  'finished',
  'outcome',
  'created_at',
] as const;

export type CoveredReplay = Pick<ReplayRow, (typeof COVERED_COLUMNS)[number]> & { readonly labels: Labels };

/** For each game and kind. A visitor's positions so cannot push out the operator's probes. */
export const MAX_KEPT_PROBES = 16;

const IDS_A_STATEMENT = 500;
/** Each note of a use is a write, which a page that asks many times must not pay for. */
const USE_NOTED_MILLISECONDS = 60_000;

/** A result holds for as long as its replay has this stamp. */
export function stampOf({ cartridge, next_chunk }: Pick<ReplayRow, 'cartridge' | 'next_chunk'>): string {
  return `${cartridge.slice(0, 16)} ${next_chunk}`;
}

/** The stamp of a run that was skipped for what a machine lacked. No replay has it, so each question tries again. */
export const TRY_AGAIN = 'try again';

/** The cache of what probes found. It has a row for each replay that was asked about, which goes with that replay. */
export class Probes implements WaitingList {
  private readonly db: Database;
  private readonly commits: GroupCommit;

  constructor(db: Database, commits: GroupCommit) {
    this.db = db;
    this.commits = commits;
  }

  async listCovered({ seesAll, owners, game }: Audience): Promise<CoveredReplay[]> {
    const rows = await this.db
      .selectFrom('replays')
      .select(COVERED_COLUMNS)
      .where('shipped', '=', 0)
      .$if(!seesAll, (query) => query.where(sql<boolean>`(public = 1 or ${ownedBy(owners)})`))
      .$if(game !== undefined, (query) => query.where('game', '=', game!))
      .orderBy('created_at')
      .orderBy('id')
      .execute();
    const labels = new Map<string, Labels>();
    for (const ids of inPages(rows.map(({ id }) => id)))
      for (const [id, found] of await labelsOf(this.db, ids)) labels.set(id, found);
    return rows.map((row) => ({ ...row, labels: labels.get(row.id) ?? {} }));
  }

  get(id: string): Promise<ProbeRow | undefined> {
    return this.db.selectFrom('probes').selectAll().where('id', '=', id).executeTakeFirst();
  }

  async listIds(): Promise<string[]> {
    return (await this.db.selectFrom('probes').select('id').execute()).map(({ id }) => id);
  }

  /** Keeps a probe, or notes that it was used again. A new one pushes out the one that was used longest ago. */
  async use(probe: Omit<ProbeRow, 'used_at' | 'failure'>): Promise<void> {
    const known = await this.get(probe.id);
    const use = { used_at: Date.now(), failure: null };
    if (known?.failure === null && use.used_at - known.used_at < USE_NOTED_MILLISECONDS) return;
    await this.db
      .insertInto('probes')
      .values({ ...probe, ...use })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(use))
      .execute();
    if (known) return;
    const rivals = sql<boolean>`game = ${probe.game} and kind = ${probe.kind} and id <> ${probe.id}`;
    const kept = this.db
      .selectFrom('probes')
      .select('id')
      .where(rivals)
      .orderBy('used_at', 'desc')
      .limit(MAX_KEPT_PROBES - 1);
    await this.db.deleteFrom('probes').where(rivals).where('id', 'not in', kept).execute();
  }

  /** Puts replays on the waiting list. One that has a result keeps it until the new one comes. */
  async request(probe: string, replays: readonly string[]): Promise<void> {
    for (const ids of inPages(replays)) {
      const rows = this.db
        .selectFrom('replays')
        .select([sql.val(probe).as('probe'), 'id', sql.lit(1).as('waiting')])
        .where('id', 'in', ids)
        // Askers that lock rows in the same order cannot deadlock.
        .orderBy('id');
      await this.db
        .insertInto('probe_results')
        .columns(['probe', 'replay', 'waiting'])
        .expression(rows)
        .onConflict((conflict) => conflict.columns(['probe', 'replay']).doUpdateSet({ waiting: 1 }))
        .execute();
    }
  }

  /** Stores what one play found, by probe. A result only ever fills a waiting row, so a job that ran twice counts once. */
  async settle(replay: string, results: ReadonlyMap<string, ProbeResult>): Promise<void> {
    await this.commits.write(replay, async (db) => {
      for (const [probe, result] of results) {
        await db
          .updateTable('probe_results')
          .set({ ...result, waiting: 0 })
          .where(sql<boolean>`probe = ${probe} and replay = ${replay} and waiting = 1`)
          .execute();
      }
      return true;
    });
  }

  /** Empties the waiting list, which stops the probe's jobs on every machine. */
  async giveUp(probe: string, failure: string): Promise<void> {
    await this.db.updateTable('probes').set({ failure }).where('id', '=', probe).execute();
    await this.db.deleteFrom('probe_results').where('probe', '=', probe).where(sql<boolean>`waiting = 1`).execute();
  }

  listResults(probe: string): Promise<ResultSummary[]> {
    return this.results(probe)
      .innerJoin('replays', 'replays.id', 'replay')
      .select([
        'replay',
        'waiting',
        'stamp',
        'played_ticks',
        'remark',
        'probe_results.size_bytes',
        'column_types',
        'status',
      ])
      .orderBy('created_at')
      .orderBy('replay')
      .execute();
  }

  /** In the order of `replays`, without those that have no rows any more. */
  async readRows(probe: string, replays: readonly string[]): Promise<ProbeResultRow[]> {
    const found = new Map<string, ProbeResultRow>();
    for (const ids of inPages(replays)) {
      const rows = await this.results(probe).selectAll().where('replay', 'in', ids).execute();
      for (const row of rows) if (row.content) found.set(row.replay, row);
    }
    return replays.flatMap((replay) => found.get(replay) ?? []);
  }

  listWaiting(probe: string, after: string, limit: number): Promise<WaitingReplay[]> {
    return this.waiting(probe)
      .select(['replay', TICKS_OF_REPLAY])
      .where('replay', '>', after)
      .orderBy('replay')
      .limit(limit)
      .execute();
  }

  async isWaiting(probe: string, replay: string): Promise<boolean> {
    return (await this.waiting(probe).select('replay').where('replay', '=', replay).execute()).length > 0;
  }

  async countWaiting(probe: string): Promise<number> {
    return (await this.waiting(probe).select(sql<number>`count(*)`.as('count')).executeTakeFirstOrThrow()).count;
  }

  private results(probe: string) {
    return this.db.selectFrom('probe_results').where('probe', '=', probe);
  }

  private waiting(probe: string) {
    return this.results(probe).where(sql<boolean>`waiting = 1`);
  }
}

function inPages(ids: readonly string[]): string[][] {
  return Array.from({ length: Math.ceil(ids.length / IDS_A_STATEMENT) }, (_, page) =>
    ids.slice(page * IDS_A_STATEMENT, (page + 1) * IDS_A_STATEMENT),
  );
}
