export * as math from './math.ts';
export { createRandom, type Random } from './random.ts';
