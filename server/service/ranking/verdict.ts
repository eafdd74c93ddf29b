import { Rankings } from '../store/rankings.ts';
import type { Alongside, PendingReplay, Settlement } from '../store/replays.ts';
import type { ReplayRow } from '../store/tables.ts';
import { type Ancestry, checkAncestors, releaseHeirs } from './ancestors.ts';
import { claimSeed, judgeOrigin, type Origin, type Standing } from './arrival.ts';
import type { RankingContext } from './context.ts';
import { isCopy, noteOpenings, type Suspect } from './copies.ts';
import { whyNotDaily } from './daily.ts';
import type { Eligibility } from './tasks.ts';
import { lastingReason, UNRANKED } from './unranked.ts';

export interface Judged extends Suspect {
  readonly settlement: Settlement;
  readonly eligibility: Eligibility;
}

/** Stores the verdict, and gives the replays to verify again because of it. Undefined if the verdict came too late. */
export type SaveVerdict = (alongside: Alongside) => Promise<PendingReplay[] | undefined>;

interface Objection {
  readonly unranked: string;
  /** The digest of a run whose ranking would lift it. */
  readonly awaits?: string | undefined;
}

/**
 * Applies the rules that need a played replay. It writes nothing about the run's rank until its result is called.
 * Call it before the session is packed, while each chunk still has its time.
 */
export async function rankVerdict(context: RankingContext, judged: Judged): Promise<SaveVerdict> {
  const { store } = context;
  const { row, settlement, cartridge, eligibility } = judged;
  const origin: Origin = JSON.parse(row.header);
  const isVerified = settlement.status === 'verified';
  // A resume can arrive before the last chunks of the run that it resumes, and so be taken for a take-over.
  const retried =
    isVerified && row.unranked === UNRANKED.takeOver && !eligibility.unranked
      ? await judgeOrigin(context, origin, row.owner)
      : undefined;
  const standing: Standing = retried?.resumes
    ? retried
    : { unranked: (await standingReason(context, row)) ?? eligibility.unranked ?? whyNotDaily(row.day, eligibility) };
  const hasRivals = await noteOpenings(context, row);
  const mayRank = isVerified && !standing.unranked;
  const suspect = { ...judged, row: { ...row, runner: standing.resumes?.runner ?? row.runner } };
  const copy = mayRank ? await objectToCopy(context, suspect, origin, hasRivals) : undefined;
  const ancestry: Ancestry | undefined =
    mayRank && !copy && eligibility.inherited
      ? await checkAncestors(context, cartridge, eligibility.inherited)
      : undefined;
  const objection = ancestry?.isSound === false ? { unranked: UNRANKED.ancestors, awaits: ancestry.missing } : copy;

  return async (alongside) => {
    const isSaved = await store.replays.settle(row, settlement, async (db) => {
      await alongside(db);
      const rankings = new Rankings(db);
      const reason = standing.resumes ? await claimSeed(db, row, origin, standing) : standing.unranked;
      const unranked = reason ?? objection?.unranked ?? null;
      if (unranked !== null || row.unranked !== null) await rankings.setReason(row.id, unranked);
      if (objection?.awaits) await rankings.wait(row.id, objection.awaits);
    });
    if (!isSaved) return undefined;
    // What it waits for may have been verified since it was looked for. If the process ends here, the sweep does this.
    const awaited = objection ? objection.awaits : (ancestry || (mayRank && hasRivals)) && settlement.digest;
    return awaited ? releaseHeirs(store, awaited) : [];
  };
}

/** A session that was checked after its first few presses looks like many others, so it is compared again as it goes on. */
async function standingReason({ store }: RankingContext, row: ReplayRow): Promise<string | null> {
  const isOpenQuestion =
    row.unranked === UNRANKED.copy && (await store.openings.arrivalsOf(row)).length === row.next_chunk;
  return isOpenQuestion ? null : lastingReason(row);
}

async function objectToCopy(
  context: RankingContext,
  suspect: Suspect,
  { parent }: Origin,
  hasRivals: boolean,
): Promise<Objection | undefined> {
  const { rankings } = context.store;
  // Store 1 ranked one run a seed, and what it ranked stays so.
  if (suspect.row.runner === '') return undefined;
  if (await rankings.isSeedClosed(suspect.row)) return { unranked: UNRANKED.closed };
  if (!hasRivals) return undefined;
  if (await isCopy(context, suspect, parent?.tick ?? 0)) return { unranked: UNRANKED.copy };
  // A resume sends its past again, perhaps later than a copy of it came. So the first part's verdict speaks for that.
  if (!parent) return undefined;
  const past = await rankings.resultOf(parent.digest);
  if (past?.runner === suspect.row.runner || !(await isCopy(context, suspect, 0))) return undefined;
  return past ? { unranked: UNRANKED.copy } : { unranked: UNRANKED.doubtfulPast, awaits: parent.digest };
}
