import { existsSync, statSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { CompiledQuery, type DatabaseConnection, Kysely, type Logger, SqliteDialect, SqliteDriver, sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import { messageOf, RetickError } from '../../../engine/base/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import type { ViewBuild } from '../../cartridges/view-build.ts';
import { MAX_BUSY_MILLISECONDS, snapshot } from './backup.ts';
import { openFile } from './binding.ts';
import { Cartridges } from './cartridges.ts';
import { appliedMigrations, type Ledger, type Migrations, migrate } from './migrate.ts';
import type { Database } from './tables.ts';
import { Views } from './views.ts';

export const STORE_FILE = 'store.sqlite';

const MAX_KEPT_STATEMENTS = 300;
/** On macOS only `fullfsync` reaches the disk itself: a plain sync stops at the drive's cache. */
const SETTINGS = ['fullfsync = ON', 'synchronous = FULL', 'journal_mode = WAL', 'foreign_keys = ON'];

const LEDGER: Ledger = {
  dialect: 'sqlite',
  async find(db) {
    const table = 'kysely_migration';
    const { rows } = await sql`select 1 from sqlite_schema where name = ${table}`.execute(db);
    return { table, exists: rows.length > 0 };
  },
};

/** Takes the write lock at once. A transaction that read first would fail, not wait, if another process wrote meanwhile. */
class WaitingDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }
}

export async function openSqlite(folder: string, migrations: Migrations, log?: Logger): Promise<Database> {
  const file = join(folder, STORE_FILE);
  // A new store's file is empty for a moment. This marker tells it from one that has lost its contents.
  const marker = `${file}-new`;
  return usingFile(file, async () => {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    if (!existsSync(file)) await writeFile(marker, '');
    const isNew = existsSync(marker);
    if (!isNew) requireStore(folder);
    const db = connect(file, log);
    try {
      const applied = await appliedMigrations(db, file, LEDGER, migrations);
      if (applied.length === 0 && !isNew) throw emptyStore(file);
      for (const setting of SETTINGS) await sql.raw(`pragma ${setting}`).execute(db);
      const [due] = Object.keys(migrations).slice(applied.length);
      if (due && applied.length > 0) await snapshot(file, join(folder, 'backups', `before-${due}`, STORE_FILE));
      if (due) await migrate(db, file, LEDGER, migrations);
      if (isNew) await rm(marker, { force: true });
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
    const db = connect(requireStore(folder));
    return new Cartridges(db).ofGame(game).finally(() => db.destroy());
  });
}

/** A build of a view from the store, if there is one. A store that is yet to be upgraded has none. */
export async function storedView(folder: string, cartridge: string, id: number): Promise<ViewBuild | undefined> {
  const file = join(folder, STORE_FILE);
  if (!existsSync(file)) return undefined;
  return usingFile(file, async () => {
    const db = connect(requireStore(folder));
    const isKept = (await db.introspection.getTables()).some(({ name }) => name === 'view_builds');
    return (isKept ? new Views(db).get(cartridge, id) : Promise.resolve(undefined)).finally(() => db.destroy());
  });
}

export function requireStore(folder: string): string {
  const file = join(folder, STORE_FILE);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new RetickError('bad_usage', `There is no store in ${folder}. Name its folder with --data DIR.`);
  // Checked before SQLite opens it, which would delete the -wal file beside an empty one.
  if (stats.size === 0) throw emptyStore(file);
  return file;
}

function emptyStore(file: string): RetickError {
  return new RetickError(
    'damaged_file',
    `${file} holds no store. It may be a copy that failed. Restore it from a backup, or delete it to start a new store.`,
  );
}

function connect(file: string, log?: Logger): Database {
  const database = openFile(file, { timeout: MAX_BUSY_MILLISECONDS });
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
  return new Kysely({ dialect, log });
}

async function usingFile<Result>(file: string, use: () => Promise<Result>): Promise<Result> {
  try {
    return await use();
  } catch (error) {
    if (error instanceof RetickError) throw error;
    throw new RetickError('damaged_file', `Cannot open the store ${file}: ${messageOf(error)}.`, { cause: error });
  }
}
