import { type SavedKeyframe, Timeline } from '../../engine/run/index.ts';
import type { Stretch } from './contract.ts';

const BUDGET_BYTES = 8 * 1024 * 1024;
/** Play at the highest speed must not catch up between two reports. */
const LEAD_SECONDS = 30;

/** A timeline that starts at one of the server's keyframes. It shows the ticks that indexing has yet to reach. */
export class Leap {
  readonly timeline: Timeline;
  wantedTick = 0;

  private constructor(timeline: Timeline) {
    this.timeline = timeline;
  }

  /** Undefined unless the keyframe has the replay's checkpoint, and lies ahead. */
  static open({ game, script, indexedTick }: Timeline, from: SavedKeyframe): Leap | undefined {
    const timeline = new Timeline(game, script, { from, budgetBytes: BUDGET_BYTES });
    if (timeline.firstTick > indexedTick) return new Leap(timeline);
    timeline.dispose();
    return undefined;
  }

  /** The ticks between two checkpoints that held. The keyframe's own tick is left out, since it has no events. */
  get stretch(): Stretch {
    const { firstTick, indexedTick, isIndexed, desync, fault, game } = this.timeline;
    const checkedTick = isIndexed && !fault ? indexedTick : indexedTick - (indexedTick % game.tickRate);
    return { from: firstTick + 1, to: desync ? (desync.lastGoodTick ?? 0) : checkedTick };
  }

  get isBehind(): boolean {
    const { isIndexed, desync, indexedTick, game } = this.timeline;
    return !isIndexed && !desync && indexedTick < this.wantedTick + LEAD_SECONDS * game.tickRate;
  }

  holds(tick: number): boolean {
    const { from, to } = this.stretch;
    return tick >= from && tick <= to;
  }
}
