// What rules import from 'retick', besides `defineGame`. A cartridge gets these from its host rather than bundling them.

export { copy, deepFreeze } from '../base/json.ts';
export * as math from '../numbers/math.ts';
export { createRandom } from '../numbers/random.ts';
export { fromWorld, worldAction } from './statechart/world-bindings.ts';
