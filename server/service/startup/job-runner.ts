import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { Pool, type PoolOptions } from '../../pool/pool.ts';
import { earlierFailuresJob } from '../crashes/earlier.ts';
import { crashTrialJob } from '../crashes/trial.ts';
import { impactJob } from '../impact/job.ts';
import { JOB_MEMORY_MEGABYTES, type JobKind, type JobRunner, type Logger } from '../jobs/job.ts';
import { LocalQueue } from '../jobs/local-queue.ts';
import { probeJob } from '../queries/job.ts';
import { keyframesJob } from '../replays/keyframes.ts';
import { verifyCapturedJob, verifyJob, verifyLongJob } from '../replays/verification.ts';
import { openStore, type StoreOptions } from '../store/store.ts';

export interface JobRunnerOptions extends StoreOptions, PoolOptions {
  /** By default nothing is logged. */
  readonly log?: Logger;
}

const DRAIN_MILLISECONDS = 3000;

const ignore = (): void => {};
/** A command that only runs jobs so need not load Fastify. */
const SILENT: Logger = {
  ...{ fatal: ignore, error: ignore, warn: ignore, info: ignore, debug: ignore, trace: ignore, silent: ignore },
  level: 'silent',
  child: () => SILENT,
};

/** Opens the store and its queue, and runs jobs unless `threads` is 0. */
export async function openJobRunner(options: JobRunnerOptions): Promise<JobRunner> {
  // Two at least, so that a long job never holds up all the short ones.
  const { database, threads = Math.max(2, availableParallelism()), log = SILENT } = options;
  const store = await openStore(options);
  const jobs =
    database === undefined
      ? new LocalQueue()
      : await (await import('../jobs/shared-queue.ts')).openSharedQueue(database, JOB_KINDS, log);
  const pool = new Pool({ memoryMegabytes: JOB_MEMORY_MEGABYTES, ...options, threads: Math.max(1, threads) });
  const context = { store, pool, jobs, log };
  if (threads > 0) jobs.work(context);
  return {
    ...context,
    async close() {
      const stopped = jobs.stop();
      await Promise.race([stopped, delay(DRAIN_MILLISECONDS, undefined, { ref: false })]);
      await pool.close();
      await stopped;
      await store.close();
    },
  };
}

/** JSON lines on standard error. */
export function createLogger(level: string): Logger {
  const { fastify }: typeof import('fastify') = createRequire(import.meta.url)('fastify');
  return fastify({ logger: { level, stream: process.stderr } }).log;
}

/** Every kind of job that a worker takes. */
export const JOB_KINDS: readonly JobKind[] = [
  verifyJob,
  verifyLongJob,
  verifyCapturedJob,
  keyframesJob,
  impactJob,
  probeJob,
  earlierFailuresJob,
  crashTrialJob,
];
