import { RetickError } from '../../../engine/base/index.ts';
import { checkSeats, ONE_SEAT, type Seats } from '../../../engine/game/index.ts';
import type { LeaderboardQuery } from '../../protocol/types.ts';
import { outlineOf } from '../../tools/build/outline.ts';
import { dayAt } from '../ranking/daily.ts';
import type { BoardKey } from '../store/listings.ts';
import type { Service } from './context.ts';
import { Refusal } from './refusal.ts';

/** One leaderboard, and the numbers of players that have one under the same rules. */
export interface Board extends BoardKey {
  readonly seats: Seats;
}

/** Says which leaderboard a query means. Only a game's code knows its seats, so each cartridge is asked once. */
export class Boards {
  private readonly service: Service;
  private readonly seatsByCartridge = new Map<string, Promise<Seats>>();

  constructor(service: Service) {
    this.service = service;
  }

  async find(game: string, query: LeaderboardQuery): Promise<Board> {
    const { catalog, store } = this.service;
    const stored = async () => (await store.cartridges.list()).filter((row) => row.game === game);
    const current = (await catalog.list()).find(({ id }) => id === game)?.cartridge ?? (await stored())[0];
    if (!current) throw new Refusal(404, 'unknown_game', `There is no game "${game}" here.`);
    const { version = current.version } = query;
    const rules = version === current.version ? current : (await stored()).find((row) => row.version === version);
    const seats = await this.seatsOf((rules ?? current).hash);
    const players = checkSeats({ id: game, seats }, query.players);
    const day = query.day === 'today' ? dayAt(Date.now()) : query.day;
    return { game, version, seats, players, mode: query.mode ?? '', day };
  }

  private seatsOf(hash: string): Promise<Seats> {
    const seats = this.seatsByCartridge.get(hash) ?? this.ask(hash);
    this.seatsByCartridge.set(hash, seats);
    return seats;
  }

  private async ask(hash: string): Promise<Seats> {
    const { store, readers } = this.service;
    try {
      return (await outlineOf(readers, (await store.cartridges.get(hash))!)).seats;
    } catch (error) {
      // Rules that no longer load still have their runs. Any other trouble may pass.
      if (error instanceof RetickError) return ONE_SEAT;
      this.seatsByCartridge.delete(hash);
      throw error;
    }
  }
}
