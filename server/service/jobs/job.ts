import type { FastifyBaseLogger } from 'fastify';
import type { Pool } from '../../pool/pool.ts';
import type { Store } from '../store/store.ts';

export type Logger = FastifyBaseLogger;

/** For each process that runs a job's game. */
export const JOB_MEMORY_MEGABYTES = 1024;

export interface JobContext {
  readonly store: Store;
  readonly pool: Pool;
  readonly jobs: JobQueue;
  readonly log: Logger;
}

/** A job may run twice, even at once on two machines, so its result must count only once. The payload is JSON. */
export interface JobKind<Payload = never> {
  readonly name: string;
  /** How many of this kind one process runs at once for one client. By default, one for each of the pool's threads. */
  concurrency?(threads: number): number;
  /** False if this machine lacks what the job needs. A shared queue then leaves it to the other machines. */
  canRun?(context: JobContext): boolean;
  run(payload: Payload, context: JobContext): Promise<void>;
}

export interface SendOptions {
  /** A job is dropped if one of its kind with this key is still waiting. */
  readonly key: string;
  /** Whom the job is for. Clients take turns, and one that has no job running need not wait for another's to end. */
  readonly client?: string | null;
}

/**
 * The queue in one process forgets its jobs when that ends, and does not retry. So what is left to do must also
 * stand in the store, and be sent again from there.
 */
export interface JobQueue {
  send<Payload>(kind: JobKind<Payload>, payload: Payload, options: SendOptions): Promise<void>;
  /**
   * For a queue that retries. If no job whose key starts this way is waiting or running any more, it gives the last
   * failure's message.
   */
  findAbandoned?(kind: JobKind, keyPrefix: string): Promise<string | undefined>;
  /** Starts to run jobs in this process. */
  work(context: JobContext): void;
  /** Takes no more jobs, and resolves when those that are running have ended. */
  stop(): Promise<void>;
}

export function concurrencyOf(kind: JobKind, { pool }: JobContext): number {
  return Math.max(1, kind.concurrency?.(pool.threads) ?? pool.threads);
}

/** What a server, a worker and a command that runs jobs all stand on. */
export interface JobRunner extends JobContext {
  close(): Promise<void>;
}
