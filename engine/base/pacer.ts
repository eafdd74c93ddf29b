/** After a longer stall the game slows down rather than racing to catch up. */
const MAX_FRAME_SECONDS = 0.1;
/** How far the game may drift from the clock. Without this, uneven frames would run no tick and then two, not one each. */
const SLACK_TICKS = 0.75;
/** A screen whose frames last this near to a whole number of ticks is in step with the game. */
const IN_STEP_TICKS = 0.1;

/** Turns the times of a screen's frames, at any rate, into a fixed rate of ticks. */
export class Pacer {
  /** How far the clock is ahead of the ticks that were run. */
  owedTicks = 0;
  private readonly tickRate: number;
  private readonly slackTicks: number;
  private lastMilliseconds: number | undefined;
  /** How many ticks a frame has lasted of late. */
  private usualTicks = 0;

  constructor(tickRate: number, slackTicks: number = SLACK_TICKS) {
    this.tickRate = tickRate;
    this.slackTicks = slackTicks;
  }

  /** How many ticks to run in the frame that begins now. */
  ticksDue(milliseconds: number): number {
    const seconds = (milliseconds - (this.lastMilliseconds ?? milliseconds)) / 1000;
    const elapsedTicks = Math.min(Math.max(seconds, 0), MAX_FRAME_SECONDS) * this.tickRate;
    this.lastMilliseconds = milliseconds;
    this.owedTicks += elapsedTicks;
    this.usualTicks ||= elapsedTicks;
    this.usualTicks += (elapsedTicks - this.usualTicks) / 16;
    const steady = Math.round(elapsedTicks);
    // On any other screen the slack would only make `fraction` stutter.
    const isInStep = Math.abs(this.usualTicks - steady) < IN_STEP_TICKS && steady > 0;
    const due =
      isInStep && Math.abs(this.owedTicks - steady) <= this.slackTicks
        ? steady
        : Math.max(0, Math.ceil(this.owedTicks - this.slackTicks));
    this.owedTicks -= due;
    return due;
  }

  /** How far the clock has come towards the next tick, from 0 to 1. */
  get fraction(): number {
    return Math.min(1, Math.max(0, this.owedTicks + 1 - this.slackTicks));
  }

  /** Forgets the time since the last frame, as after a pause. */
  reset(): void {
    this.lastMilliseconds = undefined;
  }
}
