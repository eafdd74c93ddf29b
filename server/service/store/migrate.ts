import { type Kysely, sql } from 'kysely';
import { messageOf, RetickError } from '../../../engine/base/index.ts';
import type { Dialect } from './migrations/001-replays.ts';
import { createReplays } from './migrations/001-replays.ts';
import { createImpact } from './migrations/002-impact.ts';
import { createDeleted } from './migrations/003-deleted.ts';
import { createHeirs } from './migrations/004-heirs.ts';
import { upgradeToStore2 } from './migrations/005-store-2.ts';
import type { Database } from './tables.ts';

export type Migrations = Readonly<Record<string, (db: Kysely<unknown>, dialect: Dialect) => Promise<void>>>;

/** How one kind of database keeps track of its migrations. */
export interface Ledger {
  readonly dialect: Dialect;
  /** The table that lists the migrations which have run, and whether it exists yet. */
  find(db: Database): Promise<{ readonly table: string; readonly exists: boolean }>;
  /** Keeps other processes from migrating until this transaction ends. */
  lock?(db: Database): Promise<unknown>;
}

/** Add to the end only: a released migration never changes. */
export const MIGRATIONS: Migrations = {
  '001-replays': createReplays,
  '002-impact': createImpact,
  '003-deleted': createDeleted,
  '004-heirs': createHeirs,
  '005-store-2': upgradeToStore2,
};

/** The migrations that a store has had. It only reads, and refuses a store from a later release. */
export async function appliedMigrations(
  db: Database,
  name: string,
  ledger: Ledger,
  known: Migrations,
): Promise<string[]> {
  const { table, exists } = await ledger.find(db);
  if (!exists) return [];
  const { rows } = await sql<{ name: string }>`select name from ${sql.table(table)} order by name`.execute(db);
  const unknown = rows.find((row) => !Object.hasOwn(known, row.name));
  if (unknown) {
    throw new RetickError(
      'too_new',
      `The store ${name} is from a newer Retick: it has migration ${unknown.name}. It was left untouched. Upgrade Retick.`,
    );
  }
  return rows.map((row) => row.name);
}

/**
 * Runs all that are due in one transaction. Kysely's own migrator is not used, because it locks a PostgreSQL session.
 * Behind a pooler such as PgBouncer the unlock can reach another session, and the next start then waits for ever.
 */
export async function migrate(db: Database, name: string, ledger: Ledger, migrations: Migrations): Promise<void> {
  const upgrade = async (db: Database): Promise<void> => {
    await ledger.lock?.(db);
    const applied = await appliedMigrations(db, name, ledger, migrations);
    const table = sql.table((await ledger.find(db)).table);
    await sql`create table if not exists ${table} (
      name varchar(255) not null primary key, "timestamp" varchar(255) not null)`.execute(db);
    for (const [key, up] of Object.entries(migrations)) {
      if (applied.includes(key)) continue;
      await up(db as Kysely<unknown>, ledger.dialect);
      await sql`insert into ${table} values (${key}, ${new Date().toISOString()})`.execute(db);
    }
  };
  try {
    await db.transaction().execute(upgrade);
  } catch (error) {
    if (error instanceof RetickError) throw error;
    throw new RetickError(
      'damaged_file',
      `The store ${name} could not be upgraded, and is as it was: ${messageOf(error)}`,
      { cause: error },
    );
  }
}
