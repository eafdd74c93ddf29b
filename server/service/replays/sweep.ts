import type { JobContext } from '../jobs/job.ts';
import { releaseHeirs } from '../ranking/ancestors.ts';
import { QUOTA_MILLISECONDS } from './quota.ts';
import { queueVerification } from './verification.ts';

const SWEEPS_IN_A_SILENCE = 30;
/** The viewer offers to resume a run. On another site a closed tab usually ends it, so its verdict comes much sooner. */
const SITE_SILENCE_SHARE = 1 / 75;
const SWEEPS_IN_A_SITE_SILENCE = 4;
const MAX_UNCHECKED_A_SWEEP = 200;

/**
 * Sends for verification every pending replay that nothing has touched since `time`, every heir whose wait is over,
 * and the unchecked if there is a browser now.
 */
export async function queuePending(context: JobContext, time = Infinity): Promise<void> {
  for (const heir of await releaseHeirs(context.store)) await queueVerification(context, heir);
  const pending = await context.store.replays.wake('pending', Math.min(time, Number.MAX_SAFE_INTEGER));
  for (const replay of pending) await queueVerification(context, replay);
  const unchecked = await context.store.replays.listUnchecked(MAX_UNCHECKED_A_SWEEP);
  // Asked last, so that a server without captured games never looks for a browser.
  if (unchecked.length > 0 && context.pool.chromium.isAvailable)
    for (const replay of unchecked) await queueVerification(context, replay);
}

/** Takes up what a restart interrupted, and from then on closes silent sessions, resends lost jobs and erases old addresses. */
export function startSweeping(context: JobContext, silenceMilliseconds: number, hasSites = false): () => Promise<void> {
  const warn = (err: unknown): void => context.log.warn({ err }, 'could not look for replays to verify');
  let sweeping = queuePending(context).catch(warn);
  const sweep = async (): Promise<void> => {
    const time = Date.now() - silenceMilliseconds;
    await queuePending(context, time);
    for (const silent of await context.store.replays.wake('recording', time)) await queueVerification(context, silent);
    await context.store.senders.forget(Date.now() - QUOTA_MILLISECONDS);
  };
  const siteSilence = Math.ceil(silenceMilliseconds * SITE_SILENCE_SHARE);
  const sweepSites = async (): Promise<void> => {
    const silent = await context.store.replays.wakeSiteSessions(Date.now() - siteSilence);
    for (const session of silent) await queueVerification(context, session);
  };
  const repeat = (work: () => Promise<void>, milliseconds: number): NodeJS.Timeout => {
    let isDue = false;
    return setInterval(() => {
      // While the store is away, rounds must not pile up.
      if (isDue) return;
      isDue = true;
      sweeping = sweeping
        .then(work)
        .catch(warn)
        .finally(() => (isDue = false));
    }, milliseconds);
  };
  const timers = [repeat(sweep, silenceMilliseconds / SWEEPS_IN_A_SILENCE)];
  if (hasSites) timers.push(repeat(sweepSites, siteSilence / SWEEPS_IN_A_SITE_SILENCE));
  return () => {
    for (const timer of timers) clearInterval(timer);
    return sweeping;
  };
}
