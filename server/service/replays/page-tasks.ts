// The browser's side of the tasks that play a stored replay.
import { playPage } from '../../headless/play.ts';
import type { TaskContext } from '../../pool/task.ts';
import { reportedTask } from '../../tools/crashes/tasks.ts';
import { UNRANKED } from '../ranking/unranked.ts';
import { MAX_TICKS_AFTER_DESYNC, type PlayInput, type Verification } from './play-tasks.ts';
import { READING, readFileTask } from './read-tasks.ts';

export async function verifyPage({ cartridge, file }: PlayInput, context: TaskContext): Promise<Verification> {
  const log = await context.pool.run(readFileTask, file, READING);
  const {
    tick: ticks,
    outcome,
    desync,
  } = await playPage(context, cartridge, log, { maxTicksAfterDesync: MAX_TICKS_AFTER_DESYNC });
  return {
    ticks,
    outcome: ticks === log.ticks ? outcome : null,
    desync,
    fault: undefined,
    thrown: await context.pool.run(reportedTask, file, READING),
    moduleState: undefined,
    digest: log.digest,
    made: { keyframes: [], isDeadEnd: false },
    eligibility: { unranked: UNRANKED.captured, inherited: undefined },
  };
}

export async function picturePage(
  { cartridge, file, tick }: PlayInput & { tick: number },
  context: TaskContext,
): Promise<Uint8Array> {
  const log = await context.pool.run(readFileTask, file, READING);
  return (await playPage(context, cartridge, log, { toTick: tick, picture: true })).picture!;
}
