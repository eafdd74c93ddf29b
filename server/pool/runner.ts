import { type ChildProcess, fork } from 'node:child_process';
import type { Socket } from 'node:net';
import { constants, getPriority, setPriority } from 'node:os';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { type Purpose, REPORT_FD, type Report, type TaskReply, type TaskRequest, type TaskResult } from './messages.ts';
import { builtUrl } from './task.ts';

/** How a process ended while it held a task. */
export interface Death {
  /** The last that was heard of it, if anything was. */
  readonly report: Report | undefined;
  /** A signal's name, or an exit status. */
  readonly status: string | number | null;
  /** The end of what Node wrote on standard error. */
  readonly lastWords: string;
}

/** What a process is started for. */
export interface Need {
  readonly purpose: Purpose;
  readonly memoryMegabytes: number;
  readonly givesWay: boolean;
}

const CHILD = fileURLToPath(builtUrl(import.meta.url.replace(/runner(\.\w+)$/, 'child$1')));
const IDLE_MILLISECONDS = 60_000;
const MAX_LAST_WORDS = 16_384;
const NICENESS = 7;

/** Every pool draws on these, so the process that checked a game's build goes on to play it. */
const idle = new Set<Runner>();

/** One process that runs tasks. While idle it keeps no program from ending, and it never outlives its parent. */
export class Runner {
  readonly kind: string;
  private readonly child: ChildProcess;
  private report: Report | undefined;
  private settle: ((outcome: TaskReply | Death) => void) | undefined;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(need: Need) {
    this.kind = kindOf(need);
    this.child = fork(CHILD, [need.purpose], {
      // Not the parent's: a loader such as tsx would give the process two copies of the engine, and no heartbeat.
      execArgv: [`--max-old-space-size=${need.memoryMegabytes}`],
      // A task makes no connection, and reading these certificates can take longer than starting Node.
      env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
      serialization: 'advanced',
      // What a game logs goes to standard error, and never into a command's result.
      stdio: ['ignore', 2, 'pipe', 'ipc', 'pipe'],
    });
    if (need.givesWay && this.child.pid) lowerPriority(this.child.pid);
    let lastWords = '';
    this.child.on('error', (error) => (lastWords += error.message));
    this.child.stderr?.on('data', (text) => (lastWords = (lastWords + text).slice(-MAX_LAST_WORDS)));
    this.child.on('message', (reply: TaskReply) => this.settle?.(reply));
    const input = this.child.stdio?.[REPORT_FD] as Socket | undefined;
    if (input) createInterface({ input }).on('line', (line) => (this.report = JSON.parse(line)));
    this.child.on('close', (code, signal) => {
      idle.delete(this);
      this.settle?.({ report: this.report, status: signal ?? code, lastWords });
    });
  }

  /** The idle process that worked last, whose code is the warmest, or else a new one. */
  static take(need: Need): Runner {
    return idleOf(need).at(-1) ?? new Runner(need);
  }

  /** Starts processes until this many are idle. */
  static prepare(count: number, need: Need): void {
    for (let ready = idleOf(need).length; ready < count; ready++) new Runner(need).rest();
  }

  /** An abort ends the process. */
  async run(request: TaskRequest, signal: AbortSignal): Promise<TaskResult | Death> {
    const stop = (): void => this.stop();
    const outcome = await new Promise<TaskReply | Death>((resolve) => {
      // Input that cannot be sent throws here, and leaves the process idle.
      this.rest();
      this.child.send?.(request);
      this.settle = resolve;
      this.report = undefined;
      idle.delete(this);
      clearTimeout(this.idleTimer);
      this.holdParent('ref');
      signal.addEventListener('abort', stop);
    });
    signal.removeEventListener('abort', stop);
    this.settle = undefined;
    if (!('result' in outcome)) return outcome;
    if (outcome.spent || signal.aborted) this.stop();
    else this.rest();
    return outcome.result;
  }

  private stop(): void {
    idle.delete(this);
    this.child.kill('SIGKILL');
  }

  private rest(): void {
    idle.add(this);
    this.holdParent('unref');
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => this.stop(), IDLE_MILLISECONDS).unref();
  }

  private holdParent(how: 'ref' | 'unref'): void {
    const { child } = this;
    for (const handle of [child, child.channel, child.stderr, child.stdio?.[REPORT_FD]])
      (handle as Socket | null)?.[how]();
  }
}

function lowerPriority(pid: number): void {
  try {
    setPriority(pid, Math.min(getPriority() + NICENESS, constants.priority.PRIORITY_LOW));
  } catch {
    // Where the system does not allow it, requests wait a little longer.
  }
}

function idleOf(need: Need): Runner[] {
  const kind = kindOf(need);
  return [...idle].filter((runner) => runner.kind === kind);
}

/** A process's heap and priority are fixed when it starts, and so is the folder from which its messages name files. */
function kindOf({ purpose, memoryMegabytes, givesWay }: Need): string {
  return `${purpose} ${memoryMegabytes} ${givesWay} ${process.cwd()}`;
}
