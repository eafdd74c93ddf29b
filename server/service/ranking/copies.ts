// Several people may rank on one seed, so each run is compared with the others on it. Of two that are alike, the
// original is the one whose inputs reached the server first. Neither a session's start nor its end says that: a copier
// can open a session early, and can finish before the player whom they watch.
import type { Cartridge } from '../../cartridges/cartridge.ts';
import type { Rival } from '../store/openings.ts';
import type { ReplayRow } from '../store/tables.ts';
import { MAX_CHECK_MILLISECONDS, type RankingContext } from './context.ts';
import { openingTask, type Received, repeatsTask, strokesTask } from './copy-tasks.ts';

export interface Suspect {
  readonly row: ReplayRow;
  readonly cartridge: Cartridge;
  /** What running it takes at most. */
  readonly timeLimitMilliseconds: number;
}

const COMPARING = { game: 'Comparing the runs of a seed', timeLimitMilliseconds: MAX_CHECK_MILLISECONDS } as const;
const OPENINGS_A_TASK = 200;

/**
 * Stores the opening of each run on this one's seed, and says whether there are others. A run that has its seed to
 * itself needs none, unless others are sure to come.
 */
export async function noteOpenings(context: RankingContext, row: ReplayRow): Promise<boolean> {
  const { openings } = context.store;
  const hasRivals = await openings.hasRivals(row);
  if (!hasRivals && row.day === null) return false;
  for (const run of await openings.outdated(row)) {
    const received = await receivedOf(context, run);
    if (received) await openings.put(run, await context.pool.run(openingTask, received, COMPARING));
  }
  return hasRivals;
}

/** Whether what the run played after this tick repeats the opening of another run on its seed. */
export async function isCopy(context: RankingContext, suspect: Suspect, afterTick: number): Promise<boolean> {
  const { store, pool } = context;
  const { row, cartridge, timeLimitMilliseconds } = suspect;
  const received = await receivedOf(context, row);
  if (!received) return false;
  const limits = { game: row.game, timeLimitMilliseconds };
  const clocks = await pool.run(strokesTask, { ...received, cartridge, afterTick }, limits);
  const isBlank = afterTick === 0 && clocks[0]!.every((strokes) => strokes.length === 0);
  for (let after = ''; ; ) {
    const page = await store.openings.ofRivals(row, after, OPENINGS_A_TASK);
    // A run without any input is the start of every other.
    if (isBlank && page.some(({ created_at }) => created_at < row.created_at)) return true;
    const openings = page.map(({ strokes }) => strokes);
    if (openings.length > 0 && (await pool.run(repeatsTask, { clocks, openings }, COMPARING))) return true;
    if (page.length < OPENINGS_A_TASK) return false;
    after = page.at(-1)!.replay;
  }
}

/** Undefined for a replay that has just been deleted. */
async function receivedOf({ store }: RankingContext, run: Rival): Promise<Received | undefined> {
  const file = await store.chunks.file(run.id);
  const arrivals = await store.openings.arrivalsOf(run);
  return file && arrivals.length > 0 ? { file, arrivals } : undefined;
}
