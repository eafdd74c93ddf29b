import { setTimeout as delay } from 'node:timers/promises';
import { listChoices, oneLine, RetickError } from '../../../engine/base/index.ts';
import { count } from '../../base/text.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { withPool } from '../../pool/pool.ts';
import { newId } from '../../protocol/ids.ts';
import { outlineOf } from '../../tools/build/outline.ts';
import type { JobContext, JobKind } from '../jobs/job.ts';
import type { Selection } from '../store/impacts.ts';
import type { Store } from '../store/store.ts';
import type { ImpactReportRow } from '../store/tables.ts';
import { type ImpactPayload, impactJob } from './job.ts';

export interface ImpactRequest {
  /** The new code. */
  readonly cartridge: Cartridge;
  readonly ignore: readonly string[];
  readonly selection: Selection;
  /** The arguments of `retick` that name this code and this store. */
  readonly command: readonly string[];
}

const JOBS_A_PAGE = 200;
const POLL_MILLISECONDS = 100;
const MAX_POLL_MILLISECONDS = 3000;
/** Counting a million rows takes a while, so the polls then thin out. */
const POLL_TIME_SHARE = 0.05;
const MAX_FAILURE_LENGTH = 300;
const OUTAGE_SECONDS = 60;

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

/** Sends a job for each replay that has no result, and resolves once all have one, whoever ran them. */
export async function finishReport(
  context: JobContext,
  report: string,
  onProgress: (waiting: number) => void = () => {},
): Promise<void> {
  const stop = new AbortController();
  const fail = (error: unknown): void => stop.abort(error);
  // The queue in this process never retries, so a failure there must end the wait. A shared queue takes only the name.
  const kind: JobKind<ImpactPayload> = { ...impactJob, run: (...args) => impactJob.run(...args).catch(fail) };
  let isAllSent = false;
  const sending = sendJobs(context, kind, report, stop.signal).then(() => (isAllSent = true), fail);
  try {
    for (let waitedBefore: number | undefined, isStalled = false; ; ) {
      const askedAt = performance.now();
      // Asked before the count, or a job that ended between the two would look lost.
      const failure =
        isStalled && isAllSent
          ? await patiently(async () => context.jobs.findAbandoned?.(impactJob, `${report} `), stop.signal)
          : undefined;
      const waiting = await patiently(() => context.store.impacts.countWaiting(report), stop.signal);
      onProgress(waiting);
      if (waiting === 0) return;
      stop.signal.throwIfAborted();
      if (failure !== undefined) throw abandoned(waiting, failure);
      isStalled = waiting === waitedBefore;
      waitedBefore = waiting;
      const pause = Math.max(POLL_MILLISECONDS, (performance.now() - askedAt) / POLL_TIME_SHARE);
      await delay(Math.min(pause, MAX_POLL_MILLISECONDS));
    }
  } finally {
    stop.abort();
    await sending;
  }
}

function abandoned(waiting: number, failure: string): RetickError {
  const cause = oneLine(failure, MAX_FAILURE_LENGTH);
  return new RetickError(
    'bad_usage',
    `The workers gave up on ${count(waiting, 'replay')}. Run the same command to try those again. The last failure: ${cause}`,
  );
}

async function sendJobs(
  { store, jobs }: JobContext,
  kind: JobKind<ImpactPayload>,
  report: string,
  signal: AbortSignal,
): Promise<void> {
  for (let after: string | undefined = ''; after !== undefined && !signal.aborted; ) {
    const from: string = after;
    const page = await patiently(() => store.impacts.listWaiting(report, from, JOBS_A_PAGE), signal);
    for (const { replay } of page) {
      const options = { key: `${report} ${replay}` };
      await patiently(() => jobs.send(kind, { report, replay }, options), signal);
    }
    after = page.at(-1)?.replay;
    // SQLite answers without a turn of the event loop, which the pool's results need.
    await delay(0);
  }
}

/** Waits out a restart of the database. */
async function patiently<Answer>(ask: () => Promise<Answer>, signal: AbortSignal): Promise<Answer> {
  for (let secondsLeft = OUTAGE_SECONDS; ; secondsLeft--) {
    try {
      return await ask();
    } catch (error) {
      if (secondsLeft === 0 || signal.aborted) throw error;
      await delay(1000);
    }
  }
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
