import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import { messageOf, RetickError } from '../../../engine/base/index.ts';
import { appliedMigrations, type Migrations, migrate } from './migrate.ts';
import type { Database } from './tables.ts';

const CONNECT_MILLISECONDS = 5000;

export async function openPostgres(url: string, migrations: Migrations): Promise<Database> {
  const name = nameOfDatabase(url);
  const db: Database = new Kysely({ dialect: new PostgresDialect({ pool: connectionPool(url) }) });
  try {
    const applied = await appliedMigrations(db, name, migrations);
    if (applied.length < Object.keys(migrations).length) await migrate(db, name, 'postgres', migrations);
    return db;
  } catch (error) {
    await db.destroy();
    if (error instanceof RetickError) throw error;
    // Node reports a name with several addresses as an error without a message.
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new RetickError('bad_usage', `Cannot use the database ${name}: ${cause}.`);
  }
}

export function connectionPool(url: string): pg.Pool {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ connectionString: url, connectionTimeoutMillis: CONNECT_MILLISECONDS, types });
  // A lost connection fails the query that is using it, which is where it is reported. The pool then opens another.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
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
