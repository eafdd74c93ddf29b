import type { ReplayHeader } from '../../../engine/replay/index.ts';
import type { ReplayRow } from '../store/tables.ts';

const START_MILLISECONDS = 60_000;
/** The server may be slower than the player's machine. */
const REAL_TIME_FACTOR = 3;

/** The processor time that a run may take. A game that can be played at all keeps up with its own tick rate. */
export function timeLimitMilliseconds(ticks: number, tickRate: number): number {
  return START_MILLISECONDS + (REAL_TIME_FACTOR * 1000 * ticks) / tickRate;
}

export function tickRateOf(row: Pick<ReplayRow, 'header'>): number {
  return (JSON.parse(row.header) as ReplayHeader).tickRate;
}
