import { setTimeout as delay } from 'node:timers/promises';
import PgBoss from 'pg-boss';
import { messageOf } from '../../../engine/base/index.ts';
import { connectionPool } from '../store/postgres.ts';
import { concurrencyOf, type JobContext, type JobKind, type JobQueue, type Logger, type SendOptions } from './job.ts';

const POLL_MILLISECONDS = 250;
const MAX_EXPIRY_SECONDS = 23 * 3600;
const SETUP_LOCK = 0x7265_7469;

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

  // Processes that start together would deadlock while creating the same queues.
  const setup = await connections.connect();
  try {
    await setup.query('select pg_advisory_lock($1)', [SETUP_LOCK]);
    await boss.start();
    for (const { name } of kinds) await boss.createQueue(name, { name, policy: 'short' });
  } finally {
    setup.release(true);
  }

  async function runNext(kind: JobKind, context: JobContext): Promise<boolean> {
    const [job] = await boss.fetch<{ payload: never }>(kind.name);
    if (!job) return false;
    try {
      await kind.run(job.data.payload, context);
    } catch (err) {
      if (!stopping.signal.aborted) log.error({ err, job: kind.name }, 'job failed');
      await boss.fail(kind.name, job.id, { message: messageOf(err) });
      return true;
    }
    await boss.complete(kind.name, job.id);
    return true;
  }

  // pg-boss's own `work` rests after every job, and does not catch a failure to mark one done.
  async function keepRunning(kind: JobKind, context: JobContext): Promise<void> {
    while (!stopping.signal.aborted) {
      const found = await runNext(kind, context).catch((err) => log.warn({ err }, 'a job will be run again'));
      if (!found) await delay(POLL_MILLISECONDS);
    }
  }

  return {
    async send<Payload>({ name }: JobKind<Payload>, payload: Payload, { key, timeLimitSeconds }: SendOptions) {
      const expireInSeconds = Math.min(MAX_EXPIRY_SECONDS, Math.ceil(timeLimitSeconds));
      await boss.send(
        name,
        { payload },
        { singletonKey: key, expireInSeconds, retryLimit: 8, retryDelay: 1, retryBackoff: true },
      );
    },
    work(context) {
      for (const kind of kinds) {
        for (let slot = 0; slot < concurrencyOf(kind, context); slot++) loops.push(keepRunning(kind, context));
      }
    },
    async stop() {
      stopping.abort();
      await Promise.all(loops);
      await boss.stop({ graceful: false });
      await connections.end();
    },
  };
}
