import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import type { Database } from './tables.ts';
import { troubleOf } from './trouble.ts';

/** Does many writes of one kind in few statements, and gives the result of each. It may be called again after a rollback. */
export type WriteAll<Item> = (db: Database, items: readonly Item[]) => Promise<readonly boolean[]>;

interface Write {
  readonly key: string;
  readonly item: never;
  readonly writeAll: WriteAll<never>;
  resolve(result: boolean): void;
  reject(error: unknown): void;
}

const MAX_WRITES_PER_COMMIT = 500;
/** With more rows than this being written in a period, commits keep to a beat. */
const CROWD = { rows: 20, milliseconds: 100 };
const BEAT_MILLISECONDS = 15;

/** Lets the writes that arrive together share one transaction, and so one wait for the disk. */
export class GroupCommit {
  private readonly lines: readonly Line[];
  private period = { began: 0, keys: new Set<string>() };
  private crowdedUntil = 0;

  /** A database that takes several writers gets several lines, since each statement waits for a round trip. */
  constructor(db: Database, lineCount = 1) {
    this.lines = Array.from({ length: lineCount }, () => new Line(db, () => performance.now() < this.crowdedUntil));
  }

  /** How long a commit that is under way has made no progress. Other writes wait behind it. */
  get stalledMilliseconds(): number {
    const now = performance.now();
    return now - Math.min(...this.lines.map(({ progressedAt }) => progressedAt ?? now));
  }

  /** Resolves only once the write is durable. `key` names the row that it locks. `run` may be called again after a rollback. */
  write(key: string, run: (db: Database) => Promise<boolean>): Promise<boolean> {
    const others = this.lines.length - 1;
    const line = this.lines[others && 1 + (crc32(key) % others)]!;
    return this.add(line, key, undefined, async (db) => [await run(db)]);
  }

  /** The same, for a write that shares its statements with the others that name `writeAll`. These have the first line. */
  writeAmong<Item>(key: string, item: Item, writeAll: WriteAll<Item>): Promise<boolean> {
    return this.add(this.lines[0]!, key, item, writeAll);
  }

  private add<Item>(line: Line, key: string, item: Item, writeAll: WriteAll<Item>): Promise<boolean> {
    const now = performance.now();
    if (now - this.period.began > CROWD.milliseconds) this.period = { began: now, keys: new Set() };
    if (this.period.keys.add(key).size > CROWD.rows) this.crowdedUntil = now + 2 * CROWD.milliseconds;
    return new Promise((resolve, reject) => line.add({ key, item: item as never, writeAll, resolve, reject }));
  }
}

/** Commits one group of writes after another. */
class Line {
  /** Undefined between two commits. */
  progressedAt: number | undefined;
  private readonly db: Database;
  private readonly isCrowded: () => boolean;
  private readonly waiting: Write[] = [];
  private busy = false;

  constructor(db: Database, isCrowded: () => boolean) {
    this.db = db;
    this.isCrowded = isCrowded;
  }

  add(write: Write): void {
    this.waiting.push(write);
    if (!this.busy) void this.drain();
  }

  private async drain(): Promise<void> {
    this.busy = true;
    await nextTurn();
    while (this.waiting.length > 0) {
      this.progressedAt = performance.now();
      await this.commit(this.waiting.splice(0, MAX_WRITES_PER_COMMIT));
      this.progressedAt = undefined;
      // SQLite waits for the disk on this thread, and Node accepts one connection a turn. Under load, commits
      // back to back would take most of the thread and keep new players out.
      await (this.isCrowded() && this.waiting.length < MAX_WRITES_PER_COMMIT ? delay(BEAT_MILLISECONDS) : nextTurn());
    }
    this.busy = false;
  }

  private async commit(writes: Write[]): Promise<void> {
    // Commits that lock rows in the same order do not deadlock.
    writes.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
    const kinds = new Map<Write['writeAll'], Write[]>();
    for (const write of writes) kinds.get(write.writeAll)?.push(write) ?? kinds.set(write.writeAll, [write]);
    try {
      const results: boolean[] = [];
      await this.db.transaction().execute(async (db) => {
        for (const [writeAll, alike] of kinds) {
          results.push(
            ...(await writeAll(
              db,
              alike.map(({ item }) => item),
            )),
          );
          this.progressedAt = performance.now();
        }
      });
      for (const [index, { resolve }] of [...kinds.values()].flat().entries()) resolve(results[index]!);
    } catch (error) {
      if (writes.length === 1 || troubleOf(error) === 'away') {
        for (const { reject } of writes) reject(error);
        return;
      }
      // The fault may lie with one write, such as a large one on a nearly full disk. Halving finds it in few commits.
      const half = Math.ceil(writes.length / 2);
      await this.commit(writes.slice(0, half));
      await this.commit(writes.slice(half));
    }
  }
}
