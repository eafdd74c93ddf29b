import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RetickError } from '../../../engine/base/index.ts';
import { Pool, StoppedError, type Turn } from '../../pool/pool.ts';
import type { Task } from '../../pool/task.ts';
import { checkSqlTask } from './check-sql.ts';
import { type DeriveInput, deriveTask } from './derive.ts';
import { type Room, stopped } from './duck.ts';
import { parquetTask, prepareTask, type Statement, selectTask, type Table, type Workspace } from './select.ts';

export interface QueryLimits {
  readonly maxSeconds: number;
  /** In megabytes. */
  readonly maxMemory: number;
  readonly maxRows: number;
}

export type Tables = Pick<Workspace, 'setup' | 'files'>;

export const DEFAULT_LIMITS: QueryLimits = { maxSeconds: 30, maxMemory: 1024, maxRows: 1_000_000 };

const MAX_SQL_LENGTH = 100_000;

/** Runs DuckDB in a pool of its own, which keeps a process warm and ends one that passes a limit. */
export class SqlProcess {
  private readonly limits: QueryLimits;
  private readonly pool: Pool;

  constructor(limits: QueryLimits = DEFAULT_LIMITS) {
    this.limits = limits;
    this.pool = new Pool({ purpose: 'sql', threads: 2, readyThreads: 0, memoryMegabytes: limits.maxMemory });
  }

  /** Refuses all but one SELECT, and gives the names of the tables that it reads. */
  async check(sql: string): Promise<string[]> {
    if (sql.length > MAX_SQL_LENGTH)
      throw new RetickError('too_large', `A query may have at most ${MAX_SQL_LENGTH} characters.`);
    if (sql.includes('\0')) throw new RetickError('bad_usage', 'A query cannot hold the character U+0000.');
    return this.run(checkSqlTask, { sql });
  }

  prepare(tables: Tables, sql: string): Promise<void> {
    return this.run(prepareTask, { ...tables, sql, maxRows: 0 });
  }

  select(tables: Tables, statements: readonly Statement[], turn?: Turn): Promise<Table[]> {
    return this.run(selectTask, { ...tables, statements, maxRows: this.limits.maxRows }, turn);
  }

  async parquet(tables: Tables, sql: string): Promise<Uint8Array> {
    // Made here, since a process that passes a limit cannot clear up.
    const folder = await mkdtemp(join(tmpdir(), 'retick-'));
    const file = join(folder, 'answer.parquet');
    try {
      await this.run(parquetTask, { ...tables, sql, file, maxRows: this.limits.maxRows });
      return await readFile(file);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  /** It is not the query's own work, so it has no time limit. */
  derive(input: Omit<DeriveInput, keyof Room>): Promise<string> {
    return this.pool.run(deriveTask, { ...input, memoryMegabytes: this.limits.maxMemory }, { game: 'DuckDB' });
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private run<Input extends Room, Output>(
    task: Task<Input, Output>,
    input: Omit<Input, 'memoryMegabytes'>,
    turn?: Turn,
  ): Promise<Output> {
    const { maxMemory, maxSeconds } = this.limits;
    const options = { ...turn, game: 'DuckDB', timeLimitMilliseconds: 1000 * maxSeconds };
    return this.pool.run(task, { ...input, memoryMegabytes: maxMemory } as never, options).catch((error) => {
      throw error instanceof StoppedError ? stopped(error.reason) : error;
    });
  }
}
