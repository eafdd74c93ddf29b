/** The lengths of time that the relay and the players agree on, in a game's ticks. The comments give them at 60 a second. */
export interface Timing {
  /** 2. An input is played this long after it is read. */
  readonly inputDelayTicks: number;
  /** 6. A player reports on each multiple of this, and a change of input at once. */
  readonly reportTicks: number;
  /** 9. The relay says which ticks are confirmed at least this often, and sooner when it passes on a change. */
  readonly announceTicks: number;
  /** 24. The relay fills in an input that is this late. That outlasts a packet lost twice at 100 ms. */
  readonly fillTicks: number;
  /** 30. A filled-in input repeats the last one for this long, and is then at rest. */
  readonly repeatTicks: number;
  /** 48. A player predicts no further, which is enough to outlast another player's silence. */
  readonly predictTicks: number;
  /** 60. No input may be further ahead of the confirmed tick. */
  readonly windowTicks: number;
  /** 180. A seat that is silent for this long is away. */
  readonly awayTicks: number;
}

export function timingOf(tickRate: number): Timing {
  const ticksIn = (seconds: number): number => Math.max(1, Math.round(seconds * tickRate));
  const inputDelayTicks = ticksIn(1 / 30);
  const fillTicks = ticksIn(0.4);
  const predictTicks = Math.max(fillTicks + 2, ticksIn(0.8));
  return {
    inputDelayTicks,
    reportTicks: ticksIn(0.1),
    announceTicks: ticksIn(0.15),
    fillTicks,
    repeatTicks: ticksIn(0.5),
    predictTicks,
    windowTicks: Math.max(predictTicks + inputDelayTicks, tickRate),
    awayTicks: 3 * tickRate,
  };
}

/** All players report on the same ticks, since a tick is confirmed only when the last of them has. */
export function isReportDue({ reportTicks }: Timing, toldTick: number, tick: number): boolean {
  return tick - (tick % reportTicks) > toldTick;
}

/** The latest whole second that is not after `tick`. */
export function wholeSecond(tick: number, tickRate: number): number {
  return tick - (tick % tickRate);
}
