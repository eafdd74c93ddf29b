import { quote, RetickError } from '../base/errors.ts';
import type { Game } from './game.ts';

/** The fewest and the most players that a run may have. */
export interface Seats {
  readonly min: number;
  readonly max: number;
}

export const ONE_SEAT: Seats = { min: 1, max: 1 };

/** Gives the number of seats that was asked for, or the fewest. Throws if the game does not allow it. */
export function checkSeats({ id, seats: { min, max } }: Pick<Game, 'id' | 'seats'>, players: number = min): number {
  if (Number.isInteger(players) && players >= min && players <= max) return players;
  const allowed = min < max ? `${min} to ${max}` : min;
  throw new RetickError('bad_usage', `${id} is for ${allowed} player${max > 1 ? 's' : ''}; got ${quote(players)}.`);
}

/** The seats that a log is played with. A fixed number overrules the log's, so that a replay outlives a change of it. */
export function seatsOf(game: Game, { players }: { readonly players?: number }): number {
  return checkSeats(game, game.seats.max > game.players ? players : undefined);
}
