import type { Tree } from './json.ts';

// Every constant and step here is frozen under the engine version: stored checkpoints depend on them.
const TAG_NUMBER = 0x1b873593;
const TAG_STRING = 0x27d4eb2f;
const TAG_ARRAY = 0x165667b1;
const TAG_OBJECT = 0x2545f491;
const HASH_TRUE = 0x3c6ef372;
const HASH_FALSE = 0x510e527f;
const HASH_NULL = 0x1f83d9ab;

const MOST_CACHED_STRINGS = 4096;
const LONGEST_CACHED_STRING = 48;

const bits = new DataView(new ArrayBuffer(8));
const stringHashes = new Map<string, number>();

/** Folds a word into a hash. For a given hash no two words collide. */
export function mix(hash: number, word: number): number {
  const once = Math.imul(hash ^ word, 0x9e3779b1);
  const twice = Math.imul(once ^ (once >>> 15), 0x85ebca6b);
  return twice ^ (twice >>> 13);
}

/** A 32-bit hash of every bit of a JSON value. It ignores key order and the sign of zero. */
export function hashValue(value: unknown): number {
  if (typeof value === 'number') return hashNumber(value);
  if (typeof value === 'string') return hashString(value);
  if (typeof value !== 'object' || value === null) return value === null ? HASH_NULL : value ? HASH_TRUE : HASH_FALSE;
  if (Array.isArray(value)) {
    let hash = TAG_ARRAY;
    for (let index = 0; index < value.length; index++) hash = mix(hash, hashValue(value[index]));
    return mix(hash, value.length);
  }
  let sum = 0;
  for (const key in value) {
    const field = (value as Tree)[key];
    sum = (sum + mix(hashString(key), typeof field === 'number' ? hashNumber(field) : hashValue(field))) | 0;
  }
  return mix(TAG_OBJECT, sum);
}

function hashNumber(value: number): number {
  // Adding zero turns -0 into 0.
  bits.setFloat64(0, value + 0, true);
  return mix(mix(TAG_NUMBER, bits.getInt32(0, true)), bits.getInt32(4, true));
}

function hashString(text: string): number {
  const cached = stringHashes.get(text);
  if (cached !== undefined) return cached;
  let hash = TAG_STRING;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  hash = mix(hash, text.length);
  if (text.length <= LONGEST_CACHED_STRING) {
    if (stringHashes.size >= MOST_CACHED_STRINGS) stringHashes.clear();
    stringHashes.set(text, hash);
  }
  return hash;
}
