// What passes between the pool, one of its processes, and that process's watchdog.
import { writeSync } from 'node:fs';
import type { ErrorCode } from '../../engine/base/index.ts';

export interface Limits {
  readonly memoryMegabytes: number;
  readonly stallMilliseconds: number;
  readonly timeLimitMilliseconds: number;
}

export interface TaskRequest {
  readonly moduleUrl: string;
  readonly name: string;
  readonly input: unknown;
  readonly limits: Limits;
  /** From this beat on, each one is reported before its tick runs. That is slow, but a sudden death then has a tick. */
  readonly traceFromBeat?: number;
}

export type TaskResult =
  { readonly output: unknown } | { readonly code: ErrorCode; readonly message: string } | { readonly error: unknown };

export interface TaskReply {
  readonly result: TaskResult;
  /** The task left something behind that the next one could meet, so the process takes no other. */
  readonly spent: boolean;
}

/** How far a task has come. Each is a line of JSON on a pipe of its own, which works while the task's thread is stuck. */
export interface Report {
  readonly tick: number;
  readonly beats: number;
  /** Counts the process's tasks, and is 0 between two. */
  readonly task: number;
  /** The limit for which the watchdog is about to end the process. */
  readonly passed?: keyof Limits;
  /** Where in the author's files a stuck task is. */
  readonly place?: string | undefined;
  /** Its stack at several moments. */
  readonly stacks?: readonly string[] | undefined;
}

/** Processes are not shared between the two, so neither loads the other's libraries or meets what it left. */
export type Purpose = 'games' | 'sql';

export const REPORT_FD = 4;

/** The slots of the memory that a task shares with the watchdog. The engine writes the first two. */
export const HEARTBEAT = { tick: 0, beats: 1, task: 2, slots: 3 } as const;

/** A global of the task's thread: a function that gives the author's place from which it was called. */
export const FIND_PLACE = 'retickFindPlace';

export function sendReport(heartbeat: Int32Array, stop: Pick<Report, 'passed' | 'place' | 'stacks'> = {}): void {
  const [tick, beats, task] = heartbeat;
  writeSync(REPORT_FD, `${JSON.stringify({ tick, beats, task, ...stop })}\n`);
}
