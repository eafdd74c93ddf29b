import { RetickError } from '../../../engine/base/index.ts';
import { checkSeats, type Game } from '../../../engine/game/index.ts';
import { type Cartridge, isCapturedCartridge } from '../../cartridges/cartridge.ts';
import { freshGame } from '../../cartridges/load.ts';
import { defineTask, type Task } from '../../pool/task.ts';
import { type MatchResult, type SimulatedMatch, simulateMatch } from './match.ts';

export interface MatchJob extends Omit<SimulatedMatch, 'cartridge' | 'onEvents' | 'arrange'> {
  /** By default as many as the game allows. */
  readonly players?: number;
}

export const matchTask: Task<{ cartridge: Cartridge; options: MatchJob }, MatchResult> = defineTask(
  import.meta.url,
  'matchTask',
  async ({ cartridge, options }) => {
    if (isCapturedCartridge(cartridge))
      throw new RetickError('bad_usage', `${cartridge.game} is a captured page, which cannot be played online.`);
    const referee = await freshGame(cartridge);
    const seats = checkSeats(referee, options.players ?? referee.seats.max);
    const players: Game[] = [];
    while (players.length < seats) players.push(await freshGame(cartridge));
    const verifier = await freshGame(cartridge);
    return simulateMatch({ players, referee, verifier }, { ...options, cartridge: cartridge.hash });
  },
);
