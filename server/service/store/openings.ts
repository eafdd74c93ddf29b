import { sql } from 'kysely';
import type { Database, OpeningRow, ReplayRow } from './tables.ts';

/** When the server got the ticks after this one, up to the next chunk's. */
export interface ChunkArrival {
  readonly afterTick: number;
  readonly arrivedAt: number;
}

const RIVAL = ['id', 'game', 'seed', 'runner', 'header', 'next_chunk', 'created_at'] as const;

export type Rival = Pick<ReplayRow, (typeof RIVAL)[number]>;

/** The queries behind ../ranking/copies.ts. */
export class Openings {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** Whether any other run has this one's seed, or had it. */
  async hasRivals({ id, game, seed }: Rival): Promise<boolean> {
    const { rows } = await sql`select 1 as found where
      exists (select 1 from replays where seed = ${seed} and game = ${game} and id <> ${id})
      or exists (select 1 from openings where seed = ${seed} and game = ${game} and replay <> ${id})`.execute(this.db);
    return rows.length > 0;
  }

  /** The replays of this one's seed that have no opening, or have been played on since. */
  outdated({ game, seed }: Rival): Promise<Rival[]> {
    return this.db
      .selectFrom('replays')
      .select(RIVAL)
      .where('seed', '=', seed)
      .where('game', '=', game)
      .where(sql<boolean>`not exists (select 1 from openings
        where replay = replays.id and chunk_count = replays.next_chunk)`)
      .execute();
  }

  async put(run: Rival, strokes: Uint8Array): Promise<void> {
    const { id: replay, game, seed, runner, next_chunk: chunk_count, created_at } = run;
    await this.db
      .insertInto('openings')
      .values({ replay, game, seed, runner, is_branch: isBranch(run) ? 1 : 0, chunk_count, created_at, strokes })
      .onConflict((conflict) =>
        conflict.column('replay').doUpdateSet({ chunk_count, strokes }).where('openings.chunk_count', '<', chunk_count),
      )
      .execute();
  }

  /** In the order of their ids. A branch holds the past of its player's own run, and of other branches, so those are no rivals. */
  ofRivals(run: Rival, after: string, limit: number): Promise<Pick<OpeningRow, 'replay' | 'created_at' | 'strokes'>[]> {
    return this.db
      .selectFrom('openings')
      .select(['replay', 'created_at', 'strokes'])
      .where((row) => row.and({ game: run.game, seed: run.seed }))
      .where('replay', '>', after)
      .where('replay', '<>', run.id)
      .where(sql<boolean>`(runner <> ${run.runner} ${sql.raw(isBranch(run) ? 'and' : 'or')} is_branch = 0)`)
      .orderBy('replay')
      .limit(limit)
      .execute();
  }

  /** A packed session has one, with the time of its first chunk. */
  async arrivalsOf({ id, created_at }: Rival): Promise<ChunkArrival[]> {
    const chunks = this.db.selectFrom('chunks').select(['from_tick', 'arrived_at']).where('replay', '=', id);
    const rows = await chunks.orderBy('number').execute();
    return rows.map(({ from_tick, arrived_at }) => ({ afterTick: from_tick, arrivedAt: arrived_at ?? created_at }));
  }
}

function isBranch({ header }: Rival): boolean {
  return JSON.parse(header).parent !== undefined;
}
