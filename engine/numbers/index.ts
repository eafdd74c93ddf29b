export { hashValue, mix } from './hash.ts';
export * as math from './math.ts';
export { createRandom, type Random, randomOver } from './random.ts';
