import { quote, RetickError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import type { InputLayout } from '../game/input.ts';

export const TOO_DEEP = `it nests deeper than the limit of ${LIMITS.nesting}`;

/** Says why a replay's JSON cannot have this key, if it cannot. */
export function findKeyFault(key: string): string | undefined {
  if (key === '__proto__') return '__proto__ cannot be a key';
  return /\p{Surrogate}/u.test(key) ? `the key ${quote(key)} holds half a character` : undefined;
}

export function refuseAbove(limit: number, count: number, what: string): void {
  if (count > limit) throw new RetickError('too_large', `This replay has ${count} ${what}; the limit is ${limit}.`);
}

/** Each entry holds every axis, so a game with many axes gets fewer entries. */
export function maxInputs(axes: InputLayout['axes']): number {
  return Math.floor(LIMITS.inputs / Math.max(1, Object.keys(axes).length / 2));
}
