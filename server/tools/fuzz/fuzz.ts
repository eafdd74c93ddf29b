import type { Cartridge } from '../../cartridges/cartridge.ts';
import { type ExploreOptions, explore, type Workers } from '../explore/explore.ts';
import { addMarks, type Marks } from '../explore/marked.ts';
import { type Reach, reachTask } from '../explore/reach.ts';
import { type Shrunk, shrinkTask } from './task.ts';

export type FuzzOptions = Omit<ExploreOptions, 'checksInvariants'>;

export interface Fuzzed {
  readonly runs: number;
  readonly ticks: number;
  readonly invariants: number;
  readonly reach: Reach;
  readonly shrunk: Shrunk | undefined;
}

export const FUZZ_DEFAULTS: FuzzOptions = { seed: 1, runs: 100, ticks: 3600 };

/** Explores until a run fails, and shrinks that run. */
export async function fuzz(pool: Workers, cartridge: Cartridge, options: FuzzOptions): Promise<Fuzzed> {
  const { game } = cartridge;
  const total = { runs: 0, ticks: 0, invariants: 0 };
  let marks: Marks = new Uint8Array();
  let shrunk: Shrunk | undefined;
  for await (const run of explore(pool, cartridge, { ...options, checksInvariants: true })) {
    Object.assign(total, { runs: total.runs + 1, ticks: total.ticks + run.ticks, invariants: run.invariants });
    marks = addMarks(marks, run.marks);
    if (run.failed) shrunk = await pool.run(shrinkTask, { cartridge, script: run.plays.at(-1)!.script }, { game });
    if (shrunk) break;
  }
  return { ...total, shrunk, reach: await pool.run(reachTask, { cartridge, marks }, { game }) };
}
