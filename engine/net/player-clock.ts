import { Pacer } from '../base/pacer.ts';

/** Quick until the clock is well set, and then only enough to follow its drift. */
export const PING_MILLISECONDS = { setting: 250, playing: 1000 } as const;
/** A stalled connection would otherwise deliver a flood of pings at once. */
const MAX_UNANSWERED_PINGS = 12;
export const KEPT_SAMPLES = 12;
/** Clocks drift, so a round trip counts as this much longer for each millisecond of its age. */
const AGE_PENALTY = 0.005;
/** The most by which a player's clock runs fast or slow, and how much for each tick that it is off. */
const MAX_BEND = 0.02;
const BEND_A_TICK = 0.04;
/** Less than a game alone allows, since a player who stays ahead by a part of a tick rolls back that much further. */
const SLACK_TICKS = 0.6;
/** Bending would take too long over more than this, so the clock jumps. */
const MAX_ERROR_SECONDS = 0.1;

/**
 * Keeps a player on the tick that the relay's clock shows. All players are then on the same tick at the same moment, so
 * an input is as late in one direction as in the other, and nobody rolls back further for being ahead.
 */
export class PlayerClock {
  /** The tick that should be on screen. */
  tick = 0;
  /** The relay's time at tick 0, or null while its clock stands still. */
  origin: number | null = null;
  /** The middle one of the latest round trips. */
  pingMilliseconds = 0;
  private readonly tickRate: number;
  private readonly pacer: Pacer;
  private samples: { readonly sent: number; readonly roundTrip: number; readonly offset: number }[] = [];
  /** The relay's time less ours, by the quickest of those trips, which no queue has held up. */
  private offset: number | undefined;
  private pingedAt = -Infinity;
  private unanswered = 0;
  private lastNow: number | undefined;
  private bentTime = 0;
  private bend = 0;

  constructor(tickRate: number) {
    this.tickRate = tickRate;
    this.pacer = new Pacer(tickRate, SLACK_TICKS);
  }

  get isSet(): boolean {
    return this.offset !== undefined;
  }

  get fraction(): number {
    return this.pacer.fraction;
  }

  /** Says whether to send a ping now, and counts it as sent. */
  pings(now: number): boolean {
    const isPlaying = this.origin !== null && this.samples.length === KEPT_SAMPLES;
    const pause = isPlaying ? PING_MILLISECONDS.playing : PING_MILLISECONDS.setting;
    if (now - this.pingedAt < pause || this.unanswered >= MAX_UNANSWERED_PINGS) return false;
    this.pingedAt = now;
    this.unanswered += 1;
    return true;
  }

  hearPong(sent: number, time: number, now: number): void {
    this.unanswered -= 1;
    const sample = { sent, roundTrip: now - sent, offset: time - (sent + now) / 2 };
    this.samples = [...this.samples, sample].slice(-KEPT_SAMPLES);
    const doubtOf = (past: typeof sample): number => past.roundTrip + (now - past.sent) * AGE_PENALTY;
    this.offset = this.samples.reduce((best, other) => (doubtOf(other) < doubtOf(best) ? other : best)).offset;
    const byTrip = [...this.samples].sort((a, b) => a.roundTrip - b.roundTrip);
    this.pingMilliseconds = Math.round(byTrip[(byTrip.length - 1) >> 1]!.roundTrip);
  }

  /** Moves `tick` on for the frame that begins now. Gives how many ticks fell due, without any that it jumped. */
  advance(now: number): number {
    const { origin, offset, pacer, tickRate } = this;
    this.bentTime += (now - (this.lastNow ?? now)) * (1 + this.bend);
    this.lastNow = now;
    const due = pacer.ticksDue(this.bentTime);
    if (origin === null || offset === undefined) return 0;
    const target = ((now + offset - origin) * tickRate) / 1000;
    const error = target - (this.tick + due + pacer.owedTicks);
    const isFarOff = Math.abs(error) > Math.max(2, MAX_ERROR_SECONDS * tickRate);
    this.bend = isFarOff ? 0 : Math.max(-MAX_BEND, Math.min(MAX_BEND, error * BEND_A_TICK));
    this.tick = isFarOff ? Math.round(target - pacer.owedTicks) : this.tick + due;
    return isFarOff ? 0 : due;
  }
}
