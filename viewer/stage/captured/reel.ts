import type { Replay } from '../../../engine/replay/index.ts';
import type { RunRequest } from '../../capture/contract.ts';
import { CapturedFrame } from '../../capture/frame.ts';
import { type Stretch, stretchOf } from './stretch.ts';

const FIRST_SLICE_TICKS = 8;
const MAX_SLICE_TICKS = 2000;

/** A captured replay, and where its game's page is. */
export interface Film {
  /** It grows in place while it is live. */
  readonly replay: Replay;
  readonly url: string;
  /** The page itself, in an exported file. */
  readonly html?: string | undefined;
}

/** One copy of a game's page, on its way through a replay. It only runs forward. */
export class Reel {
  readonly frame: CapturedFrame;
  /** Where it stands once the runs that were asked for are done. */
  tick = 0;
  private readonly replay: Replay;
  private sentTicks: number;
  private ticksAMillisecond: number | undefined;

  constructor(room: ParentNode, { replay, url, html }: Film) {
    this.replay = replay;
    this.sentTicks = replay.ticks;
    this.frame = CapturedFrame.replay(room, url, replay, html);
    this.frame.element.style.visibility = 'hidden';
  }

  /** Where a run of about this long would end. All copies share one thread, so none may keep it for long. */
  reach(toTick: number, milliseconds: number): number {
    const ticks = this.ticksAMillisecond ? Math.ceil(this.ticksAMillisecond * milliseconds) : FIRST_SLICE_TICKS;
    return Math.min(toTick, this.tick + Math.min(ticks, MAX_SLICE_TICKS));
  }

  async run(request: RunRequest): Promise<Stretch> {
    const { replay, frame, tick: from } = this;
    if (this.sentTicks !== replay.ticks) frame.extend(replay);
    this.sentTicks = replay.ticks;
    this.tick = request.toTick;
    const began = performance.now();
    const result = await frame.run(request);
    // A short run is mostly the message's way there and back, so the estimate errs on the high side.
    const rate = (2 * (request.toTick - from)) / Math.max(1, performance.now() - began);
    if (request.toTick - from > 1 || rate > (this.ticksAMillisecond ?? 0)) this.ticksAMillisecond = rate;
    return stretchOf(result, from, request.toTick);
  }
}

/** A place for pages that nobody sees. They are still laid out. */
export function backRoom(): HTMLElement {
  const room = Object.assign(document.createElement('div'), { inert: true });
  room.style.cssText = 'position: fixed; top: 0; left: 0; width: 0; height: 0; overflow: hidden';
  return document.body.appendChild(room);
}

export function rest(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
