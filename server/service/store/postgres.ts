import {
  CompiledQuery,
  type DatabaseConnection,
  Kysely,
  type Logger,
  PostgresDialect,
  PostgresDriver,
  sql,
} from 'kysely';
import { messageOf, RetickError } from '../../../engine/base/index.ts';
import { BEGIN, connectionPool } from './connections.ts';
import { appliedMigrations, type Ledger, type Migrations, migrate } from './migrate.ts';
import type { Database } from './tables.ts';

export interface PostgresOptions {
  readonly hasSlowQueries?: boolean | undefined;
  readonly log?: Logger;
}

const MIGRATION_LOCK = 0x7265_746d;

const LEDGER: Ledger = {
  dialect: 'postgres',
  // The first release used Kysely's default table. In a shared database, that may belong to another application.
  async find(db) {
    if (await isReadable(db, 'retick_migration')) return { table: 'retick_migration', exists: true };
    const isFirstRelease =
      (await isReadable(db, 'kysely_migration')) &&
      (await sql`select 1 from kysely_migration where name = '001-replays'`.execute(db)).rows.length > 0;
    return isFirstRelease ? { table: 'kysely_migration', exists: true } : { table: 'retick_migration', exists: false };
  },
  lock: (db) => sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(db),
};

class ExpiringDriver extends PostgresDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw(BEGIN));
  }
}

export async function openPostgres(url: string, migrations: Migrations, options: PostgresOptions): Promise<Database> {
  const name = nameOfDatabase(url);
  const db = connect(url, options);
  try {
    const applied = await appliedMigrations(db, name, LEDGER, migrations);
    if (applied.length < Object.keys(migrations).length) {
      const slow = connect(url, { hasSlowQueries: true });
      await migrate(slow, name, LEDGER, migrations).finally(() => slow.destroy());
    }
    return db;
  } catch (error) {
    await db.destroy();
    throw error instanceof RetickError ? error : unusableDatabase(url, error);
  }
}

export function unusableDatabase(url: string, error: unknown): RetickError {
  // Node reports a name with several addresses as an error without a message.
  const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
  return new RetickError('bad_usage', `Cannot use the database ${nameOfDatabase(url)}: ${cause}.`);
}

function connect(url: string, { hasSlowQueries, log }: PostgresOptions): Database {
  const config = { pool: connectionPool(url, hasSlowQueries) };
  const dialect = new PostgresDialect(config);
  dialect.createDriver = () => new ExpiringDriver(config);
  return new Kysely({ dialect, log });
}

/** Looks only where this user's queries would find the table, not in other schemas. */
async function isReadable(db: Database, table: string): Promise<boolean> {
  const { rows } = await sql`select 1 from pg_class
    where relname = ${table} and pg_table_is_visible(oid) and has_table_privilege(oid, 'select')`.execute(db);
  return rows.length > 0;
}

/** The address without its user, password and parameters, fit for messages and logs. */
function nameOfDatabase(url: string): string {
  const parts = URL.canParse(url) ? new URL(url) : undefined;
  // An `@` past the host means that a password was cut in two, and its rest would be printed.
  if (
    !parts ||
    !/^postgres(ql)?:$/.test(parts.protocol) ||
    /@/.test(parts.pathname + parts.hash) ||
    /^[^=]*@/.test(parts.search)
  ) {
    throw new RetickError(
      'bad_usage',
      'The database must be given as postgres://USER:PASSWORD@HOST:PORT/NAME, with any / ? # in the password percent-encoded.',
    );
  }
  return `postgres://${parts.host}${parts.pathname}`;
}
