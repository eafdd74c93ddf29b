import { defineGame } from 'retick';
import { skilled } from './bot.ts';
import { canGuess, guess, hasWon, LETTERS, newWorld, TRIES } from './rules.ts';

export default defineGame({
  id: 'inkling',
  // Raise this when a change makes released replays play differently.
  version: 1,
  title: 'Inkling',
  description: 'Find the hidden word in six guesses. The fewer you need, the more you score.',
  input: {},
  init: newWorld,
  moves: {
    guess: {
      args: [{ title: 'word', type: 'string', minLength: LETTERS, maxLength: LETTERS, examples: ['crane', 'house'] }],
      run: guess,
    },
  },
  milestones: ['word_missed', 'word_found'],
  tick(world) {
    if (world.revealTicks > 0) world.revealTicks -= 1;
  },
  outcome: (world) => ({
    score: hasWon(world) ? 10 * (TRIES + 1 - world.guesses.length) : 0,
    over: !canGuess(world) && world.revealTicks === 0,
  }),
  // No tick passes while the player thinks.
  idle: (world) => world.revealTicks === 0,
  invariants: { 'there are six guesses at most': ({ guesses }) => guesses.length <= TRIES },
  bots: { skilled },
});
