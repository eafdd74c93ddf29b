// After a failover or a dropped route, a connection can stay open and never answer. So nothing here waits without a limit.
import pg from 'pg';
import { troubleOf } from './trouble.ts';

/** For a server or a worker. `?query_timeout=` in the database's address overrides it, in milliseconds. */
const MAX_QUERY_MILLISECONDS = 15_000;
/** For an upgrade or a command, where one query may go through every replay. */
const MAX_SLOW_QUERY_MILLISECONDS = 600_000;

/**
 * Begins a transaction that the database ends if its client goes silent, so that the rows it locked come free.
 * The setting is made here and not on connecting, where a pooler such as PgBouncer would refuse it.
 */
export const BEGIN = `begin; set local idle_in_transaction_session_timeout = '10s'`;

const MAX_CONNECT_MILLISECONDS = 5000;
const MAX_GOODBYE_MILLISECONDS = 1000;

export function connectionPool(url: string, hasSlowQueries = false): pg.Pool {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    connectionTimeoutMillis: MAX_CONNECT_MILLISECONDS,
    query_timeout: hasSlowQueries ? MAX_SLOW_QUERY_MILLISECONDS : MAX_QUERY_MILLISECONDS,
    keepAlive: true,
    keepAliveInitialDelayMillis: MAX_QUERY_MILLISECONDS,
    types,
    Client: ImpatientClient,
  });
  // A lost connection fails the query that is using it, which is where it is reported. The pool then opens another.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}

class ImpatientClient extends pg.Client {
  /** The driver keeps a connection whose query timed out, and every later query would wait behind that one. */
  override query(...args: unknown[]): never {
    const answer: Promise<unknown> | undefined = Reflect.apply(super.query, this, args);
    return answer?.catch((error) => {
      if (troubleOf(error) === 'away') void this.end();
      throw error;
    }) as never;
  }

  /** The driver waits for the other side to hang up, which would keep the process from ending. */
  override end(...args: unknown[]): Promise<void> {
    setTimeout(() => this.connection.stream.destroy(), MAX_GOODBYE_MILLISECONDS).unref();
    return Reflect.apply(super.end, this, args);
  }
}
