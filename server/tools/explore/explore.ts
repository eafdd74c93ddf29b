import { createRandom } from '../../../engine/numbers/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import type { Pool } from '../../pool/pool.ts';
import { Archive } from './archive.ts';
import { type RunOptions, type RunPlan, type RunResult, runTask } from './run.ts';

export interface ExploreOptions extends RunOptions {
  readonly runs: number;
}

/** A pool, or a share of one. */
export type Workers = Pick<Pool, 'run' | 'threads'>;

/** How many runs are planned ahead of the last result. It bounds the cores in use, and must not depend on them. */
const MIN_RUNS_AHEAD = 8;
const MAX_RUNS_AHEAD = 64;

/**
 * Plays runs on all cores, and gives their results in order. Each run is planned from a fixed set of earlier results,
 * so a seed gives the same runs on any machine.
 */
export async function* explore(
  pool: Workers,
  cartridge: Cartridge,
  { runs, ...options }: ExploreOptions,
): AsyncGenerator<RunResult> {
  const archive = new Archive();
  const random = createRandom(options.seed, 'archive');
  const planned: { readonly plan: RunPlan; result?: Promise<RunResult> }[] = [];
  try {
    for (let done = 0; done < runs; done++) {
      const ahead = Math.min(Math.max(MIN_RUNS_AHEAD, done >> 2), MAX_RUNS_AHEAD, runs - done);
      while (planned.length < ahead) {
        const run = done + planned.length;
        const from = goesOn(run) ? archive.choose(options.ticks, random) : undefined;
        planned.push({ plan: { ...options, cartridge, run, from, known: archive.snapshot() } });
      }
      for (const next of planned.slice(0, 2 * pool.threads)) {
        next.result ??= pool.run(runTask, next.plan, { game: cartridge.game });
        // Its error is thrown in its turn, unless the caller has stopped by then.
        next.result.catch(() => {});
      }
      const result = await planned.shift()!.result!;
      archive.add(result.finds, result.seen);
      yield result;
    }
  } finally {
    await Promise.allSettled(planned.map(({ result }) => result));
  }
}

/** The first twelve runs start from tick 0. After them, four go on from kept input, four start afresh, and so on. */
function goesOn(run: number): boolean {
  return run >= 12 && run % 8 >= 4;
}
