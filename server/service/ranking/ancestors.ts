// In a game that inherits, a run starts with what earlier runs left it. Those runs are its ancestors, and it is their
// heir. An heir ranks only if every ancestor does, or a cheated run could hand its gains to a clean one.
import type { PastRun } from '../../../engine/game/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import type { PendingReplay } from '../store/replays.ts';
import type { Store } from '../store/store.ts';
import { MAX_CHECK_MILLISECONDS, type RankingContext } from './context.ts';
import { type Eligibility, inheritsTask } from './tasks.ts';
import { PASSING_REASONS } from './unranked.ts';

export interface Ancestry {
  /** Every ancestor ranks, and the setup holds just what they left. */
  readonly isSound: boolean;
  /** The digest of an ancestor that the server has not verified, but may yet. */
  readonly missing?: string;
}

interface Ancestor extends PastRun {
  readonly seed: number;
}

const MAX_ANCESTORS = 100;

export async function checkAncestors(
  { store, pool }: RankingContext,
  cartridge: Cartridge,
  { setup, sources }: NonNullable<Eligibility['inherited']>,
): Promise<Ancestry> {
  if (sources.length > MAX_ANCESTORS || !sources.every((digest) => /^[0-9a-f]{64}$/.test(digest))) {
    return { isSound: false };
  }
  const ancestors: Ancestor[] = [];
  for (const digest of sources) {
    const result = await store.rankings.resultOf(digest);
    if (!result) return { isSound: false, missing: digest };
    const { game, seed, verified_ticks: tick, outcome } = result;
    if (game !== cartridge.game) return { isSound: false };
    ancestors.push({ replay: digest, seed, tick, outcome: JSON.parse(outcome!) });
  }
  if (ancestors.some((one) => ancestors.some((other) => countsAgain(one, other)))) return { isSound: false };
  const runs = ancestors.map(({ seed: _seed, ...run }) => run);
  const limits = { game: cartridge.game, timeLimitMilliseconds: MAX_CHECK_MILLISECONDS };
  return { isSound: await pool.run(inheritsTask, { cartridge, setup, runs }, limits) };
}

/**
 * A player who was offline sends several runs at once, so an heir may be verified before its ancestor is. This makes
 * the heirs whose wait is over pending, and gives them: those of one ancestor, or without a digest, all.
 */
export function releaseHeirs(store: Store, ancestor?: string): Promise<PendingReplay[]> {
  return store.rankings.release(PASSING_REASONS, ancestor);
}

/** A run leaves its gains once. So it cannot be named twice, nor beside a replay that resumes it. */
function countsAgain(one: Ancestor, other: Ancestor): boolean {
  return one !== other && (one.replay === other.replay || (one.seed === other.seed && !one.outcome.over));
}
