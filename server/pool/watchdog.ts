// The second thread of a pool's process. It ends the process when a task passes a limit, or when the parent has gone.
import { setTimeout as delay } from 'node:timers/promises';
import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { FIND_PLACE, HEARTBEAT, type Limits, type Report, sendReport } from './messages.ts';

const WATCH_MILLISECONDS = 50;
/** Time counts while the process runs, so that a busy machine fails no game. Waiting counts a little, or it might never end. */
const WAITING_SHARE = 0.1;
/** For Node itself, and for garbage. */
const SPARE_MEGABYTES = 256;
const PATIENCE_MILLISECONDS = 3000;
/** Enough to catch a loop outside each function that it calls. */
const STACK_SAMPLES = 24;

const heartbeat: Int32Array = workerData;
const read = (slot: keyof typeof HEARTBEAT): number => Atomics.load(heartbeat, HEARTBEAT[slot]);

try {
  await watch();
} finally {
  process.kill(process.pid, 'SIGKILL');
}

async function watch(): Promise<void> {
  let limits: Limits | undefined;
  let seen = { task: 0, beats: 0, ranFor: 0, stalledFor: 0 };
  for (;;) {
    const spent = await pause();
    const [task, beats] = [read('task'), read('beats')];
    for (let sent = receiveMessageOnPort(parentPort!); sent; sent = receiveMessageOnPort(parentPort!))
      limits = sent.message;
    // Between tasks too, since a write is what fails once the parent has gone.
    sendReport(heartbeat);
    const goesOn = task !== 0 && task === seen.task;
    const stalledFor = goesOn && beats > 0 && beats === seen.beats ? seen.stalledFor + spent : 0;
    seen = { task, beats, ranFor: goesOn ? seen.ranFor + spent : 0, stalledFor };
    if (!limits) continue;
    // The heap's own limit covers neither typed arrays nor WebAssembly.
    if (process.memoryUsage.rss() > (limits.memoryMegabytes + SPARE_MEGABYTES) * 2 ** 20)
      return sendReport(heartbeat, { passed: 'memoryMegabytes' });
    if (seen.ranFor >= limits.timeLimitMilliseconds) return sendReport(heartbeat, { passed: 'timeLimitMilliseconds' });
    if (stalledFor >= limits.stallMilliseconds) {
      const found = await Promise.race([
        findBusyPlace().catch(() => undefined),
        delay(PATIENCE_MILLISECONDS, undefined),
      ]);
      // If the task has just ended, the process may already hold another.
      if (read('task') === task) return sendReport(heartbeat, { passed: 'stallMilliseconds', ...found });
    }
  }
}

/** Gives the milliseconds that count against the task. */
async function pause(): Promise<number> {
  const before = process.cpuUsage();
  await delay(WATCH_MILLISECONDS);
  const { user, system } = process.cpuUsage(before);
  return Math.min(WATCH_MILLISECONDS, Math.max((user + system) / 1000, WATCH_MILLISECONDS * WAITING_SHARE));
}

/** The inspector interrupts the stuck thread to evaluate an expression, so an error made there has the loop's stack. */
async function findBusyPlace(): Promise<Pick<Report, 'place' | 'stacks'>> {
  const session = new (await import('node:inspector/promises')).Session();
  session.connectToMainThread();
  const evaluate = async (expression: string) => (await session.post('Runtime.evaluate', { expression })).result.value;
  const place = await evaluate(`${FIND_PLACE}()`);
  const stacks = new Set<string>();
  for (let sample = 0; sample < STACK_SAMPLES; sample++) stacks.add(await evaluate('new Error().stack'));
  return { place, stacks: [...stacks] };
}
