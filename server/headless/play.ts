import { isTree, RetickError } from '../../engine/base/index.ts';
import type { GameEvent, Outcome } from '../../engine/game/index.ts';
import { encodeReplay, isSealed, type ReplayHeader, type Script } from '../../engine/replay/index.ts';
import type { Desync } from '../../engine/run/index.ts';
import { type Cartridge, checkCaptured } from '../cartridges/cartridge.ts';
import type { HarnessResult } from '../protocol/harness.ts';
import type { Fingerprint, FrameDetail, PageMoment } from '../protocol/page.ts';
import { type Browsing, type Tab, withTab } from './tab.ts';

/** A captured replay. Only the browser decodes it, so a large one costs this process nothing. */
export interface PageLog {
  readonly header: ReplayHeader;
  readonly ticks: number;
  /** As a `.retick` file. */
  readonly file: Uint8Array;
}

export interface PlayRequest {
  /** By default, the replay's last. */
  readonly toTick?: number;
  /** Gives up this long after a desync. */
  readonly maxTicksAfterDesync?: number;
  /** Samples what the game gives to `retick.state` at each multiple of this many ticks. */
  readonly sampleEvery?: number;
  readonly fingerprints?: boolean;
  /** Gives the checkpoints that this run would have had, after the one at tick 0. */
  readonly checkpoints?: boolean;
  /** Gives the last frame in full. */
  readonly detail?: boolean;
  /** Gives the last frame as a PNG. */
  readonly picture?: boolean;
}

export interface Played extends Pick<PageMoment, 'tick' | 'state' | 'outcome' | 'events' | 'leaks'> {
  readonly desync?: Desync & { readonly cause: string };
  readonly samples: readonly { readonly tick: number; readonly state: unknown }[];
  /** From tick 1 on. */
  readonly fingerprints: readonly Fingerprint[];
  readonly checkpoints?: readonly number[];
  readonly detail?: FrameDetail;
  readonly picture?: Uint8Array;
}

/** Steps grow until one takes this long. So a slow page is never taken for one that hangs. */
const STEP_MILLISECONDS = 500;
const MAX_EVENTS = 200_000;
const MAX_VIEWPORT_SIDE = 4096;

export function pageLogOf(replay: Script): PageLog {
  if (isSealed(replay)) return { header: replay, ticks: replay.ticks, file: encodeReplay(replay) };
  throw new RetickError(
    'wrong_game',
    `${replay.game} is a captured game, so it plays recordings only, and no typed script.`,
  );
}

/**
 * Plays a captured replay on a cartridge in headless Chromium. It goes on past a desync.
 *
 * @example const { events, samples } = await playPage(browsing, cartridge, pageLogOf(replay), { sampleEvery: 60 })
 */
export async function playPage(
  browsing: Browsing,
  cartridge: Cartridge,
  log: PageLog,
  request: PlayRequest = {},
): Promise<Played> {
  const { header, file } = log;
  checkCaptured(cartridge, header);
  const { locale, timeZone } = header.meta!.capture as Record<string, unknown>;
  return withTab(browsing, cartridge, { locale: String(locale), timezoneId: String(timeZone) }, async (tab) => {
    await tab.call('replay', tab.url, Buffer.from(file).toString('base64'));
    const played = await runTo(tab, Math.min(request.toTick ?? log.ticks, log.ticks), request, header.tickRate);
    if (request.checkpoints) {
      const due = played.fingerprints.filter(
        (_, index) => (index + 1) % header.tickRate === 0 || index + 1 === played.tick,
      );
      return { ...played, checkpoints: await tab.call('checkpointsOf', due) };
    }
    if (!request.picture) return played;
    const { width, height } = await tab.call('size');
    await tab.page.setViewportSize({
      width: Math.min(width, MAX_VIEWPORT_SIDE),
      height: Math.min(height, MAX_VIEWPORT_SIDE),
    });
    return { ...played, picture: await tab.picture() };
  });
}

async function runTo(tab: Tab, lastTick: number, request: PlayRequest, tickRate: number): Promise<Played> {
  const { sampleEvery, checkpoints, fingerprints = checkpoints } = request;
  const results: HarnessResult[] = [];
  let events: GameEvent[] = [];
  for (let step = 1; results.length === 0 || tab.tick < lastTick; ) {
    const toTick = Math.min(lastTick, tab.tick + step);
    const isLast = toTick === lastTick;
    const startedAt = performance.now();
    const show = isLast && request.picture ? 'last' : 'none';
    const result = await tab.call(
      'run',
      { toTick, show, fingerprints, detail: isLast && request.detail },
      sampleEvery ?? 0,
    );
    step = performance.now() - startedAt < STEP_MILLISECONDS ? step * 2 : Math.ceil(step / 2);
    if (events.length < MAX_EVENTS) events = events.concat(result.events);
    results.push({ ...result, events: [] });
    tab.tick = toTick;
    if (result.desync && toTick > result.desync.tick + (request.maxTicksAfterDesync ?? Infinity)) break;
  }
  const { state, outcome, leaks, desync, detail } = results.at(-1)!;
  return {
    tick: tab.tick,
    state,
    outcome: checkedOutcome(outcome),
    events,
    leaks,
    desync: desync && desyncAt(Number(desync.tick), String(desync.cause), tickRate),
    samples: results.flatMap((result) => result.samples),
    fingerprints: results.flatMap((result) => result.fingerprints ?? []),
    detail,
  };
}

function desyncAt(tick: number, cause: string, tickRate: number): Played['desync'] {
  const before = (Math.ceil(tick / tickRate) - 1) * tickRate;
  return { tick, lastGoodTick: before > 0 ? before : null, cause };
}

/** The store keeps it, and a page can send anything. */
function checkedOutcome(outcome: unknown): Outcome {
  const { score, over } = isTree(outcome) ? outcome : ({} as Record<string, unknown>);
  return { score: Number.isFinite(score) ? (score as number) : 0, over: over === true };
}
