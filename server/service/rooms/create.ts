import { randomInt } from 'node:crypto';
import { newId } from '../../protocol/ids.ts';
import type { NewRoom } from '../../protocol/types.ts';
import type { Service } from '../replays/context.ts';
import type { Peer } from '../replays/peer.ts';
import { ROW_BYTES } from '../replays/quota.ts';
import { Refusal } from '../replays/refusal.ts';
import type { CartridgeRow, RoomRow } from '../store/tables.ts';
import { rulesOf } from './context.ts';
import { ROOM_LIMITS } from './limits.ts';
import { onlineFactsTask, openMatchTask } from './tasks.ts';

export interface Maker {
  readonly peer: Peer;
  readonly site: string | undefined;
  /** Whether the limit on one address's rooms applies. */
  readonly isLimited: boolean;
}

/** It tries the match's start, so that a mistake comes to light now, and not when everyone has sat down. */
export async function createRoom(
  service: Service,
  wanted: NewRoom,
  { peer, site, isLimited }: Maker,
): Promise<Pick<RoomRow, 'id' | 'replay'>> {
  const { store, players: pool } = service;
  const { players, seed = newSeed(), setup = {} } = wanted;
  const { sender, signal } = peer;
  const { hash, title, captured } = await cartridgeFor(service, wanted);
  if (captured) throw notOnline(`${title} is a captured page, which only one person can play.`);
  if (isLimited && (await store.rooms.countMadeBy(sender)) >= ROOM_LIMITS.roomsOfAddress) throw tooManyRooms();
  await service.needRoom();
  await service.quota.check(peer, ROW_BYTES);

  const { cartridge, turn } = await rulesOf(service, { cartridge: hash, sender });
  const { seats, moves } = await pool.run(onlineFactsTask, cartridge, { ...turn, signal });
  if (seats.max < 2) throw notOnline(`${title} is for one player.`);
  const [min, max] = [Math.max(2, seats.min), Math.min(ROOM_LIMITS.seats, seats.max)];
  if (min > max) throw notOnline(`${title} needs ${min} players, and a room has at most ${max} seats.`);
  if (players < min || players > max) {
    const range = min === max ? min : `${min} to ${max}`;
    throw new Refusal(400, 'bad_players', `A room of ${title} has ${range} seats, not ${players}.`);
  }
  await pool.run(openMatchTask, { cartridge, seed, setup, players, playedBy: 'person' }, { ...turn, signal });

  const ids = { id: newId(), replay: newId() };
  const json = { setup: JSON.stringify(setup), moves: JSON.stringify(moves) };
  await store.rooms.create({ ...ids, ...json, sender, site: site ?? null, cartridge: hash, players, seed });
  return ids;
}

export function newSeed(): number {
  return randomInt(2 ** 32);
}

async function cartridgeFor({ store, catalog }: Service, { game, cartridge }: NewRoom): Promise<CartridgeRow> {
  const hash = cartridge ?? (await catalog.list()).find(({ id }) => id === game)?.cartridge.hash;
  if (hash === undefined) throw new Refusal(404, 'unknown_game', `There is no game "${game}" here.`);
  const row = (await store.cartridges.list()).find((row) => row.hash === hash && row.game === game);
  if (row) return row;
  throw new Refusal(
    404,
    'missing_cartridge',
    `This server lacks the cartridge ${hash.slice(0, 12)} of ${game}, and needs it to run a room. Its operator can add that build with: retick publish`,
  );
}

function notOnline(cause: string): Refusal {
  return new Refusal(400, 'not_online', `${cause} It cannot be played in a room.`);
}

function tooManyRooms(): Refusal {
  const { roomsOfAddress, emptyMilliseconds } = ROOM_LIMITS;
  return new Refusal(
    429,
    'too_many_rooms',
    `One address may have ${roomsOfAddress} rooms. An empty one expires after ${emptyMilliseconds / 60_000} minutes.`,
  );
}
