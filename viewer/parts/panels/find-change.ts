import type { SimulationClient } from '../../simulation/client.ts';

/** The search asks for this much at a time, so that it can report and be called off. */
const STRETCH_TICKS = 1200;

export interface ChangeSearch {
  readonly path: string;
  readonly tick: number;
  readonly direction: 1 | -1;
  readonly signal: AbortSignal;
  report(tick: number): void;
}

/** The nearest other tick, in one direction, on which a value differs from the tick before. */
export async function findChange(
  simulation: SimulationClient,
  { path, tick, direction, signal, report }: ChangeSearch,
): Promise<number | undefined> {
  let edge = direction > 0 ? tick : tick - 1;
  while (!signal.aborted) {
    await simulation.reach(direction > 0 ? edge + STRETCH_TICKS : edge);
    const next = Math.max(0, Math.min(simulation.progress.indexedTick, edge + direction * STRETCH_TICKS));
    if ((next - edge) * direction <= 0) break;
    const [after, until] = direction > 0 ? [edge, next] : [next, edge];
    const found = await simulation.host.findChange(path, after, until, direction > 0 ? 'first' : 'last');
    if (found !== undefined) return found;
    edge = next;
    if (!signal.aborted) report(edge);
  }
  return undefined;
}
