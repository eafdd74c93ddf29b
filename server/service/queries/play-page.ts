// How a captured game takes part: its page gives events and states, and the probe then reads those in the pool.
import { beat, RetickError } from '../../../engine/base/index.ts';
import { type GameEvent, readMachines } from '../../../engine/game/index.ts';
import { missingCartridge } from '../../cartridges/cartridge.ts';
import type { Played as PlayedPage } from '../../headless/play.ts';
import { defineTask, type Task, type TaskContext } from '../../pool/task.ts';
import { READING, readFileTask } from '../replays/read-tasks.ts';
import { Collector, desyncRemark } from './collector.ts';
import type { Played, PlayInput } from './play.ts';

interface PageRun extends Pick<PlayInput, 'probe' | 'wantsEvents'>, Pick<PlayedPage, 'tick' | 'events' | 'samples'> {
  readonly remark: string | undefined;
}

export async function playPageForRows(input: PlayInput, context: TaskContext): Promise<Played> {
  const { cartridge, file, probe, wantsEvents, cut } = input;
  const log = await context.pool.run(readFileTask, file, READING);
  const { playPage } = await import('../../headless/play.ts');
  const request = { sampleEvery: probe?.every, toTick: cut?.tick };
  const { tick, events, samples, desync } = await playPage(context, cartridge, log, request);
  if (desync && log.header.cartridge && log.header.cartridge !== cartridge.hash)
    throw new RetickError('missing_cartridge', missingCartridge(log.header, cartridge));
  const run = { probe, wantsEvents, tick, events, samples, remark: desync ? desyncRemark(desync) : cut?.remark };
  return context.pool.run(collectTask, run, { game: cartridge.game });
}

export const collectTask: Task<PageRun, Played> = defineTask(
  import.meta.url,
  'collectTask',
  ({ probe, wantsEvents, tick: ticks, events, samples, remark }) => {
    const collector = new Collector(probe);
    const machines = readMachines({});
    let next = 0;
    const eventsUntil = (tick: number): GameEvent[] => {
      const first = next;
      while (next < events.length && events[next]!.tick <= tick) next++;
      return events.slice(first, next);
    };
    // A page that shows no state gives no rows.
    const shown = samples.filter(({ state }) => state !== undefined && state !== null);
    for (const { tick, state: world } of shown) {
      beat(tick);
      collector.addEvents(eventsUntil(tick));
      if (collector.isDue(tick)) collector.sample({ tick, world, machines });
    }
    collector.addEvents(events.slice(next));
    return {
      events: wantsEvents ? collector.packEvents(ticks, remark) : undefined,
      samples: probe && collector.packSamples(ticks, remark),
    };
  },
);
