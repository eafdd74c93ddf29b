import { RetickError } from '../../../engine/base/index.ts';
import { decodeReplay } from '../../../engine/replay/index.ts';
import { type Verdict, verify } from '../../../engine/run/index.ts';
import type { Simulation } from '../../../engine/tick/index.ts';
import { type Cartridge, missingCartridge } from '../../cartridges/cartridge.ts';
import { freshGame } from '../../cartridges/load.ts';
import { describeError } from '../../cartridges/places.ts';
import { cartridgeOf, defineTask, type Task } from '../../pool/task.ts';
import { type Collected, Collector, desyncRemark } from './collector.ts';
import type { SamplingProbe } from './probe.ts';

export interface PlayInput {
  readonly cartridge: Cartridge;
  readonly file: Uint8Array;
  readonly probe: SamplingProbe | undefined;
  readonly wantsEvents: boolean;
  /** For a run whose game never gets past this tick. */
  readonly cut?: { readonly tick: number; readonly remark: string };
}

export interface Played {
  readonly events?: Collected | undefined;
  readonly samples?: Collected | undefined;
}

const CUT = Symbol('cut');

/** Plays a replay once, as `inspect --events` does, for its events and a probe's samples. */
export const playTask: Task<PlayInput, Played> = defineTask(
  import.meta.url,
  'playTask',
  async ({ cartridge, file, probe, wantsEvents, cut }) => {
    const { replay } = decodeReplay(file);
    const game = await freshGame(cartridge);
    const collector = new Collector(probe);
    const isOwn = replay.cartridge === cartridge.hash;
    const onTick = (simulation: Simulation): void => {
      if (collector.isDue(simulation.tick)) collector.sample(simulation);
      if (simulation.tick === cut?.tick || (collector.failure !== undefined && !wantsEvents)) throw CUT;
    };
    let verdict: Pick<Verdict, 'ticks' | 'desync' | 'fault'> = { ticks: cut?.tick ?? 0 };
    try {
      verdict = verify(game, replay, { onEvents: (events) => collector.addEvents(events), onTick, distrusts: !isOwn });
    } catch (error) {
      if (error !== CUT) throw error;
    }
    const { ticks, desync, fault } = verdict;
    if (desync && !isOwn && replay.cartridge)
      throw new RetickError('missing_cartridge', missingCartridge(replay, cartridge));
    const remark =
      (desync && desyncRemark(desync)) ??
      (fault && `It counts up to its fault: ${describeError(fault)}`) ??
      cut?.remark;
    // A probe that alters one of JavaScript's own objects could be the cause, so such a run's events get a play of their own.
    const isSuspect = probe?.kind === 'code' && (desync || fault);
    return {
      events: wantsEvents && !isSuspect ? collector.packEvents(ticks, remark) : undefined,
      samples: probe && collector.packSamples(ticks, remark),
    };
  },
  { cartridgeOf, load: async () => (await import('./play-page.ts')).playPageForRows },
);
