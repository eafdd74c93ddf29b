import type { Cartridge } from '../../cartridges/cartridge.ts';
import { Rankings } from '../store/rankings.ts';
import type { Alongside, PendingReplay, Settlement } from '../store/replays.ts';
import type { ReplayRow } from '../store/tables.ts';
import { checkAncestors, releaseHeirs } from './ancestors.ts';
import { claimSeed, judgeOrigin, type Origin, type Standing } from './arrival.ts';
import type { RankingContext } from './context.ts';
import type { Eligibility } from './tasks.ts';
import { lastingReason, UNRANKED } from './unranked.ts';

export interface Judged {
  readonly row: ReplayRow;
  readonly settlement: Settlement;
  readonly cartridge: Cartridge;
  readonly eligibility: Eligibility;
}

/** Stores the verdict, and gives the replays to verify again because of it. Undefined if the verdict came too late. */
export type SaveVerdict = (alongside: Alongside) => Promise<PendingReplay[] | undefined>;

/** Applies the rules that need a played replay. It writes nothing until its result is called. */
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
  const standing: Standing = retried?.resumes ? retried : { unranked: lastingReason(row) ?? eligibility.unranked };
  const ancestry =
    isVerified && !standing.unranked && eligibility.inherited
      ? await checkAncestors(context, cartridge, eligibility.inherited)
      : undefined;

  return async (alongside) => {
    const isSaved = await store.replays.settle(row, settlement, async (db) => {
      await alongside(db);
      const rankings = new Rankings(db);
      const reason = standing.resumes ? await claimSeed(db, row.id, origin, standing) : standing.unranked;
      const unranked = reason ?? (ancestry?.isSound === false ? UNRANKED.ancestors : null);
      if (unranked !== null || row.unranked !== null) await rankings.setReason(row.id, unranked);
      if (ancestry?.missing) await rankings.wait(row.id, ancestry.missing);
    });
    if (!isSaved) return undefined;
    // A missing ancestor may have been verified since it was looked for. If the process ends here, the sweep does this.
    const ancestor = ancestry?.isSound ? settlement.digest : ancestry?.missing;
    return ancestor ? releaseHeirs(store, ancestor) : [];
  };
}
