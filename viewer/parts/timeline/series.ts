import type { SimulationClient } from '../../simulation/client.ts';
import type { TickRange } from '../transport/playhead.ts';

const STRETCH_TICKS = 6000;

/** One path's number at every tick so far. NaN where it had none. */
export interface Series {
  values: Float64Array;
  count: number;
}

/** Gathers the plotted paths over the whole run, a stretch at a time, and several in one pass. */
export class SeriesStore {
  readonly series = new Map<string, Series>();
  private readonly simulation: SimulationClient;
  private readonly onGrowth: () => void;
  private isFetching = false;

  constructor(simulation: SimulationClient, onGrowth: () => void) {
    this.simulation = simulation;
    this.onGrowth = onGrowth;
  }

  /** Drops all other paths, and catches up with indexing. */
  keep(paths: readonly string[]): void {
    for (const path of this.series.keys()) if (!paths.includes(path)) this.series.delete(path);
    for (const path of paths)
      if (!this.series.has(path)) this.series.set(path, { values: new Float64Array(0), count: 0 });
    if (!this.isFetching) void this.catchUp();
  }

  private async catchUp(): Promise<void> {
    this.isFetching = true;
    const { simulation } = this;
    for (;;) {
      const counts = [...this.series.values()].map(({ count }) => count);
      const from = Math.min(...counts);
      const to = Math.min(
        simulation.progress.indexedTick,
        from + STRETCH_TICKS - 1,
        ...counts.filter((count) => count > from).map((count) => count - 1),
      );
      if (from > to) break;
      const behind = [...this.series].filter(([, { count }]) => count === from);
      const stretches = await simulation.host.series(
        behind.map(([path]) => path),
        from,
        to,
      );
      behind.forEach(([, series], index) => {
        if (series.values.length <= to) {
          const known = series.values;
          series.values = new Float64Array(Math.max(simulation.progress.lastTick + 1, 2 * known.length));
          series.values.set(known);
        }
        series.values.set(stretches[index]!, from);
        series.count = to + 1;
      });
      this.onGrowth();
    }
    this.isFetching = false;
  }
}

/** At most two points a column, its least and its greatest, so that a spike of one tick still shows. */
export function decimate(
  { values, count }: Series,
  { from, to }: TickRange,
  columns: number,
): [number[], (number | null)[]] {
  const ticks: number[] = [];
  const last = Math.min(to, count - 1);
  const stride = Math.max(1, Math.ceil((to - from) / columns));
  for (let start = from; start <= last; start += stride) {
    let [least, greatest] = [start, start];
    for (let tick = start; tick <= Math.min(last, start + stride - 1); tick++) {
      const value = values[tick]!;
      if (value < values[least]! || Number.isNaN(values[least])) least = tick;
      if (value > values[greatest]! || Number.isNaN(values[greatest])) greatest = tick;
    }
    ticks.push(...new Set([Math.min(least, greatest), Math.max(least, greatest)]));
  }
  if (ticks.length > 0 && ticks.at(-1) !== last) ticks.push(last);
  return [ticks, ticks.map((tick) => (Number.isNaN(values[tick]) ? null : values[tick]!))];
}
