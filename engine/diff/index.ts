export { compareBehaviour } from './behaviour.ts';
export { type Change, equal, listChanges } from './changes.ts';
export { comparable, type Divergence, diff, type Side, searchDivergence } from './divergence.ts';
export { type Ignored, parseIgnored } from './ignore.ts';
