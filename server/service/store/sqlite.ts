import { existsSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import {
  CompiledQuery,
  type DatabaseConnection,
  Kysely,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
  sql,
} from 'kysely';
import { LRUCache } from 'lru-cache';
import { messageOf, RetickError } from '../../../engine/base/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { Cartridges } from './cartridges.ts';
import { appliedMigrations, type Migrations, migrate } from './migrate.ts';
import type { Database } from './tables.ts';

export const STORE_FILE = 'store.sqlite';

const BUSY_MILLISECONDS = 10_000;
const MAX_KEPT_STATEMENTS = 300;

/** Takes the write lock at once. A transaction that read first would fail, not wait, if another process wrote meanwhile. */
class WaitingDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }
}

/** Lets a migration that is interrupted roll back whole. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

export async function openSqlite(folder: string, migrations: Migrations): Promise<Database> {
  const file = join(folder, STORE_FILE);
  return usingFile(file, async () => {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const db = connect(file);
    try {
      const applied = await appliedMigrations(db, file, migrations);
      for (const setting of ['journal_mode = WAL', 'synchronous = FULL', 'foreign_keys = ON']) {
        await sql.raw(`pragma ${setting}`).execute(db);
      }
      const [due] = Object.keys(migrations).slice(applied.length);
      if (due && applied.length > 0) await snapshot(file, join(folder, 'backups', `before-${due}`, STORE_FILE));
      if (due) await migrate(db, file, 'sqlite', migrations);
      return db;
    } catch (error) {
      await db.destroy();
      throw error;
    }
  });
}

/** Copies a store, in use or not, into a folder that `--data` can then name. */
export async function backUpSqlite(folder: string, destination: string): Promise<string> {
  const [file, copy] = [requireStore(folder), join(destination, STORE_FILE)];
  if (existsSync(copy) || existsSync(`${copy}-wal`)) {
    throw new RetickError('bad_usage', `${destination} already holds a store. Name a new folder.`);
  }
  await snapshot(file, copy);
  return copy;
}

/** One game's cartridges, the one served last first. It neither creates nor upgrades the store. */
export async function storedCartridges(folder: string, game: string): Promise<Cartridge[]> {
  const file = join(folder, STORE_FILE);
  if (!existsSync(file)) return [];
  return usingFile(file, async () => {
    const db = connect(file);
    return new Cartridges(db).ofGame(game).finally(() => db.destroy());
  });
}

export function requireStore(folder: string): string {
  const file = join(folder, STORE_FILE);
  if (existsSync(file)) return file;
  throw new RetickError('bad_usage', `There is no store in ${folder}. Name its folder with --data DIR.`);
}

function connect(file: string): Database {
  const database = new Sqlite(file, { timeout: BUSY_MILLISECONDS });
  // Kysely prepares each statement anew, which takes longer than running it.
  const statements = new LRUCache<string, Sqlite.Statement>({
    max: MAX_KEPT_STATEMENTS,
    memoMethod: (text) => database.prepare(text),
  });
  const config = {
    database: {
      prepare: (text: string) => statements.memo(text),
      close: () => database.close(),
      get inTransaction() {
        return database.inTransaction;
      },
    },
  };
  const dialect = new SqliteDialect(config);
  dialect.createDriver = () => new WaitingDriver(config);
  dialect.createAdapter = () => new TransactionalAdapter();
  return new Kysely({ dialect });
}

/** One read transaction, so it is consistent and holds up no writer. The copy gets its name only once it is whole. */
async function snapshot(file: string, copy: string): Promise<void> {
  const partial = `${copy}.${process.pid}.partial`;
  const source = new Sqlite(file, { fileMustExist: true, timeout: BUSY_MILLISECONDS });
  try {
    await mkdir(dirname(copy), { recursive: true, mode: 0o700 });
    source.prepare('vacuum into ?').run(partial);
    const written = await open(partial, 'r+');
    await written.sync().finally(() => written.close());
    await rename(partial, copy);
  } catch (error) {
    if (existsSync(partial)) await rm(partial);
    throw new RetickError('bad_usage', `Cannot back up ${file} to ${copy}: ${messageOf(error)}.`);
  } finally {
    source.close();
  }
}

async function usingFile<Result>(file: string, use: () => Promise<Result>): Promise<Result> {
  try {
    return await use();
  } catch (error) {
    if (error instanceof RetickError) throw error;
    throw new RetickError('damaged_file', `Cannot open the store ${file}: ${messageOf(error)}.`, { cause: error });
  }
}
