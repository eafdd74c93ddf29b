import { availableParallelism } from 'node:os';
import { RetickError } from '../../engine/base/index.ts';
import { Turns } from '../base/turns.ts';
import { isCapturedCartridge } from '../cartridges/cartridge.ts';
import { Chromium } from '../headless/chromium.ts';
import { PageStoppedError } from '../headless/stopped.ts';
import type { Limits, Purpose, TaskRequest, TaskResult } from './messages.ts';
import { type Need, Runner } from './runner.ts';
import { StoppedError, stoppedError } from './stopped.ts';
import type { Task } from './task.ts';

export { StoppedError } from './stopped.ts';

export interface PoolOptions {
  /** How many tasks of one client run at once, each in a process. */
  readonly threads?: number;
  /** How many processes start at once, while the caller prepares their work. The rest start when needed. */
  readonly readyThreads?: number;
  /** For each process. */
  readonly memoryMegabytes?: number;
  /** How much processor time one tick may take. RETICK_TICK_SECONDS sets the default. */
  readonly stallMilliseconds?: number;
  readonly purpose?: Purpose;
  /** Its processes get a lower priority, so that they do not hold up a server's requests. */
  readonly givesWay?: boolean;
}

export interface Turn {
  /** Whom the task is for. Clients take turns. */
  readonly client?: string | undefined;
  /** Stops the task, whether it waits or runs, and makes it fail with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
}

export interface RunOptions extends Turn {
  /** Names the game in an error. */
  readonly game: string;
  /** Of processor time, counted from when a process takes the task. */
  readonly timeLimitMilliseconds?: number;
}

export type TaskRunner = Pick<Pool, 'run'>;

const STALL_SECONDS = 10;

/** Runs games' code in other processes, which can hang, eat all memory or crash without harm to this one. A captured game's runs in headless Chromium. */
export class Pool {
  readonly threads: number;
  readonly chromium: Chromium = new Chromium();
  private readonly limits: Omit<Limits, 'timeLimitMilliseconds'>;
  private readonly need: Need;
  private readonly turns: Turns;
  private readonly tasks = new Set<AbortController>();
  private closed = false;

  constructor({
    threads = availableParallelism(),
    readyThreads = 1,
    memoryMegabytes = 2048,
    stallMilliseconds = 1000 * (Math.max(0, Number(process.env.RETICK_TICK_SECONDS)) || STALL_SECONDS),
    purpose = 'games',
    givesWay = false,
  }: PoolOptions = {}) {
    this.need = { purpose, memoryMegabytes, givesWay };
    this.threads = threads;
    this.limits = { memoryMegabytes, stallMilliseconds };
    this.turns = new Turns(threads);
    Runner.prepare(Math.min(readyThreads, threads), this.need);
  }

  /** A large input may be given as a function. That is called when the task's turn comes, so waiting takes no memory. */
  async run<Input, Output>(
    { moduleUrl, name, inBrowser }: Task<Input, Output>,
    input: NoInfer<Input | (() => Promise<Input>)>,
    { game, timeLimitMilliseconds = Infinity, client = '', signal }: RunOptions,
  ): Promise<Output> {
    signal?.throwIfAborted();
    if (this.closed) throw closedError();
    const limits = { ...this.limits, timeLimitMilliseconds };
    const stop = new AbortController();
    const start = async (): Promise<TaskResult> => {
      const request = { moduleUrl, name, limits, input: input instanceof Function ? await input() : input };
      stop.signal.throwIfAborted();
      if (!inBrowser || (inBrowser.cartridgeOf && !isCapturedCartridge(inBrowser.cartridgeOf(request.input))))
        return attempt(game, this.need, request, stop.signal);
      // Its steps take turns of their own, since it holds this one while it waits for them.
      const pool = this.onBehalfOf({ client: `${client} steps`, signal: stop.signal });
      const context = { ...limits, chromium: this.chromium, signal: stop.signal, pool };
      const output = await (await inBrowser.load())(request.input, context).catch((error) => {
        throw error instanceof PageStoppedError ? new StoppedError(game, error.tick, error.message) : error;
      });
      return { output };
    };
    const cancel = (): void => stop.abort(signal!.reason);
    signal?.addEventListener('abort', cancel);
    this.tasks.add(stop);
    const result = await new Promise<TaskResult>((resolve, reject) => {
      const withdraw = this.turns.add(client, () => start().then(resolve, reject));
      stop.signal.addEventListener('abort', () => withdraw() && reject(stop.signal.reason));
    }).finally(() => {
      signal?.removeEventListener('abort', cancel);
      this.tasks.delete(stop);
    });
    if ('code' in result) throw new RetickError(result.code, result.message);
    if ('error' in result) throw result.error;
    return result.output as Output;
  }

  /** This pool, for code that need not know whom its tasks are for. */
  onBehalfOf(turn: Turn): TaskRunner {
    return { run: (task, input, options) => this.run(task, input, { ...options, ...turn }) };
  }

  /** Stops and fails the tasks that are still running or waiting. */
  async close(): Promise<void> {
    this.closed = true;
    for (const task of this.tasks) task.abort(closedError());
    await this.chromium.close();
  }
}

/**
 * A process may die for another cause than its task: of what an earlier one left in it, or because someone killed it.
 * So the task gets a second try in a new process, which also finds the exact tick.
 */
async function attempt(game: string, need: Need, request: TaskRequest, signal: AbortSignal): Promise<TaskResult> {
  const { limits } = request;
  let outcome = await Runner.take(need).run(request, signal);
  signal.throwIfAborted();
  if ('status' in outcome && (outcome.report?.passed ?? 'memoryMegabytes') === 'memoryMegabytes') {
    const traceFromBeat = outcome.report?.task ? outcome.report.beats : 0;
    outcome = await new Runner(need).run({ ...request, traceFromBeat }, signal);
    signal.throwIfAborted();
  }
  if ('status' in outcome) throw stoppedError(game, outcome, limits);
  return outcome;
}

function closedError(): Error {
  return new Error('The pool was closed.');
}

/** Lends a pool to one job. */
export async function withPool<Result>(
  run: (pool: Pool) => Promise<Result>,
  options: PoolOptions = {},
): Promise<Result> {
  const pool = new Pool(options);
  try {
    return await run(pool);
  } finally {
    await pool.close();
  }
}
