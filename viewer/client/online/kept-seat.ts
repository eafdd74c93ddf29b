// What a browser keeps so that a reload returns its player to their seat, and quickly. Where it refuses storage, a
// reload is slower or finds the seat taken, and nothing else changes.
import { createStore, get, set } from 'idb-keyval';
import { parseKeyframe, type SavedKeyframe } from '../../../engine/run/index.ts';
import { STORED_KEYFRAME_SECONDS } from '../../../server/protocol/constants.ts';
import { newSecret } from '../../../server/protocol/ids.ts';

export interface SeatKeys {
  readonly token: string;
  readonly claim: string;
}

const nameOf = (room: string): string => `retick.seat.${room}`;

/** Whether this tab has been in the room before, as it has after a reload. */
export function hasSat(room: string): boolean {
  try {
    return sessionStorage.getItem(nameOf(room)) !== null;
  } catch {
    return false;
  }
}

/** They belong to the tab, so two tabs are two players. */
export function seatKeys(room: string): SeatKeys {
  const name = nameOf(room);
  const fresh = { token: newSecret(), claim: newSecret() };
  try {
    if (!sessionStorage.getItem(name)) sessionStorage.setItem(name, JSON.stringify(fresh));
    return JSON.parse(sessionStorage.getItem(name)!);
  } catch {
    return fresh;
  }
}

interface Kept {
  readonly replay: string;
  readonly saved: SavedKeyframe;
  readonly at: number;
}

const store = createStore('retick-matches', 'keyframes');
const MAX_READ_MILLISECONDS = 1000;

/** One for each game, so that they never pile up. */
export async function keepKeyframe(game: string, replay: string, saved: SavedKeyframe): Promise<void> {
  try {
    await set(game, { replay, saved, at: Date.now() } satisfies Kept, store);
  } catch {}
}

/** This browser's own is missing in a private window, and old after a long absence. `fetchText` gives the server's. */
export async function findKeyframe(
  game: string,
  replay: string,
  fetchText: (signal: AbortSignal) => Promise<string>,
): Promise<SavedKeyframe | undefined> {
  const kept = await readKept(game);
  const own = kept?.replay === replay ? kept : undefined;
  if (own && Date.now() - own.at < STORED_KEYFRAME_SECONDS * 1000) return own.saved;
  const fetched = parseKeyframe(await fetchText(AbortSignal.timeout(MAX_READ_MILLISECONDS)));
  return fetched && fetched.tick > (own?.saved.tick ?? 0) ? fetched : own?.saved;
}

async function readKept(game: string): Promise<Kept | undefined> {
  try {
    const tooLate = new Promise<undefined>((resolve) => setTimeout(resolve, MAX_READ_MILLISECONDS));
    return await Promise.race([get<Kept>(game, store), tooLate]);
  } catch {
    return undefined;
  }
}
