import { listChoices, RetickError } from '../../../engine/base/index.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { withPool } from '../../pool/pool.ts';
import { newId } from '../../protocol/ids.ts';
import { outlineOf } from '../../tools/build/outline.ts';
import { finishSurvey } from '../jobs/finish-survey.ts';
import type { JobContext } from '../jobs/job.ts';
import type { Selection } from '../store/impacts.ts';
import type { Store } from '../store/store.ts';
import type { ImpactReportRow } from '../store/tables.ts';
import { impactJob } from './job.ts';

export interface ImpactRequest {
  /** The new code. */
  readonly cartridge: Cartridge;
  readonly ignore: readonly string[];
  readonly selection: Selection;
  /** The arguments of `retick` that name this code and this store. */
  readonly command: readonly string[];
}

/** Takes up the unfinished report that asked the same, or else begins one. */
export async function openReport(store: Store, request: ImpactRequest): Promise<{ id: string; resumed: boolean }> {
  const { cartridge, ignore, selection, command } = request;
  const { title, tickRate } = await withPool((pool) => outlineOf(pool, cartridge));
  const report: ImpactReportRow = {
    id: newId(),
    game: cartridge.game,
    cartridge: cartridge.hash,
    tick_rate: tickRate,
    ignored: JSON.stringify([...new Set(ignore)].sort()),
    selection: describeSelection(selection),
    command: JSON.stringify(command),
    created_at: Date.now(),
  };
  const unfinished = await store.impacts.findUnfinished(report);
  if (unfinished) return { id: unfinished.id, resumed: true };
  if (!(await store.impacts.anyChosen(report.game, selection))) {
    const which = describeSelection({ ...selection, sample: undefined }).replace(/^all /, '');
    throw new RetickError('bad_usage', `${report.game} has no ${which}. Play some, or upload them with retick push.`);
  }
  await store.cartridges.put(cartridge, { title, served: false, onTrial: true });
  await store.impacts.create(report, selection);
  return { id: report.id, resumed: false };
}

/** Resolves once each of the report's replays has a result. */
export function finishReport(
  context: JobContext,
  report: string,
  onProgress?: (waiting: number) => void,
): Promise<void> {
  return finishSurvey(context, impactJob, report, { onProgress });
}

function describeSelection({ since, version, playedBy, label, sample }: Selection): string {
  return [
    sample === undefined ? 'all stored replays' : `a sample of up to ${sample} stored replays`,
    version !== undefined && `of rules ${version}`,
    playedBy && `played by a ${playedBy}`,
    label && `labelled ${listChoices([...label].sort())}`,
    since !== undefined && `since ${new Date(since).toISOString().replace(/T00:00:00\.000Z$/, '')}`,
  ]
    .filter(Boolean)
    .join(' ');
}
