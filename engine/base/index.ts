export { checkTree, StateFault } from './check.ts';
export { formatClock } from './clock.ts';
export { type ErrorCode, listChoices, messageOf, quote, quoteName, RetickError, RuleError } from './errors.ts';
export { beat, reportTicksTo } from './heartbeat.ts';
export { copy, isPlain, isTree, type Tree } from './json.ts';
export { LIMITS } from './limits.ts';
export { appendPath, formatPath, type PathStep, parsePath, valueAt } from './path.ts';
export { findMismatch, type JsonSchema } from './schema.ts';
export { abridge, escapeUnseen, oneLine } from './text.ts';
