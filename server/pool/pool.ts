import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { RetickError } from '../../engine/base/index.ts';
import { findBusyPlace } from './busy-place.ts';
import { builtUrl, HEARTBEAT, type Task, type TaskReply, type TaskRequest } from './task.ts';

export interface PoolOptions {
  readonly threads?: number;
  /** How many of them start at once, while the caller prepares their work. The rest start when needed. */
  readonly readyThreads?: number;
  /** For each thread. */
  readonly memoryMegabytes?: number;
  /** How long one tick may take before its thread is stopped. */
  readonly stallMilliseconds?: number;
}

export interface RunOptions {
  /** Names the game in an error. */
  readonly game: string;
  /** Counted from when a thread takes the task. */
  readonly timeLimitMilliseconds?: number;
}

/** The pool stopped a game's code from outside. */
export class StoppedError extends RetickError {
  readonly tick: number;

  constructor(game: string, tick: number, cause: string) {
    super('rule_fault', `${game} was stopped at tick ${tick}: ${cause}.`);
    this.tick = tick;
  }
}

const WATCH_MILLISECONDS = 100;

/** Runs games' code on worker threads, where a tick that never returns or eats all memory can be stopped. */
export class Pool {
  readonly threads: number;
  private readonly piscina: Piscina<TaskRequest, TaskReply>;
  private readonly memoryMegabytes: number;
  private readonly stallMilliseconds: number;

  constructor({
    threads = availableParallelism(),
    readyThreads = 1,
    memoryMegabytes = 2048,
    stallMilliseconds = 10_000,
  }: PoolOptions = {}) {
    this.threads = threads;
    this.memoryMegabytes = memoryMegabytes;
    this.stallMilliseconds = stallMilliseconds;
    this.piscina = new Piscina({
      filename: builtUrl(new URL(import.meta.url.replace(/pool(\.\w+)$/, 'worker$1')).href),
      // With none, nothing replaces a stopped thread, and the tasks behind it wait for ever.
      minThreads: Math.min(readyThreads, threads),
      maxThreads: threads,
      // A loader inherited from the parent, such as tsx, gives a thread two copies of the engine and no heartbeat.
      // The flag makes piscina import the worker: Node 20 aborts if a thread is stopped while it requires an ES module.
      execArgv: ['--no-experimental-require-module'],
      idleTimeout: 60_000,
      resourceLimits: { maxOldGenerationSizeMb: memoryMegabytes },
    });
    // A thread that dies fails its own task, which is where it is reported.
    this.piscina.on('error', () => {});
  }

  async run<Input, Output>(
    { moduleUrl, name }: Task<Input, Output>,
    input: Input,
    { game, timeLimitMilliseconds = Infinity }: RunOptions,
  ): Promise<Output> {
    const heartbeat = new Int32Array(new SharedArrayBuffer(HEARTBEAT.slots * Int32Array.BYTES_PER_ELEMENT));
    const stopped = (cause: string): StoppedError =>
      new StoppedError(game, Atomics.load(heartbeat, HEARTBEAT.tick), cause);
    const stop = new AbortController();
    let [lastCount, stalledFor, ranFor] = [0, 0, 0];
    const watch = setInterval(() => {
      const threadId = Atomics.load(heartbeat, HEARTBEAT.threadId);
      if (threadId === 0) return;
      const count = Atomics.load(heartbeat, HEARTBEAT.count);
      stalledFor = count > 0 && count === lastCount ? stalledFor + WATCH_MILLISECONDS : 0;
      lastCount = count;
      ranFor += WATCH_MILLISECONDS;
      if (stalledFor >= this.stallMilliseconds) {
        clearInterval(watch);
        const cause = `the tick did not return within ${this.stallMilliseconds / 1000} s. Look for an endless loop`;
        void findBusyPlace(threadId)
          .catch(() => undefined)
          .then((place) => stop.abort(stopped(place ? `${cause} around ${place}` : cause)));
      } else if (ranFor >= timeLimitMilliseconds)
        stop.abort(stopped(`it passed its time limit of ${Math.round(timeLimitMilliseconds / 1000)} s`));
    }, WATCH_MILLISECONDS);
    try {
      const reply = await this.piscina.run({ moduleUrl, name, input, heartbeat }, { signal: stop.signal });
      if ('code' in reply) throw new RetickError(reply.code, reply.message);
      return reply.output as Output;
    } catch (error) {
      if (stop.signal.aborted) throw stop.signal.reason;
      if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY')
        throw stopped(`it passed its memory limit of ${this.memoryMegabytes} MB`);
      throw error;
    } finally {
      clearInterval(watch);
    }
  }

  /** Stops every thread, and fails the tasks that are still running or waiting. */
  close(): Promise<void> {
    return this.piscina.destroy();
  }
}

/** RETICK_TICK_SECONDS sets how long a single tick may take. */
export function openPool(options: PoolOptions = {}): Pool {
  const seconds = Number(process.env.RETICK_TICK_SECONDS);
  return new Pool({ ...(seconds > 0 && { stallMilliseconds: seconds * 1000 }), ...options });
}

/** Lends a pool to one job. */
export async function withPool<Result>(
  run: (pool: Pool) => Promise<Result>,
  options: PoolOptions = {},
): Promise<Result> {
  const pool = openPool(options);
  try {
    return await run(pool);
  } finally {
    await pool.close();
  }
}
