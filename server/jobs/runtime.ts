import { availableParallelism } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import Fastify from 'fastify';
import type { PoolOptions } from '../pool/pool.ts';
import { openPool } from '../pool/with-pool.ts';
import { openStore, type StoreOptions } from '../store/store.ts';
import type { JobContext, Logger } from './job.ts';
import { JOB_KINDS } from './kinds.ts';
import { LocalQueue } from './local-queue.ts';

export interface RuntimeOptions extends StoreOptions, PoolOptions {
  /** By default nothing is logged. */
  readonly log?: Logger;
}

/** What a server, a worker and a command that runs jobs all stand on. */
export interface Runtime extends JobContext {
  close(): Promise<void>;
}

const DRAIN_MILLISECONDS = 3000;

/** Opens the store and its queue, and runs jobs unless `threads` is 0. */
export async function openRuntime(options: RuntimeOptions): Promise<Runtime> {
  // Two at least, so that a long job never holds up all the short ones.
  const { database, threads = Math.max(2, availableParallelism()), log = createLogger('silent') } = options;
  const store = await openStore(options);
  const jobs =
    database === undefined
      ? new LocalQueue()
      : await (await import('./shared-queue.ts')).openSharedQueue(database, JOB_KINDS, log);
  const pool = openPool({ memoryMegabytes: 1024, ...options, threads: Math.max(1, threads) });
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
  return Fastify({ logger: { level, stream: process.stderr } }).log;
}
