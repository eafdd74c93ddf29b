export const SPEEDS: readonly number[] = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];

/** After a stall or a hidden tab, play goes on from where it was rather than leaping. */
const MAX_FRAME_MILLISECONDS = 250;
const SETTLING_MILLISECONDS = 20;
/** Jumps closer together than this are a drag or a held key, which the controls follow at once. */
const LONE_JUMP_MILLISECONDS = 100;

export interface TickRange {
  readonly from: number;
  readonly to: number;
}

/**
 * The position, speed and loop of a player. It is not tied to a replay, so one playhead can drive two.
 * It fires `change` for everything, and `jump` as well when the position was set rather than played to.
 *
 * @example playhead.addEventListener('change', () => show(playhead.tick));
 */
export class Playhead extends EventTarget {
  readonly tickRate: number;
  tick = 0;
  lastTick = 0;
  /** Play waits here for indexing. */
  readyTick = 0;
  /** More ticks may come, so play waits at the end instead of stopping. */
  growing = false;
  playing = false;
  /** A scrubber is being dragged, so play waits. */
  held = false;
  /** Pictures that are still on their way to the tick. Play waits for them too. */
  readonly waits = new Set<object>();
  /** Ticks a second around a tick, for a captured game, whose frames differ in length. */
  rateAt: ((tick: number) => number) | undefined;
  reverse = false;
  speed = 1;
  loop: TickRange | null = null;
  /**
   * True for a moment after a single jump. Controls do not redraw during it, because that takes longer than
   * the seek and would delay the picture. `change` fires again when it ends.
   */
  settling = false;
  private jumpedAt = -Infinity;
  private fraction = 0;
  private frame = 0;
  private frameTime: number | undefined;

  constructor(tickRate: number, lastTick: number) {
    super();
    this.tickRate = tickRate;
    this.setExtent(lastTick);
  }

  setExtent(lastTick: number, readyTick = lastTick, growing = false): void {
    Object.assign(this, { lastTick, readyTick, growing, tick: Math.min(this.tick, lastTick) });
    this.setLoop(this.loop);
  }

  seek(tick: number): void {
    this.tick = this.clamp(tick);
    this.fraction = 0;
    this.settle();
    this.dispatchEvent(new Event('jump'));
    this.changed();
  }

  /** Pauses, and moves by some ticks. */
  step(ticks: number): void {
    this.pause();
    this.seek(this.tick + ticks);
  }

  /** From the end, or from outside the loop, it starts over. */
  play(reverse = false): void {
    const { from, to } = this.loop ?? { from: 0, to: this.growing && !reverse ? Infinity : this.lastTick };
    const isSpent = reverse ? this.tick <= from || this.tick > to : this.tick >= to || this.tick < from;
    if (isSpent) this.seek(reverse ? to : from);
    this.reverse = reverse;
    if (!this.playing) {
      this.playing = true;
      this.frameTime = undefined;
      this.frame = requestAnimationFrame(this.onFrame);
    }
    this.changed();
  }

  pause(): void {
    if (!this.playing) return;
    this.playing = false;
    cancelAnimationFrame(this.frame);
    this.changed();
  }

  toggle(): void {
    if (this.playing) this.pause();
    else this.play();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.changed();
  }

  /** Moves up or down the list of speeds. */
  shiftSpeed(steps: number): void {
    this.setSpeed(SPEEDS[SPEEDS.indexOf(this.speed) + steps] ?? this.speed);
  }

  /** The marks may come in either order. An empty range clears the loop. */
  setLoop(loop: TickRange | null): void {
    const [from = 0, to = 0] = loop ? [this.clamp(loop.from), this.clamp(loop.to)].sort((a, b) => a - b) : [];
    if (from === to) this.loop = null;
    else if (from !== this.loop?.from || to !== this.loop.to) this.loop = { from, to };
    this.changed();
  }

  /** Puts one of the loop's marks here. The other stays if it still can. */
  mark(end: 'from' | 'to'): void {
    const { tick, loop, lastTick } = this;
    if (end === 'from') this.setLoop({ from: tick, to: loop && loop.to > tick ? loop.to : lastTick });
    else this.setLoop({ from: loop && loop.from < tick ? loop.from : 0, to: tick });
  }

  /** Plays for some real time. */
  elapse(milliseconds: number): void {
    const rate = this.rateAt?.(this.tick) ?? this.tickRate;
    this.fraction += (Math.min(milliseconds, MAX_FRAME_MILLISECONDS) / 1000) * rate * this.speed;
    // Rounding rather than flooring keeps a 60 Hz game at one tick a frame on a 60 Hz screen that jitters.
    const ticks = Math.round(this.fraction);
    this.fraction -= ticks;
    if (ticks <= 0 || this.held || this.waits.size > 0 || this.tick > this.readyTick) return;
    const { loop, reverse } = this;
    const target = this.tick + (reverse ? -ticks : ticks);
    const leavesLoop =
      loop && (reverse ? this.tick >= loop.from && target < loop.from : this.tick <= loop.to && target > loop.to);
    if (leavesLoop && (reverse || loop.to <= this.readyTick)) {
      this.tick = reverse ? loop.to : loop.from;
    } else {
      this.tick = Math.max(0, Math.min(target, this.readyTick));
      const atEnd = reverse ? this.tick === 0 : this.tick === this.lastTick && !this.growing;
      if (atEnd && this.tick !== (reverse ? loop?.from : loop?.to)) this.pause();
    }
    this.changed();
  }

  private readonly onFrame = (time: number): void => {
    this.frame = requestAnimationFrame(this.onFrame);
    const elapsed = time - (this.frameTime ?? time);
    this.frameTime = time;
    this.elapse(elapsed);
  };

  private settle(): void {
    const now = performance.now();
    const isLone = now - this.jumpedAt > LONE_JUMP_MILLISECONDS;
    this.jumpedAt = now;
    if (!isLone) return;
    this.settling = true;
    setTimeout(() => {
      this.settling = false;
      this.changed();
    }, SETTLING_MILLISECONDS);
  }

  private clamp(tick: number): number {
    return Math.max(0, Math.min(this.lastTick, Math.round(tick)));
  }

  private changed(): void {
    this.dispatchEvent(new Event('change'));
  }
}
