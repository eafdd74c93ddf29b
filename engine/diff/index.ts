export { type Change, listChanges } from './changes.ts';
export { type Divergence, diff, findDivergence } from './divergence.ts';
export { equal } from './equal.ts';
export { type Ignored, parseIgnored } from './ignore.ts';
export type { Side } from './side-run.ts';
export { unmatchedPaths } from './unmatched.ts';
export { type RunEnd, Walker } from './walker.ts';
