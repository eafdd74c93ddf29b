import { hashValue, mix } from './hash.ts';

/** The four words of an sfc32 generator. */
export type RandomState = readonly [number, number, number, number];

/** Seeded random numbers: the same in every JavaScript runtime, and part of the state. */
export interface Random {
  /** From 0 up to but not including 1. */
  float(): number;
  /** A whole number, both ends included. */
  int(min: number, max: number): number;
  /** From `min` up to but not including `max`. */
  range(min: number, max: number): number;
  /** True with the given probability, from 0 to 1. */
  chance(probability: number): boolean;
  pick<Item>(items: readonly Item[]): Item;
  /** An index into `weights`, each as likely as its share of their sum. */
  weighted(weights: readonly number[]): number;
  /** A new list with the same items in random order. */
  shuffle<Item>(items: readonly Item[]): Item[];
}

const WORD_VALUES = 4_294_967_296;
const WARM_UP_DRAWS = 12;

/**
 * A stream of its own, for what must depend on a seed alone and never on earlier play.
 * Use it within one tick: only the tick's own `random` is kept in the state.
 *
 * @example const random = createRandom(world.seed, 'map', world.round)
 */
export function createRandom(seed: number, ...labels: (string | number)[]): Random {
  return randomOver(seedWords(seed, labels));
}

export function seedWords(seed: number, labels: readonly (string | number)[] = []): Uint32Array {
  const label = hashValue(labels);
  const words = Uint32Array.of(mix(label, seed), seed, label, 1);
  for (let draw = 0; draw < WARM_UP_DRAWS; draw++) nextFloat(words);
  return words;
}

/** Draws from `words`, which it changes in place. */
export function randomOver(words: Uint32Array): Random {
  const float = (): number => nextFloat(words);
  const below = (count: number): number => Math.floor(float() * count);
  return {
    float,
    int(min, max) {
      if (!Number.isInteger(min) || !Number.isInteger(max) || min > max) {
        throw new RangeError(`random.int needs two whole numbers, the lower first; got ${min} and ${max}.`);
      }
      return min + below(max - min + 1);
    },
    range: (min, max) => min + float() * (max - min),
    chance: (probability) => float() < probability,
    pick(items) {
      if (items.length === 0) throw new RangeError('random.pick needs a list with at least one item.');
      return items[below(items.length)]!;
    },
    weighted(weights) {
      let total = 0;
      for (const weight of weights) total += weight;
      if (!(total > 0)) throw new RangeError('random.weighted needs at least one weight above zero.');
      const roll = float() * total;
      let reached = 0;
      return weights.findIndex((weight) => {
        reached += weight;
        return roll < reached;
      });
    },
    shuffle(items) {
      const shuffled = [...items];
      for (let last = shuffled.length - 1; last > 0; last--) {
        const other = below(last + 1);
        [shuffled[last], shuffled[other]] = [shuffled[other]!, shuffled[last]!];
      }
      return shuffled;
    },
  };
}

/** One `float` from `words`, which it changes in place. */
export function nextFloat(words: Uint32Array): number {
  const b = words[1]!;
  const c = words[2]!;
  const counter = words[3]!;
  const result = (words[0]! + b + counter) >>> 0;
  words[0] = b ^ (b >>> 9);
  words[1] = c + (c << 3);
  words[2] = ((c << 21) | (c >>> 11)) + result;
  words[3] = counter + 1;
  return result / WORD_VALUES;
}
