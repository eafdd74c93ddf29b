import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import type { GroupCommit } from './group-commit.ts';
import { NO_VERDICT } from './replays.ts';
import type { ChunkRow, Database, ReplayRow } from './tables.ts';

/** What a session's row says once one more chunk is in. */
export type Totals = Pick<
  ReplayRow,
  'ticks' | 'finished' | 'size_bytes' | 'input_count' | 'command_count' | 'command_bytes'
>;

/** A file that may lack its middle. */
export interface Excerpt {
  readonly opening: Uint8Array;
  readonly rest: { readonly afterTick: number; readonly bytes: Uint8Array } | undefined;
}

interface Append {
  readonly session: ReplayRow;
  readonly bytes: Uint8Array;
  readonly totals: Totals;
}

const FINGERPRINT_BYTES = 4;

export class Chunks {
  private readonly db: Database;
  private readonly commits: GroupCommit;

  constructor(db: Database, commits: GroupCommit) {
    this.db = db;
    this.commits = commits;
  }

  /** Adds the next chunk durably. False if the session has moved on, or gone, since `session` was read. */
  append(session: ReplayRow, bytes: Uint8Array, totals: Totals): Promise<boolean> {
    return this.commits.writeAmong(session.id, { session, bytes, totals }, appendAll);
  }

  /** Whether these are the bytes that were accepted under this number. */
  async holds(replay: string, number: number, bytes: Uint8Array): Promise<boolean> {
    const rows = await this.of(replay)
      .select(['number', 'bytes', 'fingerprints'])
      .where('number', 'in', [0, number])
      .execute();
    const fingerprints = rows.find((row) => row.fingerprints)?.fingerprints;
    if (!fingerprints) return rows.some((row) => row.number === number && Buffer.compare(row.bytes, bytes) === 0);
    const start = number * FINGERPRINT_BYTES;
    return fingerprintOf(bytes).equals(fingerprints.subarray(start, start + FINGERPRINT_BYTES));
  }

  /** The whole `.retick` file so far, or undefined if there is no such replay. */
  async file(replay: string): Promise<Buffer | undefined> {
    const rows = await this.of(replay).select('bytes').orderBy('number').execute();
    return rows.length > 0 ? joined(rows) : undefined;
  }

  /** The last chunks that this row counts, never the one with the header. */
  last({ id, next_chunk }: ReplayRow, count: number): Promise<Pick<ChunkRow, 'from_tick' | 'bytes'>[]> {
    return this.of(id)
      .select(['from_tick', 'bytes'])
      .where((row) => row.between('number', Math.max(1, next_chunk - count), next_chunk - 1))
      .orderBy('number')
      .execute();
  }

  /** The chunks numbered up to `lastOpening`, and then those from the one that holds `tick`. */
  async excerpt(replay: string, lastOpening: number, tick: number): Promise<Excerpt> {
    const inOrder = this.of(replay).select(['from_tick', 'bytes']).orderBy('number');
    const holder = this.of(replay)
      .select('number')
      .where('from_tick', '<', Math.max(1, tick))
      .orderBy('number', 'desc')
      .limit(1);
    const opening = await inOrder.where('number', '<=', lastOpening).execute();
    const rest = await inOrder.where('number', '>', lastOpening).where('number', '>=', holder).execute();
    return { opening: joined(opening), rest: rest[0] && { afterTick: rest[0].from_tick, bytes: joined(rest) } };
  }

  /** Replaces a sealed session's many short chunks with the same replay as one file. */
  async pack(replay: string, file: Uint8Array): Promise<void> {
    const sent = await this.of(replay).select('bytes').orderBy('number').execute();
    if (sent.length < 2) return;
    const fingerprints = Buffer.concat(sent.map((row) => fingerprintOf(row.bytes)));
    await this.commits.write(replay, async (db) => {
      await db.updateTable('replays').set({ size_bytes: file.length }).where('id', '=', replay).execute();
      await db
        .updateTable('chunks')
        .set({ bytes: file, fingerprints })
        .where('replay', '=', replay)
        .where('number', '=', 0)
        .execute();
      await db.deleteFrom('chunks').where('replay', '=', replay).where('number', '>', 0).execute();
      return true;
    });
  }

  private of(replay: string) {
    return this.db.selectFrom('chunks').where('replay', '=', replay);
  }
}

/** Two statements for all of them, since on PostgreSQL each is a round trip that every other write waits for. */
async function appendAll(db: Database, appends: readonly Append[]): Promise<boolean[]> {
  const now = Date.now();
  // Of two for one session, one finds that it has moved on.
  const single = [...new Map(appends.map((append) => [append.session.id, append])).values()];
  const changes = single.map(
    ({ session, totals }) => sql`(${session.id}, ${session.status}, cast(${session.next_chunk} as integer),
      cast(${totals.ticks} as integer), cast(${totals.finished} as integer), cast(${totals.size_bytes} as integer),
      cast(${totals.input_count} as integer), cast(${totals.command_count} as integer),
      cast(${totals.command_bytes} as integer))`,
  );
  const { rows } = await sql<{ id: string }>`
    with sent (session, was, number, reached, ends, bytes, inputs, commands, size) as (values ${sql.join(changes)})
    update replays set next_chunk = number + 1, ticks = reached, finished = ends, sealed = ends, size_bytes = bytes,
      input_count = inputs, command_count = commands, command_bytes = size, updated_at = ${now}
    from sent where id = session and next_chunk = number and sealed = 0 and status = was returning id`.execute(db);
  const ids = new Set(rows.map(({ id }) => id));
  const added = new Set(single.filter(({ session }) => ids.has(session.id)));
  const chunks = [...added].map(
    ({ session, bytes }) => sql`(${session.id}, ${session.next_chunk}, ${session.ticks}, ${bytes}, ${now})`,
  );
  if (chunks.length > 0)
    await sql`insert into chunks (replay, number, from_tick, bytes, arrived_at) values ${sql.join(chunks)}`.execute(db);
  // Apart, because setting an indexed column costs a write to each index even when the value stays.
  for (const { session, totals } of added) {
    if (!totals.finished && session.status === 'recording') continue;
    await db
      .updateTable('replays')
      .set({ ...NO_VERDICT, status: totals.finished ? 'pending' : 'recording', digest: null })
      .where('id', '=', session.id)
      .execute();
  }
  return appends.map((append) => added.has(append));
}

function joined(rows: readonly Pick<ChunkRow, 'bytes'>[]): Buffer {
  return Buffer.concat(rows.map((row) => row.bytes));
}

function fingerprintOf(bytes: Uint8Array): Buffer {
  return createHash('sha256').update(bytes).digest().subarray(0, FINGERPRINT_BYTES);
}
