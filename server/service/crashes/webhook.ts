// Posts each new crash group once. All that is left to do stands in the store, so any process with the address can do it.
import { setTimeout as delay } from 'node:timers/promises';
import type { JobContext } from '../jobs/job.ts';
import { readGroups } from './groups.ts';
import { postOf } from './post.ts';

export interface WebhookOptions {
  /** A secret: whoever has it can post to the channel. It must reach no log and no error. */
  readonly url: string;
  /** The server's address, for links. Left out, it is the one that a server last gave, or else a link is only a path. */
  readonly origin?: string | undefined;
  readonly now?: () => number;
}

type Context = Pick<JobContext, 'store' | 'log'>;

interface Answer {
  readonly ok: boolean;
  /** A status, or the code of a network error. */
  readonly status: number | string;
  readonly restMilliseconds?: number;
}

const HOUR = 3_600_000;
const POLL_MILLISECONDS = 500;
/** Slack takes one message a second. */
const GAP_MILLISECONDS = 1000;
const MAX_ANSWER_MILLISECONDS = 10_000;
/** After this, a process that was killed while it posted no longer holds the others up. */
const TURN_MILLISECONDS = 2 * MAX_ANSWER_MILLISECONDS;
const MAX_WAIT_MILLISECONDS = HOUR;
const MAX_AGE_MILLISECONDS = 72 * HOUR;
export const MAX_POSTS_AN_HOUR = 30;

/** Gives the function that stops it. That waits for a post under way, or a restart would repeat it. */
export async function startWebhook(context: Context, options: WebhookOptions): Promise<() => Promise<void>> {
  await context.store.announcements.enable(Date.now(), options.origin);
  const stop = new AbortController();
  const loop = async (): Promise<void> => {
    while (!stop.signal.aborted) {
      await postNext(context, options).catch((err) => context.log.warn({ err }, 'could not look for crashes to post'));
      await delay(POLL_MILLISECONDS, undefined, { signal: stop.signal }).catch(() => {});
    }
  };
  const running = loop();
  return () => {
    stop.abort();
    return running;
  };
}

/** Tries one group, if one is due and no other process is posting. */
export async function postNext({ store, log }: Context, options: WebhookOptions): Promise<void> {
  const { url, now = Date.now } = options;
  const { announcements } = store;
  const due = await announcements.nextDue(now(), now() - MAX_AGE_MILLISECONDS);
  if (!due || (await announcements.countPostedAfter(now() - HOUR)) >= MAX_POSTS_AN_HOUR) return;
  const origin = options.origin ?? (await announcements.origin()) ?? '';
  const [group] = await readGroups(store, { seesAll: true, owners: [], game: due.game, group: due.id }, { origin });
  if (!group || !(await announcements.takeTurn(due, now(), now() + TURN_MILLISECONDS))) return;

  const { ok, status, restMilliseconds = 0 } = await send(url, postOf(group));
  const backOff = Math.min(MAX_WAIT_MILLISECONDS, GAP_MILLISECONDS * 2 ** due.attempts);
  const rest = Math.min(MAX_WAIT_MILLISECONDS, Math.max(GAP_MILLISECONDS, Math.ceil(restMilliseconds)));
  await announcements.endTurn(due, ok ? { posted_at: now() } : { due_at: now() + backOff }, now() + rest);
  if (ok) log.info({ game: due.game, group: due.id }, 'crash posted');
  else
    log.warn({ game: due.game, group: due.id, status }, 'the webhook did not take a crash, which will be tried again');
}

async function send(url: string, post: object): Promise<Answer> {
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(post),
      redirect: 'manual',
      signal: AbortSignal.timeout(MAX_ANSWER_MILLISECONDS),
    });
    const { ok, status } = response;
    if (status === 429) return { ok, status, restMilliseconds: await restAskedBy(response) };
    await response.body?.cancel().catch(() => {});
    return { ok, status };
  } catch (error) {
    // Its message may hold the address.
    const { name, cause } = error as Error & { cause?: { code?: string } };
    return { ok: false, status: cause?.code ?? name };
  }
}

/** The header has seconds or a date. Discord gives the seconds in its body too. */
async function restAskedBy(response: Response): Promise<number> {
  const header = response.headers.get('retry-after') ?? '';
  const body = (await response.json().catch(() => null)) as { retry_after?: unknown } | null;
  const inHeader = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
  return Math.max(inHeader || 0, Number(body?.retry_after) * 1000 || 0);
}
