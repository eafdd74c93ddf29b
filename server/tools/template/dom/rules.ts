import type { Random, TickContext } from 'retick';
import { WORDS } from './words.ts';

export const LETTERS = 5;
export const TRIES = 6;
export const TICKS_A_LETTER = 10;

export type Mark = 'right' | 'elsewhere' | 'absent';

export interface Guess {
  word: string;
  marks: Mark[];
}

/** Everything that changes lives here, as plain data. */
export interface World {
  secret: string;
  guesses: Guess[];
  /** Counts down while the last guess turns over. It also spaces the moves out in a replay. */
  revealTicks: number;
}

export function newWorld({ random }: { random: Random }): World {
  // Draw from `random`, never from Math.random: the seed in the replay decides every draw.
  return { secret: random.pick(WORDS), guesses: [], revealTicks: 0 };
}

export function hasWon({ secret, guesses }: World): boolean {
  return guesses.at(-1)?.word === secret;
}

export function canGuess(world: World): boolean {
  return !hasWon(world) && world.guesses.length < TRIES;
}

/** Anyone can make any move on any tick, so one that is not legal is ignored. */
export function guess(world: World, { emit }: Pick<TickContext, 'emit'>, typed: string): void {
  const word = typed.toLowerCase();
  if (!canGuess(world) || !/^[a-z]{5}$/.test(word)) return;
  world.guesses.push({ word, marks: markGuess(word, world.secret) });
  world.revealTicks = LETTERS * TICKS_A_LETTER;
  emit({ type: hasWon(world) ? 'word_found' : 'word_missed', word });
}

/** Each letter of the secret answers for one letter of the guess at most. */
export function markGuess(word: string, secret: string): Mark[] {
  const unmatched = [...secret].filter((letter, place) => letter !== word[place]);
  return [...word].map((letter, place) => {
    if (letter === secret[place]) return 'right';
    if (!unmatched.includes(letter)) return 'absent';
    unmatched.splice(unmatched.indexOf(letter), 1);
    return 'elsewhere';
  });
}
