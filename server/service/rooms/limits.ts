import { MAX_NAME_LENGTH, MAX_ROOM_SEATS } from '../../protocol/constants.ts';

/** docs/running.md states these. */
export const ROOM_LIMITS = {
  seats: MAX_ROOM_SEATS,
  nameLength: MAX_NAME_LENGTH,
  /** That one server runs at once, unless its operator says otherwise. */
  openRooms: 200,
  /** Both are off when rate limits are. A room counts until it expires. */
  roomsOfAddress: 150,
  socketsOfAddress: 600,
  matchSeconds: 2 * 3600,
  emptyMilliseconds: 30 * 60_000,
  /** With players in it, but no match on. */
  idleMilliseconds: 2 * 3600_000,
  joinSeconds: 10,
  /** How much of a match may wait in memory while the store is away. One chunk is a second. */
  unstoredChunks: 300,
} as const;
