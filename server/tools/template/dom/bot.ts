import type { BotWithMoves } from 'retick';
import { markGuess, type World } from './rules.ts';
import { WORDS } from './words.ts';

const THINKING_TICKS = 120;

/** Guesses the first word that fits every mark so far. It never looks at the secret. */
export const skilled: BotWithMoves<World> =
  () =>
  ({ guesses }, { tick, move }) => {
    const fits = (secret: string): boolean =>
      guesses.every(({ word, marks }) => markGuess(word, secret).join() === marks.join());
    if (tick % THINKING_TICKS === THINKING_TICKS / 2) move('guess', WORDS.find(fits) ?? 'crane');
    return {};
  };
