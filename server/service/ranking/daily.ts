// A day's seed is drawn when it is first asked for, and stored. So nobody can know it sooner, and all servers agree.
import { randomInt } from 'node:crypto';
import type { DailySeed } from '../../protocol/types.ts';
import type { Store } from '../store/store.ts';
import type { Eligibility } from './tasks.ts';
import { UNRANKED } from './unranked.ts';

const DAY_MILLISECONDS = 86_400_000;
/** A run that was ready before midnight may begin, or reach the server, a little after it. */
const GRACE_MILLISECONDS = 3_600_000;

/** As in `2031-05-17`. Days are those of UTC, so that one leaderboard serves the world. */
export function dayAt(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

export async function todaysSeed(store: Store, game: string): Promise<DailySeed> {
  const day = dayAt(Date.now());
  const seed = await store.dailySeeds.draw({ game, day, seed: randomInt(2 ** 32) });
  return { day, seed, endsAt: new Date(Date.parse(day) + DAY_MILLISECONDS).toISOString() };
}

/** The day whose leaderboard a run stands on if it arrives now. */
export function dayOfRun(store: Store, { game, seed }: { game: string; seed: number }): Promise<string | null> {
  const now = Date.now();
  return store.dailySeeds.dayOf(game, seed, [dayAt(now), dayAt(now - GRACE_MILLISECONDS)]);
}

/** Everyone plays a day's seed in the same world, so nobody may bring ancestors to it. */
export function whyNotDaily(day: string | null, { inherited }: Eligibility): string | null {
  return day !== null && inherited?.sources.length ? UNRANKED.dailyHeir : null;
}
