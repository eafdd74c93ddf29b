import type { Cartridge } from '../../cartridges/cartridge.ts';
import type { JobContext } from '../jobs/job.ts';
import type { PendingReplay, Settlement } from '../store/replays.ts';
import type { ReplayRow } from '../store/tables.ts';
import { checkAncestors } from './ancestors.ts';
import type { Eligibility } from './tasks.ts';
import { UNRANKED } from './unranked.ts';

export interface Judged {
  readonly row: ReplayRow;
  readonly settlement: Omit<Settlement, 'unranked'>;
  readonly cartridge: Cartridge;
  readonly eligibility: Eligibility;
}

/** Stores the verdict, and gives the replays to verify again because of it. Undefined if the verdict came too late. */
export type SaveVerdict = () => Promise<PendingReplay[] | undefined>;

/** Applies the rules that need a played replay. It writes nothing until its result is called. */
export async function rankVerdict(context: JobContext, judged: Judged): Promise<SaveVerdict> {
  const { replays, rankings } = context.store;
  const { row, settlement, cartridge, eligibility } = judged;
  // A run that waits for an ancestor is checked again, since the ancestor may have come while this job ran.
  const mayRank = !eligibility.unranked && (row.unranked === null || row.unranked === UNRANKED.ancestors);
  const ancestry =
    settlement.status === 'verified' && mayRank && eligibility.inherited
      ? await checkAncestors(context, cartridge, eligibility.inherited)
      : undefined;
  const unranked = ancestry?.isSound === false ? UNRANKED.ancestors : eligibility.unranked;
  return async () => {
    if (!(await replays.settle(row, { ...settlement, unranked }))) return undefined;
    // A player who was offline sends several runs at once, so an heir may be verified before its ancestor is.
    if (ancestry?.missing) await rankings.wait(row.id, ancestry.missing);
    const ancestor = ancestry?.isSound ? settlement.digest : ancestry?.missing;
    if (!ancestor || !(await rankings.rankedWithDigest(ancestor))) return [];
    return rankings.release(ancestor, UNRANKED.ancestors);
  };
}
