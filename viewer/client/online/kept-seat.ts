// What a browser keeps so that a reload returns its player to their seat, and quickly. Where it refuses storage, a
// reload is slower or finds the seat taken, and nothing else changes.
import { createStore, get, set } from 'idb-keyval';
import { parseKeyframe, type SavedKeyframe } from '../../../engine/run/index.ts';
import { STORED_KEYFRAME_SECONDS } from '../../../server/protocol/constants.ts';
import { newSecret } from '../../../server/protocol/ids.ts';
import type { RoomInfo } from '../../../server/protocol/types.ts';

export interface SeatKeys {
  readonly token: string;
  readonly claim: string;
}

const nameOf = (room: string): string => `retick.seat.${room}`;
const infoNameOf = (room: string): string => `retick.room.${room}`;

/** What the room plays never changes, so a tab that has sat there need not ask again. */
export function keepRoom(info: RoomInfo): void {
  try {
    sessionStorage.setItem(infoNameOf(info.id), JSON.stringify(info));
  } catch {}
}

/** It is given once, so that a page which fails with it asks the server on its next try. */
export function takeKeptRoom(room: string): RoomInfo | undefined {
  try {
    const text = sessionStorage.getItem(infoNameOf(room));
    sessionStorage.removeItem(infoNameOf(room));
    return text === null ? undefined : JSON.parse(text);
  } catch {
    return undefined;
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

export interface KeptKeyframe {
  readonly replay: string;
  readonly saved: SavedKeyframe;
  readonly at: number;
}

const store = createStore('retick-matches', 'keyframes');
const MAX_READ_MILLISECONDS = 1000;

/** One for each game, so that they never pile up. */
export async function keepKeyframe(game: string, replay: string, saved: SavedKeyframe): Promise<void> {
  try {
    await set(game, { replay, saved, at: Date.now() } satisfies KeptKeyframe, store);
  } catch {}
}

/** This browser's own is missing in a private window, and old after a long absence. `fetchText` gives the server's. */
export async function findKeyframe(
  kept: KeptKeyframe | undefined,
  replay: string,
  fetchText: (signal: AbortSignal) => Promise<string>,
): Promise<SavedKeyframe | undefined> {
  const own = kept?.replay === replay ? kept : undefined;
  if (own && Date.now() - own.at < STORED_KEYFRAME_SECONDS * 1000) return own.saved;
  const fetched = parseKeyframe(await fetchText(AbortSignal.timeout(MAX_READ_MILLISECONDS)));
  return fetched && fetched.tick > (own?.saved.tick ?? 0) ? fetched : own?.saved;
}

export async function keptKeyframe(game: string): Promise<KeptKeyframe | undefined> {
  try {
    const tooLate = new Promise<undefined>((resolve) => setTimeout(resolve, MAX_READ_MILLISECONDS));
    return await Promise.race([get<KeptKeyframe>(game, store), tooLate]);
  } catch {
    return undefined;
  }
}
