import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import type { GroupCommit } from './group-commit.ts';
import type { Database, ReplayRow } from './tables.ts';

/** `bytes` is its text, with gzip. */
export interface StoredKeyframe {
  readonly tick: number;
  readonly bytes: Uint8Array;
}

/** What one play of a replay made. */
export interface NewKeyframes {
  readonly keyframes: readonly StoredKeyframe[];
  /** No later one can be made, as after a desync. */
  readonly isDeadEnd: boolean;
}

type Run = Pick<ReplayRow, 'id' | 'cartridge'>;

export const MAX_STORED_KEYFRAME_BYTES: number = 256 * 1024 * 1024;

/** Raise it when a keyframe's text changes. The stored ones then count as damaged, and are made again. */
const FORMAT = 1;
/** What a keyframe takes besides its bytes. */
const ROW_BYTES = 200;
const ROWS_AN_INSERT = 100;
const DEAD_END: StoredKeyframe = { tick: -1, bytes: new Uint8Array() };
/** Every write locks the one row that counts the bytes. This key sorts after any replay's, so that lock is taken last. */
const COMMIT_KEY = '~';

/** A cache of the keyframes that verification makes. When it is full, those that were written first go. */
export class Keyframes {
  private readonly db: Database;
  private readonly commits: GroupCommit;

  constructor(db: Database, commits: GroupCommit) {
    this.db = db;
    this.commits = commits;
  }

  /** The last one up to a tick. If that is damaged, or of another cartridge, all of the replay's are dropped. It never fails. */
  async latest(run: Run, untilTick: number): Promise<StoredKeyframe | undefined> {
    const found = await this.find(run, 0, untilTick).catch(() => undefined);
    if (!found || found.checksum === checksumOf(run, found)) return found;
    await this.db
      .deleteFrom('keyframes')
      .where('replay', '=', run.id)
      .execute()
      .catch(() => {});
    return undefined;
  }

  /** How far a verification could skip, as a guess that reads no keyframe. */
  async lastTick(replay: string): Promise<number> {
    const { tick } = await this.of(replay).select(sql<number | null>`max(tick)`.as('tick')).executeTakeFirstOrThrow();
    return tick ?? 0;
  }

  async isDeadEnd(run: Run): Promise<boolean> {
    return (await this.find(run, DEAD_END.tick, DEAD_END.tick))?.checksum === checksumOf(run, DEAD_END);
  }

  /** Throws if the replay has gone. */
  async put(run: Run, { keyframes, isDeadEnd }: NewKeyframes, maxBytes = MAX_STORED_KEYFRAME_BYTES): Promise<void> {
    let size = 0;
    const rows = [...keyframes, ...(isDeadEnd ? [DEAD_END] : [])].map((keyframe) => {
      const row = { ...keyframe, replay: run.id, place: size, checksum: checksumOf(run, keyframe) };
      size += keyframe.bytes.length + ROW_BYTES;
      return row;
    });
    if (rows.length === 0) return;
    await this.commits.write(COMMIT_KEY, async (db) => {
      const { bytes: written } = await db
        .insertInto('keyframes_written')
        .values({ id: 1, bytes: size })
        .onConflict((conflict) => conflict.column('id').doUpdateSet({ bytes: sql`keyframes_written.bytes + ${size}` }))
        .returning('bytes')
        .executeTakeFirstOrThrow();
      for (let first = 0; first < rows.length; first += ROWS_AN_INSERT) {
        const some = rows.slice(first, first + ROWS_AN_INSERT);
        await db
          .insertInto('keyframes')
          .values(some.map((row) => ({ ...row, place: written - size + row.place })))
          .onConflict((conflict) =>
            conflict.columns(['replay', 'tick']).doUpdateSet(({ ref }) => ({
              place: ref('excluded.place'),
              checksum: ref('excluded.checksum'),
              bytes: ref('excluded.bytes'),
            })),
          )
          .execute();
      }
      await db
        .deleteFrom('keyframes')
        .where('place', '<', written - maxBytes)
        .execute();
      return true;
    });
  }

  private find({ id }: Run, fromTick: number, untilTick: number) {
    return this.of(id)
      .select(['tick', 'checksum', 'bytes'])
      .where((row) => row.between('tick', fromTick, untilTick))
      .orderBy('tick', 'desc')
      .limit(1)
      .executeTakeFirst();
  }

  private of(replay: string) {
    return this.db.selectFrom('keyframes').where('replay', '=', replay);
  }
}

/** A checkpoint does not cover all of a state, so it could miss damage. */
function checksumOf({ id, cartridge }: Run, { tick, bytes }: StoredKeyframe): string {
  return createHash('sha256').update(`${FORMAT} ${id} ${cartridge} ${tick} `).update(bytes).digest('base64url');
}
