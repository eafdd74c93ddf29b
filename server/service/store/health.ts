import { randomBytes } from 'node:crypto';
import type { GroupCommit } from './group-commit.ts';
import type { Database } from './tables.ts';
import { type Trouble, troubleOf } from './trouble.ts';

const MAX_ANSWER_MILLISECONDS = 3000;
/** More than an ordinary commit writes, so that the last free bytes of a failing disk do not pass for health. */
const CHECK_BYTES = 256 * 1024;

/** Knows whether the store can take a recording now. */
export class Health {
  private hasFailedToWrite = false;
  private checking: Promise<Trouble | undefined> | undefined;

  /** Call it with the error of every query that fails. */
  note(error: unknown): void {
    const trouble = troubleOf(error);
    if (trouble === 'full' || trouble === 'unwritable') this.hasFailedToWrite = true;
  }

  /** What is wrong, if anything. It answers within a few seconds, whatever the database does. */
  check(db: Database, commits: GroupCommit): Promise<Trouble | undefined> {
    if (commits.stalledMilliseconds > MAX_ANSWER_MILLISECONDS) return Promise.resolve('away');
    // Callers share one check, so that asking often costs no more.
    this.checking ??= new Promise<Trouble | undefined>((resolve) => {
      const timer = setTimeout(resolve, MAX_ANSWER_MILLISECONDS, 'away');
      this.probe(db)
        .then(
          () => resolve(undefined),
          (error) => resolve(troubleOf(error) ?? 'away'),
        )
        .finally(() => clearTimeout(timer));
    }).finally(() => (this.checking = undefined));
    return this.checking;
  }

  private async probe(db: Database): Promise<void> {
    await db.selectFrom('replays').select('id').where('id', '=', '').execute();
    if (!this.hasFailedToWrite) return;
    await db
      .insertInto('write_checks')
      .values({ bytes: randomBytes(CHECK_BYTES) })
      .execute();
    await db.deleteFrom('write_checks').execute();
    this.hasFailedToWrite = false;
  }
}
