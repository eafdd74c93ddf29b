import { type Kysely, Migrator, sql } from 'kysely';
import { messageOf, RetickError } from '../../../engine/base/index.ts';
import type { Dialect } from './migrations/001-replays.ts';
import { createReplays } from './migrations/001-replays.ts';
import { createImpact } from './migrations/002-impact.ts';
import { createDeleted } from './migrations/003-deleted.ts';
import { createHeirs } from './migrations/004-heirs.ts';
import type { Database } from './tables.ts';

export type Migrations = Readonly<Record<string, (db: Kysely<unknown>, dialect: Dialect) => Promise<void>>>;

/** Add to the end only: a released migration never changes. */
export const MIGRATIONS: Migrations = {
  '001-replays': createReplays,
  '002-impact': createImpact,
  '003-deleted': createDeleted,
  '004-heirs': createHeirs,
};

/** The migrations that a store has had. It only reads, and refuses a store from a later release. */
export async function appliedMigrations(db: Database, name: string, known: Migrations): Promise<string[]> {
  const tables = await db.introspection.getTables({ withInternalKyselyTables: true });
  if (!tables.some((table) => table.name === 'kysely_migration')) return [];
  const { rows } = await sql<{ name: string }>`select name from kysely_migration order by name`.execute(db);
  const unknown = rows.find((row) => !Object.hasOwn(known, row.name));
  if (unknown) {
    throw new RetickError(
      'too_new',
      `The store ${name} is from a newer Retick: it has migration ${unknown.name}. It was left untouched. Upgrade Retick.`,
    );
  }
  return rows.map((row) => row.name);
}

/** Runs all that are due in one transaction. */
export async function migrate(db: Database, name: string, dialect: Dialect, migrations: Migrations): Promise<void> {
  const steps = Object.entries(migrations).map(([key, up]) => [key, { up: (on: Kysely<unknown>) => up(on, dialect) }]);
  const provider = { getMigrations: async () => Object.fromEntries(steps) };
  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (error) {
    throw new RetickError(
      'damaged_file',
      `The store ${name} could not be upgraded, and is as it was: ${messageOf(error)}`,
    );
  }
}
