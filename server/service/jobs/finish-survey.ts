import { createHash } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { oneLine, RetickError } from '../../../engine/base/index.ts';
import { count } from '../../base/text.ts';
import type { WaitingReplay } from '../store/tables.ts';
import type { JobContext } from './job.ts';
import type { SurveyJob } from './survey.ts';

export interface Watching {
  /** Told how many replays have no result yet. */
  onProgress?(waiting: number): void;
  /** Ends the wait. Jobs that were sent still run. */
  readonly signal?: AbortSignal | undefined;
}

const REPLAYS_A_PAGE = 512;
/** So that a small survey too is spread over the workers. */
const MIN_JOBS_A_PAGE = 16;
const MAX_TICKS_A_JOB = 200_000;
const POLL_MILLISECONDS = 100;
const MAX_POLL_MILLISECONDS = 3000;
/** Counting a million rows takes a while, so the polls then thin out. */
const POLL_TIME_SHARE = 0.05;
const MAX_IDLE_MILLISECONDS = 1000;
const MAX_FAILURE_LENGTH = 300;
const OUTAGE_SECONDS = 60;

/** Sends jobs for the replays that have no result, and resolves once all have one, whoever ran them. */
export async function finishSurvey(
  context: JobContext,
  job: SurveyJob,
  survey: string,
  { onProgress, signal }: Watching = {},
): Promise<void> {
  const stop = new AbortController();
  const fail = (error: unknown): void => stop.abort(error);
  // The queue in this process never retries, so a failure there must end the wait. A shared queue takes only the name.
  let [running, busyAt] = [0, performance.now()];
  const run: SurveyJob['run'] = async (...args) => {
    running++;
    await job.run(...args).catch(fail);
    [running, busyAt] = [running - 1, performance.now()];
  };
  let isAllSent = false;
  const send = (): Promise<unknown> => {
    [isAllSent, busyAt] = [false, performance.now()];
    return sendJobs(context, { ...job, run }, survey, stop.signal).then(() => (isAllSent = true), fail);
  };
  let sending = send();
  try {
    for (let waitedBefore: number | undefined, isStalled = false; ; ) {
      signal?.throwIfAborted();
      const askedAt = performance.now();
      // Asked before the count, or a job that ended between the two would look lost.
      const failure =
        isStalled && isAllSent
          ? await patiently(async () => context.jobs.findAbandoned?.(job, `${survey} `), stop.signal)
          : undefined;
      const waiting = await patiently(() => job.waitingList(context.store).countWaiting(survey), stop.signal);
      onProgress?.(waiting);
      if (waiting === 0) return;
      stop.signal.throwIfAborted();
      if (failure !== undefined) throw abandoned(waiting, failure);
      isStalled = waiting === waitedBefore;
      waitedBefore = waiting;
      // Another process may have put replays on the list, and ended before it played them.
      const isIdle = running === 0 && performance.now() - busyAt > MAX_IDLE_MILLISECONDS;
      if (isStalled && isAllSent && isIdle && !context.jobs.findAbandoned) sending = send();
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
  job: SurveyJob,
  survey: string,
  signal: AbortSignal,
): Promise<void> {
  for (let after: string | undefined = ''; after !== undefined && !signal.aborted; ) {
    const from: string = after;
    const page = await patiently(() => job.waitingList(store).listWaiting(survey, from, REPLAYS_A_PAGE), signal);
    for (const replays of inBatches(page)) {
      const key = `${survey} ${createHash('sha256').update(replays.join()).digest('base64url')}`;
      await patiently(() => jobs.send(job, { survey, replays }, { key }), signal);
    }
    after = page.at(-1)?.replay;
    // SQLite answers without a turn of the event loop, which the pool's results need.
    await delay(0);
  }
}

/** Short runs share a job, which would otherwise cost more than playing them. */
function inBatches(page: readonly WaitingReplay[]): string[][] {
  const batches: string[][] = [];
  let ticksInBatch = Infinity;
  for (const { replay, ticks } of page) {
    if (ticksInBatch + ticks > MAX_TICKS_A_JOB || batches.at(-1)!.length >= page.length / MIN_JOBS_A_PAGE) {
      batches.push([]);
      ticksInBatch = 0;
    }
    batches.at(-1)!.push(replay);
    ticksInBatch += ticks;
  }
  return batches;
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
