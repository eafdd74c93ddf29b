import { type Expression, sql } from 'kysely';
import { type CartridgeName, NO_CARTRIDGE } from './cartridges.ts';
import type { GroupCommit } from './group-commit.ts';
import { matchesOf } from './matches.ts';
import { Rankings } from './rankings.ts';
import type { Database, ReplayRow } from './tables.ts';

/** What verification writes. */
export type VerdictColumns = Pick<ReplayRow, 'verified_ticks' | 'score' | 'outcome' | 'desync' | 'problem'>;

export const NO_VERDICT: VerdictColumns = { verified_ticks: 0, score: 0, outcome: null, desync: null, problem: null };

/** The `problem` of a pending replay that waits for a browser. The store holds these very words. */
export const UNCHECKED =
  'It is unchecked: this server has no Chromium to play it in. It will be checked once there is one.';

/** Spelt as in the index's own condition, which is how SQLite knows that it may use it. */
export const UNVERIFIED = sql<boolean>`status <> 'verified'`;

/** A pending replay that waits for its cartridge is no work for anyone yet. */
const CAN_PROCEED = sql<boolean>`(status = 'recording' or cartridge <> ${NO_CARTRIDGE})`;

/** For a table with the column `replay`. */
export const TICKS_OF_REPLAY = sql<number>`(select ticks from replays where id = replay)`.as('ticks');

/** A condition on `replays`: it is in these owners' libraries. */
export function ownedBy(owners: readonly string[]): Expression<boolean> {
  return sql<boolean>`(owner in (${sql.join(['', ...owners])}) or replays.id in (${matchesOf(owners)}))`;
}

export type Settlement = VerdictColumns &
  Pick<ReplayRow, 'status' | 'digest'> &
  Partial<Pick<ReplayRow, 'players' | 'mode'>>;

/** More writes for the same transaction. */
export type Alongside = (db: Database) => Promise<void>;

export type PendingReplay = Pick<ReplayRow, 'id' | 'ticks' | 'sender'>;

export interface Deletion {
  /** Whether a ranked run's result stays, for its heirs. */
  readonly keepResult: boolean;
}

/** Deletes for good, and gives the size of each. */
export function deleteReplays(
  db: Database,
  which: Expression<boolean>,
  { keepResult }: Deletion,
): Promise<Pick<ReplayRow, 'size_bytes'>[]> {
  return db.transaction().execute(async (db) => {
    const gone = await db.deleteFrom('replays').where(which).returningAll().execute();
    if (keepResult) await new Rankings(db).keepResults(gone);
    const ids = gone.map(({ id }) => ({ id }));
    if (ids.length > 0)
      await db
        .insertInto('deleted')
        .values(ids)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    return gone;
  });
}

export class Replays {
  private readonly db: Database;
  private readonly commits: GroupCommit;

  constructor(db: Database, commits: GroupCommit) {
    this.db = db;
    this.commits = commits;
  }

  async get(id: string): Promise<ReplayRow | undefined> {
    return (await sql<ReplayRow>`select * from replays where id = ${id}`.execute(this.db)).rows[0];
  }

  /** How far each of these has come. A deleted one is left out. */
  extentsOf(ids: readonly string[]): Promise<Pick<ReplayRow, 'id' | 'ticks' | 'sealed'>[]> {
    return this.db.selectFrom('replays').select(['id', 'ticks', 'sealed']).where('id', 'in', ids).execute();
  }

  async wasDeleted(id: string): Promise<boolean> {
    return (await this.db.selectFrom('deleted').select('id').where('id', '=', id).execute()).length > 0;
  }

  /** Stores a replay with its first chunk, durably. False if the id is taken. */
  create(row: ReplayRow, bytes: Uint8Array, alongside: Alongside): Promise<boolean> {
    const { id } = row;
    return this.commits.write(id, async (db) => {
      const added = await db
        .insertInto('replays')
        .values(row)
        .onConflict((conflict) => conflict.doNothing())
        .returning('id')
        .execute();
      if (added.length === 0) return false;
      await db.insertInto('chunks').values({ replay: id, number: 0, from_tick: 0, bytes }).execute();
      await alongside(db);
      return true;
    });
  }

  edit(id: string, changes: Partial<Pick<ReplayRow, 'title' | 'name' | 'public'>>): Promise<ReplayRow | undefined> {
    if (Object.keys(changes).length === 0) return this.get(id);
    return this.db.updateTable('replays').set(changes).where('id', '=', id).returningAll().executeTakeFirst();
  }

  async delete(id: string, deletion: Deletion): Promise<void> {
    await deleteReplays(this.db, sql<boolean>`id = ${id}`, deletion);
  }

  /** Takes no more chunks, and awaits verification. */
  async seal(id: string, notice: string): Promise<void> {
    await this.db
      .updateTable('replays')
      .set({ sealed: 1, notice, status: 'pending', updated_at: Date.now() })
      .where('id', '=', id)
      .where('sealed', '=', 0)
      .execute();
  }

  /** Counts only if the replay is still as `verified` saw it, so a job that ran twice or too late changes nothing. */
  settle(verified: ReplayRow, verdict: Settlement, alongside?: Alongside): Promise<boolean> {
    return this.commits.write(verified.id, async (db) => {
      const { numUpdatedRows } = await db
        .updateTable('replays')
        .set(verdict)
        .where('id', '=', verified.id)
        .where('status', '=', 'pending')
        .where('next_chunk', '=', verified.next_chunk)
        .where('cartridge', '=', verified.cartridge)
        .executeTakeFirst();
      if (numUpdatedRows === 0n) return false;
      await alongside?.(db);
      return true;
    });
  }

  /** Says of a pending replay that it waits for a browser, or no longer does. */
  async setUnchecked(id: string, isUnchecked: boolean): Promise<void> {
    const problem = isUnchecked ? UNCHECKED : null;
    await this.db
      .updateTable('replays')
      .set({ problem })
      .where('id', '=', id)
      .where('status', '=', 'pending')
      .execute();
  }

  async touch(id: string): Promise<void> {
    await this.db.updateTable('replays').set({ updated_at: Date.now() }).where('id', '=', id).execute();
  }

  /** Makes pending, and returns, the replays in this status that nothing has touched since `time`, but for the unchecked. */
  wake(status: 'recording' | 'pending', time: number): Promise<PendingReplay[]> {
    return this.db
      .updateTable('replays')
      .set({ status: 'pending', updated_at: Date.now() })
      .where(UNVERIFIED)
      .where('status', '=', status)
      .where(CAN_PROCEED)
      .where('updated_at', '<=', time)
      .where(sql<boolean>`coalesce(problem, '') <> ${UNCHECKED}`)
      .returning(['id', 'ticks', 'sender'])
      .execute();
  }

  /** The same for one session, at once. */
  pause(id: string): Promise<PendingReplay | undefined> {
    return this.db
      .updateTable('replays')
      .set({ status: 'pending', updated_at: Date.now() })
      .where('id', '=', id)
      .where('status', '=', 'recording')
      .returning(['id', 'ticks', 'sender'])
      .executeTakeFirst();
  }

  /** The same for other sites' sessions. Each tick adds a millisecond, so a long one is not verified at every pause. */
  wakeSiteSessions(time: number): Promise<PendingReplay[]> {
    return this.db
      .updateTable('replays')
      .set({ status: 'pending', updated_at: Date.now() })
      .where(UNVERIFIED)
      .where('status', '=', 'recording')
      .where('site', 'is not', null)
      .where(sql`updated_at + ticks`, '<=', time)
      .returning(['id', 'ticks', 'sender'])
      .execute();
  }

  /** The replays that name this cartridge, and do not run on it yet. */
  awaiting({ hash, game, version }: CartridgeName): Promise<PendingReplay[]> {
    return this.db
      .selectFrom('replays')
      .select(['id', 'ticks', 'sender'])
      .where('missing_cartridge', '=', hash)
      .where(sql`game || ''`, '=', game)
      .where('version', '=', version)
      .execute();
  }

  /** Gives a replay to a new owner, and uses its claim up. Undefined if that is not its claim. */
  handOver(id: string, claim: string, owner: string): Promise<ReplayRow | undefined> {
    return this.db
      .updateTable('replays')
      .set((row) => ({ recorder: row.ref('owner'), owner, claim: null }))
      .where('id', '=', id)
      .where('claim', '=', claim)
      .returningAll()
      .executeTakeFirst();
  }

  /** The pending replays that wait for a browser. */
  listUnchecked(limit: number): Promise<PendingReplay[]> {
    return this.db
      .selectFrom('replays')
      .select(['id', 'ticks', 'sender'])
      .where(UNVERIFIED)
      .where('status', '=', 'pending')
      .where('problem', '=', UNCHECKED)
      .limit(limit)
      .execute();
  }

  /** The first replay with this digest that is public, shipped or one of these owners'. */
  async visibleWithDigest(digest: string, owners: readonly string[]): Promise<string | undefined> {
    const row = await this.db
      .selectFrom('replays')
      .select('id')
      .where('digest', '=', digest)
      .where(sql<boolean>`(public + shipped > 0 or ${ownedBy(owners)})`)
      .orderBy(sql`created_at + 0`)
      .executeTakeFirst();
    return row?.id;
  }

  async count(status: 'recording' | 'pending'): Promise<number> {
    const { count } = await this.db
      .selectFrom('replays')
      .select(({ fn }) => fn.countAll<number>().as('count'))
      .where(UNVERIFIED)
      .where('status', '=', status)
      .where(CAN_PROCEED)
      .executeTakeFirstOrThrow();
    return count;
  }
}
