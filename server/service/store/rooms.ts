import { type Expression, sql } from 'kysely';
import type { GroupCommit } from './group-commit.ts';
import type { Database, RoomRow } from './tables.ts';

/** One run of one server. */
export interface Holder {
  /** Secret, so that servers can prove to each other that they share this store. */
  readonly key: string;
  /** Where the other servers reach it. */
  readonly url: string;
}

export type NewRoom = Omit<RoomRow, 'holder' | 'holder_url' | 'held_until' | 'seats'>;

/** Rooms for online play. One server at a time holds a room, by a lease that it must keep renewing. */
export class Rooms {
  private readonly db: Database;
  private readonly commits: GroupCommit;
  /** Machines' clocks differ, so with PostgreSQL a lease is timed by the database's. */
  private readonly now: () => Expression<number>;

  constructor(db: Database, commits: GroupCommit, isShared: boolean) {
    this.db = db;
    this.commits = commits;
    this.now = isShared
      ? () => sql`cast(extract(epoch from clock_timestamp()) * 1000 as bigint)`
      : () => sql`${Date.now()}`;
  }

  async create(room: NewRoom): Promise<void> {
    await this.db
      .insertInto('rooms')
      .values({ ...room, held_until: this.now() })
      .execute();
  }

  get(id: string): Promise<RoomRow | undefined> {
    return this.db.selectFrom('rooms').selectAll().where('id', '=', id).executeTakeFirst();
  }

  async countMadeBy(sender: string): Promise<number> {
    const { count } = await this.db
      .selectFrom('rooms')
      .select(({ fn }) => fn.countAll<number>().as('count'))
      .where('sender', '=', sender)
      .executeTakeFirstOrThrow();
    return count;
  }

  /** Takes the lease, unless another server's still runs. Gives the room as it is after that. */
  async hold(id: string, { key, url }: Holder, milliseconds: number): Promise<RoomRow | undefined> {
    const taken = await this.db
      .updateTable('rooms')
      .set({ holder: key, holder_url: url, held_until: sql`${this.now()} + ${milliseconds}` })
      .where('id', '=', id)
      .where(sql<boolean>`(holder is null or holder = ${key} or held_until < ${this.now()})`)
      .returningAll()
      .executeTakeFirst();
    return taken ?? this.get(id);
  }

  /** Gives those of the rooms that this holder still has. */
  async renew(ids: readonly string[], { key }: Holder, milliseconds: number): Promise<Set<string>> {
    let rows: { id: string }[] = [];
    await this.commits.write('', async (db) => {
      rows = await db
        .updateTable('rooms')
        .set({ held_until: sql`${this.now()} + ${milliseconds}` })
        .where('holder', '=', key)
        .where('id', 'in', ids)
        .returning('id')
        .execute();
      return true;
    });
    return new Set(rows.map(({ id }) => id));
  }

  async release(id: string, { key }: Holder): Promise<void> {
    await this.commits.write('', async (db) => {
      await db
        .updateTable('rooms')
        .set({ holder: null, holder_url: null, held_until: this.now() })
        .where('id', '=', id)
        .where('holder', '=', key)
        .execute();
      return true;
    });
  }

  /** Deletes the rooms that no server has held for this long. Their replays stay. */
  async expire(milliseconds: number): Promise<void> {
    await this.db.deleteFrom('rooms').where('held_until', '<', sql<number>`${this.now()} - ${milliseconds}`).execute();
  }
}

/** Notes the match that a room begins. False if the room has another holder by now. */
export async function beginMatch(
  db: Database,
  { id, ...match }: Pick<RoomRow, 'id' | 'replay' | 'seed' | 'seats'>,
  { key }: Holder,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('rooms')
    .set(match)
    .where('id', '=', id)
    .where('holder', '=', key)
    .executeTakeFirst();
  return numUpdatedRows > 0n;
}
