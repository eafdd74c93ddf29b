// A process of the pool. Its main thread runs one task at a time, and a second thread watches it.
import { Console } from 'node:console';
import { Worker } from 'node:worker_threads';
import { NO_TICK, RetickError, reportTicksTo } from '../../engine/base/index.ts';
import { describeError, locateError } from '../cartridges/places.ts';
import { noteBuiltIns } from './built-ins.ts';
import { FIND_PLACE, HEARTBEAT, sendReport, type TaskReply, type TaskRequest, type TaskResult } from './messages.ts';
import type { Task } from './task.ts';

const heartbeat = new Int32Array(new SharedArrayBuffer(HEARTBEAT.slots * Int32Array.BYTES_PER_ELEMENT));
const watchdog = new Worker(new URL('watchdog.js', import.meta.url), { workerData: heartbeat });
let taskCount = 0;

// The parent shows this process's standard output, and keeps its standard error to tell why it died.
globalThis.console = new Console(process.stdout);
const areBuiltInsChanged = noteBuiltIns();

Object.defineProperty(globalThis, FIND_PLACE, { value: () => locateError(new Error()) });
// Ctrl-C reaches every process of a terminal, and the parent may want its tasks finished.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
process.on('disconnect', () => process.exit());
process.on('message', async (request: TaskRequest) => {
  const reply = await answer(request);
  try {
    process.send!(reply);
  } catch (error) {
    process.send!({ ...reply, result: { error } });
  }
});
// Nearly every game's task needs it, and the parent is still preparing the first.
if (process.argv[2] === 'games') void import('../../engine/game/index.ts');

async function answer(request: TaskRequest): Promise<TaskReply> {
  const result = await run(request).catch((error) =>
    // An error loses its class between processes, and only this one has the source map.
    error instanceof RetickError ? { code: error.code, message: describeError(error) } : { error },
  );
  heartbeat[HEARTBEAT.task] = 0;
  // Not immediates, which run before the next task comes. The canvas leaves one after most pictures.
  const hasTimers = process.getActiveResourcesInfo().includes('Timeout');
  const isHalfFull = process.memoryUsage.rss() > (request.limits.memoryMegabytes * 2 ** 20) / 2;
  return { result, spent: hasTimers || isHalfFull || areBuiltInsChanged() };
}

async function run({ moduleUrl, name, input, limits, traceFromBeat }: TaskRequest): Promise<TaskResult> {
  const task: Task<unknown, unknown> = (await import(moduleUrl))[name];
  watchdog.postMessage(limits);
  heartbeat.set([NO_TICK, 0, ++taskCount]);
  if (traceFromBeat !== undefined) sendReport(heartbeat);
  reportTicksTo(traceFromBeat === undefined ? heartbeat : traced(traceFromBeat));
  const globals = new Set(Reflect.ownKeys(globalThis));
  try {
    return { output: await task.run(input) };
  } finally {
    // What a game keeps in a global must not reach the next run.
    for (const key of Reflect.ownKeys(globalThis)) if (!globals.has(key)) Reflect.deleteProperty(globalThis, key);
  }
}

function traced(fromBeat: number): Int32Array {
  return new Proxy(heartbeat, {
    set(_, slot, value) {
      heartbeat[Number(slot)] = value;
      if (Number(slot) === HEARTBEAT.beats && value >= fromBeat) sendReport(heartbeat);
      return true;
    },
  });
}
