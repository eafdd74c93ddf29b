// In a game that inherits, a run starts with what earlier runs left it. Those runs are its ancestors, and it is their
// heir. An heir ranks only if every ancestor does, or a cheated run could hand its gains to a clean one.
import type { PastRun } from '../../../engine/game/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import type { JobContext } from '../jobs/job.ts';
import { type Eligibility, inheritsTask } from './tasks.ts';

export interface Ancestry {
  /** Every ancestor ranks, and the setup holds just what they left. */
  readonly isSound: boolean;
  /** The digest of an ancestor that the server has not verified, but may yet. */
  readonly missing?: string;
}

const MAX_ANCESTORS = 100;
const MAX_CHECK_MILLISECONDS = 60_000;

export async function checkAncestors(
  { store, pool }: JobContext,
  cartridge: Cartridge,
  { setup, sources }: NonNullable<Eligibility['inherited']>,
): Promise<Ancestry> {
  if (sources.length > MAX_ANCESTORS || !sources.every((digest) => /^[0-9a-f]{64}$/.test(digest))) {
    return { isSound: false };
  }
  const runs: PastRun[] = [];
  for (const digest of sources) {
    const run = await store.rankings.rankedWithDigest(digest);
    if (!run) return { isSound: false, missing: digest };
    if (run.game !== cartridge.game) return { isSound: false };
    runs.push({ replay: digest, tick: run.verified_ticks, outcome: JSON.parse(run.outcome!) });
  }
  const limits = { game: cartridge.game, timeLimitMilliseconds: MAX_CHECK_MILLISECONDS };
  return { isSound: await pool.run(inheritsTask, { cartridge, setup, runs }, limits) };
}
