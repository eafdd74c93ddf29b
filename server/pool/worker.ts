import { Console } from 'node:console';
import { threadId } from 'node:worker_threads';
import { RetickError, reportTicksTo } from '../../engine/base/index.ts';
import { describeError } from '../cartridges/load.ts';
import { HEARTBEAT, type Task, type TaskReply, type TaskRequest } from './task.ts';

// What a game logs must not land in a command's result.
globalThis.console = new Console(process.stderr);

export default async function runTask({ moduleUrl, name, input, heartbeat }: TaskRequest): Promise<TaskReply> {
  const task: Task<unknown, unknown> = (await import(moduleUrl))[name];
  reportTicksTo(heartbeat);
  heartbeat[HEARTBEAT.threadId] = threadId;
  try {
    return { output: await task.run(input) };
  } catch (error) {
    // An error loses its class between threads, and only this thread has the source map.
    if (error instanceof RetickError) return { code: error.code, message: describeError(error) };
    throw error;
  } finally {
    reportTicksTo(undefined);
  }
}
