export const TICKS_PER_SECOND = 60;

/** A tick long before the run, for what has not happened yet. */
export const LONG_AGO = -10_000;

export function seconds(count: number): number {
  return Math.round(count * TICKS_PER_SECOND);
}

/** For a machine's delay. */
export function millisecondsOf(ticks: number): number {
  return (ticks * 1000) / TICKS_PER_SECOND;
}

export function minutes(count: number): number {
  return seconds(count * 60);
}
