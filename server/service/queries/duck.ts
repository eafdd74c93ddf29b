// Opens DuckDB, in a process of the pool. It is an optional peer, so nothing loads it until a question is asked.
import { createRequire } from 'node:module';
import type { DuckDBConnection } from '@duckdb/node-api';
import { messageOf, oneLine, RetickError } from '../../../engine/base/index.ts';

export type DuckDb = typeof import('@duckdb/node-api');

export interface Room {
  readonly memoryMegabytes: number;
  /** All that it may read or write. */
  readonly files?: readonly string[];
}

const MAX_MESSAGE_LENGTH = 600;

function loadDuckDb(): DuckDb {
  try {
    // `import` would first scan its hundred files for their exports, which doubles the time.
    return createRequire(import.meta.url)('@duckdb/node-api');
  } catch (error) {
    const isMissing = messageOf(error).startsWith("Cannot find module '@duckdb/node-api'");
    const cause = isMissing ? 'is not installed' : `cannot be loaded (${oneLine(messageOf(error), 100)})`;
    throw new RetickError(
      'bad_usage',
      `Queries need DuckDB, which ${cause}. Add it with: npm install @duckdb/node-api`,
    );
  }
}

/** Lends an empty database that can reach no other file, no network and no extension, and cannot be unlocked. */
export async function withDuckDb<Result>(
  { memoryMegabytes, files = [] }: Room,
  use: (connection: DuckDBConnection, duckDb: DuckDb) => Promise<Result>,
): Promise<Result> {
  const duckDb = loadDuckDb();
  const instance = await duckDb.DuckDBInstance.create(':memory:', {
    memory_limit: `${memoryMegabytes}MiB`,
    temp_directory: '',
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
    allow_community_extensions: 'false',
  });
  const connection = await instance.connect();
  try {
    await connection.run(`set global TimeZone = 'UTC'; set allowed_paths = [${files.map(sqlText).join()}];
      set enable_external_access = false; set lock_configuration = true`);
    return await use(connection, duckDb);
  } catch (error) {
    if (error instanceof RetickError) throw error;
    const message = messageOf(error);
    if (/Out of Memory Error/.test(message)) throw stopped(`it passed its memory limit of ${memoryMegabytes} MB`);
    // DuckDB ends with the query's line and a mark under it, which make no sense on one line.
    const cause = message.replace(/\n+LINE \d+:.*$/s, '').replace(/^Failed to [\w ]+: /, '');
    throw new RetickError('bad_usage', `The query failed: ${oneLine(cause, MAX_MESSAGE_LENGTH)}`);
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

export function stopped(reason: string): RetickError {
  return new RetickError('too_large', `The query was stopped: ${reason}.`);
}

export function sqlText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

export function sqlName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
