// On a socket, a status of 500 or more tells the player to connect again.
import { Refusal } from '../replays/refusal.ts';
import { ROOM_LIMITS } from './limits.ts';

export function noSuchRoom(): Refusal {
  const minutes = ROOM_LIMITS.emptyMilliseconds / 60_000;
  return new Refusal(
    404,
    'no_room',
    `There is no room with this link. It may be mistyped, or have expired: a room does after ${minutes} minutes with nobody in it.`,
  );
}

export function roomFull(seats: number, replay: string | undefined): Refusal {
  const message = `This room is full: all ${seats} seats are taken.${replay ? ' You can watch its match.' : ''}`;
  return new Refusal(409, 'room_full', message, { replay });
}

export function wrongCartridge(wanted: string, found: string): Refusal {
  return new Refusal(
    409,
    'wrong_cartridge',
    `This room plays another build of the game: cartridge ${wanted.slice(0, 12)}, where this page has ${found.slice(0, 12)}. Reload the page, or make a new room.`,
  );
}

export function badMessage(cause: string): Refusal {
  return new Refusal(400, 'bad_message', `The room cannot use a message from this page. ${cause}`);
}

export function flood(what: string): Refusal {
  return new Refusal(429, 'flood', `This page ${what}, so the room has disconnected it. Reload to return.`);
}

export function replaced(): Refusal {
  return new Refusal(409, 'replaced', 'This seat was opened in another tab.');
}

export function roomIdle(): Refusal {
  const hours = ROOM_LIMITS.idleMilliseconds / 3600_000;
  return new Refusal(408, 'room_idle', `Nobody has played in this room for ${hours} hours. Reload to return.`);
}

export function restarting(): Refusal {
  return new Refusal(503, 'restarting', 'The server is restarting. The match goes on when it is back.');
}

export function roomMoved(): Refusal {
  return new Refusal(503, 'room_moved', 'This room has moved to another server.');
}
