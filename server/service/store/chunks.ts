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
    const { id, next_chunk: number, ticks } = session;
    const status = totals.finished ? 'pending' : 'recording';
    // Written out, because building these two costs more than running them.
    return this.commits.write(id, async (db) => {
      const { numAffectedRows } = await sql`update replays
        set ticks = ${totals.ticks}, finished = ${totals.finished}, sealed = ${totals.finished},
          size_bytes = ${totals.size_bytes}, input_count = ${totals.input_count},
          command_count = ${totals.command_count}, command_bytes = ${totals.command_bytes},
          next_chunk = next_chunk + 1, updated_at = ${Date.now()}
        where id = ${id} and next_chunk = ${number} and sealed = 0 and status = ${session.status}`.execute(db);
      if (!numAffectedRows) return false;
      await sql`insert into chunks (replay, number, from_tick, bytes, arrived_at)
        values (${id}, ${number}, ${ticks}, ${bytes}, ${Date.now()})`.execute(db);
      // Apart, because setting an indexed column costs a write to each index even when the value stays.
      if (status !== 'recording' || session.status !== 'recording') {
        await db
          .updateTable('replays')
          .set({ ...NO_VERDICT, status, digest: null })
          .where('id', '=', id)
          .execute();
      }
      return true;
    });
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
    return rows.length > 0 ? Buffer.concat(rows.map((row) => row.bytes)) : undefined;
  }

  /** The chunks numbered from `first` on, never the one with the header. */
  from(replay: string, first: number): Promise<Pick<ChunkRow, 'from_tick' | 'bytes'>[]> {
    return this.of(replay)
      .select(['from_tick', 'bytes'])
      .where('number', '>=', Math.max(1, first))
      .orderBy('number')
      .execute();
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

function fingerprintOf(bytes: Uint8Array): Buffer {
  return createHash('sha256').update(bytes).digest().subarray(0, FINGERPRINT_BYTES);
}
