// A checkpoint gives each aspect six bits of its own and all of them eight together. So the checkpoint that fails also
// says what differed, and the file holds nothing more for that.

import type { Aspect, Fingerprint } from '../../contract.ts';
import { mix } from './mix.ts';

export const ASPECTS: readonly Aspect[] = ['drawing', 'text', 'random', 'state'];
const OWN_BITS = 6;
const SHARED_BITS = 32 - OWN_BITS * ASPECTS.length;

export function checkpointOf(fingerprint: Fingerprint): number {
  let shared = 0;
  let own = 0;
  for (const [index, aspect] of ASPECTS.entries()) {
    shared = mix(shared, fingerprint[aspect]);
    own |= (mix(fingerprint[aspect], 1) >>> (32 - OWN_BITS)) << (index * OWN_BITS);
  }
  return ((own << SHARED_BITS) | (mix(shared, 1) >>> (32 - SHARED_BITS))) >>> 0;
}

/** The aspects in which two checkpoints differ. Where only the shared bits differ, it may be any of them. */
export function differingAspects(a: number, b: number): readonly Aspect[] {
  const own = (a ^ b) >>> SHARED_BITS;
  if (own === 0) return a === b ? [] : ASPECTS;
  return ASPECTS.filter((_, index) => (own >>> (index * OWN_BITS)) % (1 << OWN_BITS) !== 0);
}
