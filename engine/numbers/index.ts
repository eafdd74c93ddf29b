export { hashValue, mix } from './hash.ts';
export * as math from './math.ts';
export { createRandom, nextFloat, type Random } from './random.ts';
