// What a browser keeps so that a reload returns its player to their seat, and quickly. Where it refuses storage, a
// reload is slower or finds the seat taken, and nothing else changes.
import { createStore, get, set } from 'idb-keyval';
import type { SavedKeyframe } from '../../../engine/run/index.ts';
import { newSecret } from '../../../server/protocol/ids.ts';

export interface SeatKeys {
  readonly token: string;
  readonly claim: string;
}

/** They belong to the tab, so two tabs are two players. */
export function seatKeys(room: string): SeatKeys {
  const name = `retick.seat.${room}`;
  const fresh = { token: newSecret(), claim: newSecret() };
  try {
    if (!sessionStorage.getItem(name)) sessionStorage.setItem(name, JSON.stringify(fresh));
    return JSON.parse(sessionStorage.getItem(name)!);
  } catch {
    return fresh;
  }
}

const store = createStore('retick-matches', 'keyframes');
const MAX_READ_MILLISECONDS = 1000;

/** One for each game, so that they never pile up. */
export async function keepKeyframe(game: string, replay: string, saved: SavedKeyframe): Promise<void> {
  try {
    await set(game, { replay, saved }, store);
  } catch {}
}

export async function keptKeyframe(game: string, replay: string): Promise<SavedKeyframe | undefined> {
  try {
    const tooLate = new Promise<undefined>((resolve) => setTimeout(resolve, MAX_READ_MILLISECONDS));
    const kept = await Promise.race([get<{ replay: string; saved: SavedKeyframe }>(game, store), tooLate]);
    return kept?.replay === replay ? kept.saved : undefined;
  } catch {
    return undefined;
  }
}
