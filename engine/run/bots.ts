import { listChoices, messageOf, quote, RetickError } from '../base/errors.ts';
import { duplicate } from '../base/json.ts';
import type { BotWithMoves, Game } from '../game/game.ts';
import type { PartialInput } from '../game/input.ts';
import { sampleCommand } from '../game/sample.ts';
import type { Move } from '../game/state.ts';
import { createRandom } from '../numbers/random.ts';
import type { Simulation } from '../tick/simulation.ts';

/** For all players together. It is rare enough that the longest run stays within a replay's limit of moves. */
const TICKS_A_RANDOM_MOVE = 60;

export function checkBot(game: Game, bot: string): void {
  if (Object.hasOwn(game.bots, bot)) return;
  const known = listChoices(Object.keys(game.bots));
  throw new RetickError('bad_usage', `${game.id} has no bot ${quote(bot)}. It has: ${known}.`);
}

/** Gives each tick's inputs for all players, or for `seat` alone, as the named bot would play them. Its moves are added to `moves`. */
export function botPlayers(
  game: Game,
  bot: string,
  seed: number,
  seat?: number,
): (simulation: Simulation, moves?: Move[]) => PartialInput[] {
  const named = game.bots[bot]!;
  const make: BotWithMoves = 'wantsRandomMoves' in named ? withRandomMoves(game, named) : named;
  let made: ReturnType<BotWithMoves>[] | undefined;
  return (simulation, moves = []) => {
    const tick = simulation.tick + 1;
    try {
      made ??= simulation.inputs
        .map((_, player) => player)
        .filter((player) => player === (seat ?? player))
        .map((player) => make({ random: createRandom(seed, 'bot', player), player, players: simulation.players }));
      const players = made;
      return simulation.read('It', (world, machines, resources) =>
        players.map((play, index) =>
          // An argument may be a part of the world, which the tick goes on to change.
          play(world, {
            tick,
            machines,
            ...(game.resources && { resources }),
            move: (name, ...args) => void moves.push({ player: seat ?? index, name, args: duplicate(args) }),
          }),
        ),
      );
    } catch (error) {
      throw new RetickError('bad_game', `The bot ${bot} of ${game.id} failed at tick ${tick}: ${messageOf(error)}`, {
        cause: error,
      });
    }
  };
}

function withRandomMoves({ moves }: Game, bot: BotWithMoves): BotWithMoves {
  if (Object.keys(moves).length === 0) return bot;
  return (options) => {
    const chance = 1 / (TICKS_A_RANDOM_MOVE * options.players);
    const play = bot(options);
    return (world, sight) => {
      const move = options.random.chance(chance) ? sampleCommand(moves, options.random) : undefined;
      if (move) sight.move(move.name, ...move.args);
      return play(world, sight);
    };
  };
}
