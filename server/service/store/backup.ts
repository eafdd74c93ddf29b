import { existsSync } from 'node:fs';
import { chmod, copyFile, mkdir, mkdtemp, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { messageOf, RetickError } from '../../../engine/base/index.ts';
import { openFile } from './binding.ts';
import { troubleOf } from './trouble.ts';

export const MAX_BUSY_MILLISECONDS = 10_000;

/** Copies a SQLite file, in use or not, and holds up no writer. The copy gets its name only once it is whole. */
export async function snapshot(file: string, copy: string): Promise<void> {
  let scratch: string | undefined;
  try {
    await mkdir(dirname(copy), { recursive: true, mode: 0o700 });
    scratch = await mkdtemp(`${copy}.partial-`);
    const partial = join(scratch, 'copy');
    const source = await openToRead(file, scratch);
    try {
      source.prepare('vacuum into ?').run(partial);
    } finally {
      source.close();
    }
    const written = await open(partial, 'r+');
    await written.sync().finally(() => written.close());
    await rename(partial, copy);
  } catch (error) {
    throw new RetickError('bad_usage', `Cannot back up ${file} to ${copy}: ${messageOf(error)}.`, { cause: error });
  } finally {
    if (scratch) await rm(scratch, { recursive: true, force: true });
  }
}

/**
 * To read a store, SQLite must make an index file beside it, unless a running server has. Where it cannot, as on a
 * read-only disk, no server is running there either. So the files are at rest, and can be copied and read elsewhere.
 */
async function openToRead(file: string, scratch: string): Promise<Sqlite.Database> {
  const source = openFile(file, { fileMustExist: true, timeout: MAX_BUSY_MILLISECONDS });
  try {
    source.pragma('schema_version');
    return source;
  } catch (error) {
    source.close();
    if (troubleOf(error) !== 'unwritable') throw error;
  }
  const standIn = join(scratch, 'source');
  // After a crash, the latest commits are only in the -wal file.
  for (const suffix of ['', '-wal'].filter((suffix) => existsSync(file + suffix))) {
    await copyFile(file + suffix, standIn + suffix);
    await chmod(standIn + suffix, 0o600);
  }
  return openFile(standIn);
}
