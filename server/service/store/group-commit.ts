import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import type { Database } from './tables.ts';
import { troubleOf } from './trouble.ts';

interface Write {
  readonly key: string;
  run(db: Database): Promise<boolean>;
  resolve(result: boolean): void;
  reject(error: unknown): void;
}

const MAX_WRITES_PER_COMMIT = 500;
const MAX_REST_MILLISECONDS = 25;

/** Lets the writes that arrive together share one transaction, and so one wait for the disk. */
export class GroupCommit {
  private readonly db: Database;
  private readonly waiting: Write[] = [];
  private busy = false;
  private progressedAt: number | undefined;

  constructor(db: Database) {
    this.db = db;
  }

  /** How long the commit that is under way has made no progress. Every other write waits behind it. */
  get stalledMilliseconds(): number {
    return this.progressedAt === undefined ? 0 : performance.now() - this.progressedAt;
  }

  /** Resolves only once the write is durable. `key` names the row that it locks. `run` may be called again after a rollback. */
  write(key: string, run: Write['run']): Promise<boolean> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ key, run, resolve, reject });
      if (!this.busy) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.busy = true;
    await nextTurn();
    while (this.waiting.length > 0) {
      const began = performance.now();
      const writes = this.waiting.splice(0, MAX_WRITES_PER_COMMIT);
      this.progressedAt = began;
      await this.commit(writes);
      this.progressedAt = undefined;
      // SQLite waits for the disk on this thread, and Node accepts one connection a turn. Under load, commits
      // back to back would keep new players out, so each is followed by a rest as long as itself.
      await (writes.length > 1 ? delay(Math.min(MAX_REST_MILLISECONDS, performance.now() - began)) : nextTurn());
    }
    this.busy = false;
  }

  private async commit(writes: Write[]): Promise<void> {
    // Servers that lock rows in the same order cannot deadlock.
    writes.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
    try {
      const results: boolean[] = [];
      await this.db.transaction().execute(async (db) => {
        for (const { run } of writes) {
          results.push(await run(db));
          this.progressedAt = performance.now();
        }
      });
      for (const [index, { resolve }] of writes.entries()) resolve(results[index]!);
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
