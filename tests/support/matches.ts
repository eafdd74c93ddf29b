import { createRandom, defineGame, type Game } from 'retick';
import { type MatchResult, type SimulatedMatch, simulateMatch } from '../../server/tools/match/match.ts';
import scuffle, { rules } from './scuffle.ts';

/** The scuffle, with one more rule at the end of each tick. */
export function scuffleWith(rule: (world, context) => void): Game {
  return defineGame({
    ...rules,
    tick(world, context) {
      rules.tick(world, context);
      rule(world, context);
    },
  });
}

/** By default four bots play the scuffle for ten seconds at 100 ms. `players` may give each seat its rules. */
export function playMatch({
  game = scuffle,
  players = 4,
  ...options
}: Partial<SimulatedMatch> & { game?: Game; players?: number | Game[] }): MatchResult {
  return simulateMatch(
    { players: Array.isArray(players) ? players : new Array(players).fill(game), referee: game, verifier: game },
    { seed: 1, ticks: 600, bot: 'random', latency: [100], jitter: 0, loss: 0, ...options },
  );
}

/** One of the soak's matches, of up to 15 seconds. Every fourth has the worst network, and every other ends by its rules. */
export function playRoughMatch(seed: number): MatchResult {
  const random = createRandom(seed, 'conditions');
  const upTo = (most: number): number => (seed % 4 === 0 ? most : random.range(0, most));
  const setup = { goal: random.chance(0.5) ? random.int(10, 70) : 0 };
  return playMatch({
    seed,
    setup,
    ticks: 900 - random.int(0, 59),
    latency: [0, 1, 2, 3].map(() => upTo(200)),
    jitter: upTo(30),
    loss: upTo(5),
    outages: true,
  });
}
