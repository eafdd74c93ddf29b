import { type Cartridge, isCapturedCartridge } from '../../cartridges/cartridge.ts';
import type { RankForecast, RunOutline } from '../../protocol/types.ts';
import { checkAncestors } from './ancestors.ts';
import { judgeOrigin, type Origin, ownerOfRun, type Player, runnerOf } from './arrival.ts';
import { MAX_CHECK_MILLISECONDS, type RankingContext } from './context.ts';
import { dayOfRun, whyNotDaily } from './daily.ts';
import { startTask } from './tasks.ts';
import { lastingReason, UNRANKED } from './unranked.ts';

/** What arrival and verification will say of a run that a person is about to play. It writes nothing. */
export async function forecastRank(
  context: RankingContext,
  cartridge: Cartridge,
  { id, seed, setup, parent, usesCommands }: RunOutline,
  player: Player,
): Promise<RankForecast> {
  const { store, pool } = context;
  const { game, version } = cartridge;
  if (isCapturedCartridge(cartridge)) return { unranked: UNRANKED.captured, awaitsAncestor: false };
  const judged = await whyOriginIsUnranked(context, { game, version, seed, parent, playedBy: 'person' }, player);
  // Once its first chunk is in, the run holds the seed itself, and has been judged for real.
  const arrived = await store.replays.get(id);
  const reason = arrived ? lastingReason(arrived) : judged;
  if (reason) return { unranked: reason, awaitsAncestor: false };
  const limits = { game, timeLimitMilliseconds: MAX_CHECK_MILLISECONDS };
  const eligibility = await pool.run(startTask, { cartridge, setup, usesCommands }, limits);
  const { inherited } = eligibility;
  const day = arrived ? arrived.day : parent ? null : await dayOfRun(store, { game, seed });
  const unranked = eligibility.unranked ?? whyNotDaily(day, eligibility);
  if (unranked || !inherited) return { unranked, awaitsAncestor: false };
  const { isSound, missing } = await checkAncestors(context, cartridge, inherited);
  return { unranked: isSound ? null : UNRANKED.ancestors, awaitsAncestor: missing !== undefined };
}

async function whyOriginIsUnranked(context: RankingContext, origin: Origin, player: Player): Promise<string | null> {
  const { unranked, resumes } = await judgeOrigin(context, origin, await ownerOfRun(context.store, origin, player));
  const { store } = context;
  if (unranked || resumes || (await dayOfRun(store, origin))) return unranked;
  if (await store.rankings.hasPlayedSeed(origin, runnerOf(player.owner))) return UNRANKED.taken;
  return (await store.rankings.isSeedClosed({ ...origin, runner: runnerOf(player.owner) })) ? UNRANKED.closed : null;
}
