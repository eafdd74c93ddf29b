import type pg from 'pg';
import PgBoss from 'pg-boss';
import { BEGIN, connectionPool } from '../store/connections.ts';
import { unusableDatabase } from '../store/postgres.ts';
import type { JobKind, JobQueue, Logger, SendOptions } from './job.ts';
import { LEASE_SECONDS, SharedLane } from './shared-lane.ts';

const SETUP_LOCK = 0x7265_7471;

/** pg-boss, in the store's own database. It leases each job, and retries those that fail or expire. */
export async function openSharedQueue(url: string, kinds: readonly JobKind[], log: Logger): Promise<JobQueue> {
  const connections = connectionPool(url);
  const boss = new PgBoss({
    db: { executeSql: (text, values) => connections.query(text, values) },
    schedule: false,
    maintenanceIntervalSeconds: 5,
    archiveCompletedAfterSeconds: 600,
    deleteAfterHours: 1,
  });
  boss.on('error', (err) => log.warn({ err }, 'the job queue could not reach the database'));
  const stopping = new AbortController();
  const loops: Promise<void>[] = [];

  try {
    await install(connections, kinds);
    await boss.start();
  } catch (error) {
    await boss.stop({ graceful: false });
    await connections.end();
    throw unusableDatabase(url, error);
  }

  return {
    async send<Payload>({ name }: JobKind<Payload>, payload: Payload, { key, client }: SendOptions) {
      // Every client's first job goes before any client's second.
      const ofClient =
        "select count(*) from pgboss.job where name = $1 and state < 'completed' and data->>'client' = $2";
      const ahead = client ? Number((await connections.query(ofClient, [name, client])).rows[0].count) : 0;
      const retries = { retryLimit: 8, retryDelay: 1, retryBackoff: true };
      await boss.send(
        name,
        { payload, client },
        { singletonKey: key, priority: -ahead, expireInSeconds: LEASE_SECONDS, ...retries },
      );
    },
    async findAbandoned({ name }, keyPrefix) {
      const ofGroup = 'from pgboss.job where name = $1 and starts_with(singleton_key, $2)';
      const { rows } = await connections.query(
        `select (select output ${ofGroup} and state = 'failed' order by completed_on desc limit 1) as output
          where not exists (select 1 ${ofGroup} and state < 'completed')`,
        [name, keyPrefix],
      );
      // A job that expired has its message one level down.
      const output = rows[0]?.output;
      return rows.length === 0 ? undefined : (output?.message ?? output?.value?.message ?? 'The queue lost the job.');
    },
    work(context) {
      for (const kind of kinds) loops.push(new SharedLane(boss, connections, kind, context, stopping.signal).work());
    },
    async stop() {
      stopping.abort();
      await Promise.all(loops);
      await boss.stop({ graceful: false });
      await connections.end();
    },
  };
}

/**
 * Processes that start together would collide while creating the same tables, so they take turns. The lock ends with
 * the transaction: behind a pooler such as PgBouncer, a session's lock would outlive this process.
 */
async function install(connections: pg.Pool, kinds: readonly JobKind[]): Promise<void> {
  const connection = await connections.connect();
  const db = { executeSql: (text: string, values: unknown[]) => connection.query(text, values) };
  const installer = new PgBoss({ db, schedule: false, supervise: false });
  const createQueues = kinds.map(
    ({ name }) =>
      () =>
        installer.createQueue(name, { name, policy: 'short' }),
  );
  try {
    // A transaction for each step, because pg-boss commits when it has made its tables.
    for (const step of [() => installer.start(), ...createQueues]) {
      await connection.query(`${BEGIN}; select pg_advisory_xact_lock(${SETUP_LOCK})`);
      await step();
      await connection.query('commit');
    }
  } finally {
    await installer.stop({ graceful: false });
    connection.release(true);
  }
}
