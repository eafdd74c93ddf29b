import type { Replay } from '../../../engine/replay/index.ts';
import { timesOf } from '../../capture/header.ts';

const WINDOW_TICKS = 30;
/** Lengths are whole milliseconds. Without this, a steady game would now and then skip one of the screen's frames. */
const STEADY_SHARE = 0.04;

/** Gives the frames a second that the player had around a tick, so that a slow device's run plays at its own speed. */
export function paceOf(replay: Replay): (tick: number) => number {
  let times = timesOf(replay);
  return (tick) => {
    const { ticks, tickRate } = replay;
    if (times.length <= ticks) times = timesOf(replay);
    const from = Math.max(0, Math.min(tick, ticks - WINDOW_TICKS));
    const to = Math.min(ticks, from + WINDOW_TICKS);
    const rate = (1000 * (to - from)) / (times[to]! - times[from]!);
    return Number.isFinite(rate) && Math.abs(rate / tickRate - 1) > STEADY_SHARE ? rate : tickRate;
  };
}
