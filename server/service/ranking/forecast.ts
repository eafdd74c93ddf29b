import type { Cartridge } from '../../cartridges/cartridge.ts';
import type { Pool } from '../../pool/pool.ts';
import type { RankForecast, RunOutline } from '../../protocol/types.ts';
import { checkAncestors } from './ancestors.ts';
import { type ArrivalContext, judgeOrigin, type Origin, ownerOfRun, type Player } from './arrival.ts';
import { startTask } from './tasks.ts';
import { lastingReason, UNRANKED } from './unranked.ts';

export interface ForecastContext extends ArrivalContext {
  readonly players: Pick<Pool, 'run'>;
}

const MAX_CHECK_MILLISECONDS = 10_000;

/** What arrival and verification will say of a run that a person is about to play. It writes nothing. */
export async function forecastRank(
  context: ForecastContext,
  cartridge: Cartridge,
  { id, seed, setup, parent, usesCommands }: RunOutline,
  player: Player,
): Promise<RankForecast> {
  const { store, players } = context;
  const { game, version } = cartridge;
  const judged = await whyOriginIsUnranked(context, { game, version, seed, parent, playedBy: 'person' }, player);
  // Once its first chunk is in, the run holds the seed itself, and has been judged for real.
  const arrived = await store.replays.get(id);
  const reason = arrived ? lastingReason(arrived) : judged;
  if (reason) return { unranked: reason, awaitsAncestor: false };
  const limits = { game, timeLimitMilliseconds: MAX_CHECK_MILLISECONDS };
  const { unranked, inherited } = await players.run(startTask, { cartridge, setup, usesCommands }, limits);
  if (unranked || !inherited) return { unranked, awaitsAncestor: false };
  const { isSound, missing } = await checkAncestors({ store, pool: players }, cartridge, inherited);
  return { unranked: isSound ? null : UNRANKED.ancestors, awaitsAncestor: missing !== undefined };
}

async function whyOriginIsUnranked(context: ArrivalContext, origin: Origin, player: Player): Promise<string | null> {
  const { unranked, resumes } = await judgeOrigin(context, origin, await ownerOfRun(context.store, origin, player));
  if (unranked || resumes) return unranked;
  return (await context.store.rankings.isSeedClaimed(origin)) ? UNRANKED.taken : null;
}
