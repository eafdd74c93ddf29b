// What rules import from 'retick'. A cartridge gets these from its host rather than bundling them.
export { defineGame } from './define-game.ts';
export * as math from './math.ts';
export { createRandom } from './random.ts';
export { fromWorld, worldAction } from './statechart/world-bindings.ts';
export { copy, deepFreeze } from './values/json.ts';
