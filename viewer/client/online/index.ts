// `retick/client/online`: plays a game in its author's own page, against people on other machines.
/// <reference path="../cartridge-import.d.ts" preserve="true" />
export { createRoom, joinRoom, type NewRoomOptions, type Room, type RoomOptions } from './room.ts';
export type { RoomPhase, Seat } from './room-visit.ts';
