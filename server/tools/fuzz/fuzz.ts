import type { Replay } from '../../../engine/replay/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import type { Pool } from '../../pool/pool.ts';
import type { ExploreOptions } from './explore.ts';
import type { FailingRun } from './shrink.ts';
import { shrinkTask, tryTask } from './task.ts';

export interface FuzzOptions extends Omit<ExploreOptions, 'run'> {
  readonly runs: number;
}

export interface Fuzzed {
  readonly runs: number;
  readonly ticks: number;
  readonly invariants: number;
  readonly shrunk?: FailingRun & { readonly replay?: Replay; readonly inputsBefore: number };
}

/** Tries runs in batches and takes the first that fails, so the result does not depend on the number of cores. */
export async function fuzz(pool: Pool, cartridge: Cartridge, { runs, ...options }: FuzzOptions): Promise<Fuzzed> {
  const { game } = cartridge;
  const total = { runs: 0, ticks: 0, invariants: 0 };
  while (total.runs < runs) {
    const batch = Array.from({ length: Math.min(2 * pool.threads, runs - total.runs) }, (_, index) =>
      pool.run(tryTask, { ...options, cartridge, run: total.runs + index }, { game }),
    );
    for (const { ticks, invariants, found } of await Promise.all(batch)) {
      Object.assign(total, { runs: total.runs + 1, ticks: total.ticks + ticks, invariants });
      if (!found) continue;
      const shrunk = await pool.run(shrinkTask, { cartridge, found }, { game });
      const inputsBefore = found.script.inputs.filter(({ tick }) => tick <= found.failure.tick).length;
      return { ...total, shrunk: { ...shrunk, inputsBefore } };
    }
  }
  return total;
}
