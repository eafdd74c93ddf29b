import type { GameEvent } from '../../../engine/game/index.ts';
import type { Desync } from '../../../engine/run/index.ts';
import { describeDesync } from '../../base/text.ts';
import { describeError } from '../../cartridges/places.ts';
import { KNOWN_COLUMNS, type SamplingProbe } from './probe.ts';
import { type PackedRows, Rows, TOO_MANY_ROWS } from './rows.ts';
import { type Moment, Sampler } from './sampler.ts';

/** What one play gave for one table. Without `rows` the run is skipped, and the remark says why. */
export interface Collected {
  readonly ticks: number;
  readonly rows?: PackedRows | undefined;
  readonly remark?: string | undefined;
}

/** Gathers the events and the samples of one play, whatever plays it. */
export class Collector {
  /** Set once the probe has thrown. It is then asked no more. */
  failure: string | undefined;
  private readonly events: GameEvent[] = [];
  private readonly sampler: Sampler | undefined;
  private sampledEvents = 0;

  constructor(probe: SamplingProbe | undefined) {
    this.sampler = probe && new Sampler(probe);
  }

  addEvents(events: readonly GameEvent[]): void {
    for (const event of events) this.events.push(event);
  }

  isDue(tick: number): boolean {
    return this.sampler !== undefined && tick > 0 && tick % this.sampler.every === 0 && this.failure === undefined;
  }

  /** Call it at each tick that is due, after that tick's events. */
  sample(moment: Moment): void {
    try {
      this.sampler!.sample(moment, this.events.slice(this.sampledEvents));
      this.sampledEvents = this.events.length;
    } catch (error) {
      this.failure = `The probe failed at tick ${moment.tick}: ${describeError(error)}`;
    }
  }

  packEvents(ticks: number, remark: string | undefined): Collected {
    const rows = new Rows(KNOWN_COLUMNS.events);
    for (const { tick, type, ...data } of this.events) rows.add(tick, { type, data });
    return pack(rows, ticks, remark);
  }

  packSamples(ticks: number, remark: string | undefined): Collected {
    if (this.failure !== undefined) return { ticks: 0, remark: this.failure };
    return pack(this.sampler!.rows, ticks, remark ?? this.sampler!.remark);
  }
}

export function desyncRemark(desync: Desync): string {
  return `It is not the run that was recorded: ${describeDesync(desync)}.`;
}

function pack(rows: Rows, ticks: number, remark: string | undefined): Collected {
  const packed = rows.pack();
  return packed ? { ticks, rows: packed, remark } : { ticks: 0, remark: TOO_MANY_ROWS };
}
