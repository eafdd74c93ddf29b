import type { Loadable } from '../../cartridges/load.ts';
import type { RunOptions } from '../../pool/pool.ts';
import type { Service } from '../replays/context.ts';
import type { Holder } from '../store/rooms.ts';
import type { RoomMetrics } from './metrics.ts';
import { noSuchRoom } from './refusals.ts';

/** What the rooms of one server share. */
export interface RoomContext {
  readonly service: Service;
  readonly holder: Holder;
  readonly metrics: RoomMetrics;
}

/** A room's cartridge without its view, and the options to run a task on it. */
export interface Rules {
  readonly cartridge: Loadable;
  readonly turn: RunOptions;
}

const MAX_TASK_MILLISECONDS = 60_000;

export async function rulesOf(
  { store }: Service,
  room: { readonly cartridge: string; readonly sender: string },
): Promise<Rules> {
  const cartridge = await store.cartridges.get(room.cartridge);
  if (!cartridge) throw noSuchRoom();
  const { hash, game, rules, sourceMap } = cartridge;
  return {
    cartridge: { hash, game, rules, sourceMap },
    turn: { game, client: `rooms ${room.sender}`, timeLimitMilliseconds: MAX_TASK_MILLISECONDS },
  };
}
