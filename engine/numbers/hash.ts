import type { Tree } from '../base/json.ts';
import { isObject, kindOf, type Numbers } from '../base/kinds.ts';

// Every constant and step here is frozen under its engine version: stored checkpoints depend on them.
const TAG_NUMBER = 0x1b873593;
const TAG_STRING = 0x27d4eb2f;
const TAG_ARRAY = 0x165667b1;
const TAG_OBJECT = 0x2545f491;
const TAG_KIND = 0x5be0cd19;
const HASH_TRUE = 0x3c6ef372;
const HASH_FALSE = 0x510e527f;
const HASH_NULL = 0x1f83d9ab;

const MAX_CACHED_STRINGS = 4096;
const MAX_CACHED_STRING_LENGTH = 48;
const KEY_SLOTS = 256;
const KEY_SLOTS_A_LEVEL = 32;

const bits = new DataView(new ArrayBuffer(8));
const stringHashes = new Map<string, number>();
// The objects of a list have the same keys in the same order, so the last key at a place saves a look in the map.
const lastKeys: string[] = Array(KEY_SLOTS).fill('');
const lastKeyHashes = new Int32Array(KEY_SLOTS).fill(hashString(''));

/** For a walk that also checks. It is shown each value, and the walk skips one that does not pass. */
export interface Check {
  passes(value: unknown): boolean;
}

/** Folds a word into a hash. For a given hash no two words collide. */
export function mix(hash: number, word: number): number {
  const once = Math.imul(hash ^ word, 0x9e3779b1);
  const twice = Math.imul(once ^ (once >>> 15), 0x85ebca6b);
  return twice ^ (twice >>> 13);
}

/** Engine 2's hash: 32 bits of anything that a world may hold, with its key order and the sign of zero. */
export function hashExactly(value: unknown): number {
  return hashExactlyAt(value, 0, undefined);
}

export function hashExactlyAt(value: unknown, firstSlot: number, check: Check | undefined): number {
  if (typeof value === 'string') return hashString(value);
  if (check && !check.passes(value)) return 0;
  if (typeof value === 'number') return hashNumber(value);
  if (typeof value !== 'object' || value === null) return mix(HASH_NULL, hashString(String(value)));
  if (Array.isArray(value)) {
    let hash = TAG_ARRAY;
    for (let index = 0; index < value.length; index++) hash = mix(hash, hashExactlyAt(value[index], firstSlot, check));
    return mix(hash, value.length);
  }
  const kind = kindOf(value);
  if (kind) {
    const contents =
      kind.holds === 'numbers' ? hashNumbers(value as Numbers) : hashExactlyAt(kind.flatten(value), 0, check);
    return mix(mix(TAG_KIND, hashString(kind.name)), contents);
  }
  let hash = TAG_OBJECT;
  let slot = firstSlot;
  for (const key in value) {
    const field = (value as Tree)[key];
    hash = mix(hash, hashKey(key, slot++ & (KEY_SLOTS - 1)));
    hash = mix(
      hash,
      Number.isFinite(field) ? hashNumber(field as number) : hashExactlyAt(field, firstSlot + KEY_SLOTS_A_LEVEL, check),
    );
  }
  return mix(hash, slot - firstSlot);
}

/** By value and not by byte, since machines differ in the order of bytes and in the bits of NaN. */
function hashNumbers(numbers: Numbers): number {
  let hash = TAG_ARRAY;
  for (let index = 0; index < numbers.length; index++) {
    const number = numbers[index]!;
    const isSmall = typeof number === 'number' && Object.is(number | 0, number);
    hash = mix(hash, isSmall ? number : hashExactly(Number.isNaN(number) ? null : number));
  }
  return mix(hash, numbers.length);
}

/** For a resource's saved bytes, four at a time. */
export function hashBytes(bytes: Uint8Array): number {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let hash = TAG_KIND;
  let index = 0;
  for (; index + 4 <= bytes.length; index += 4) hash = mix(hash, words.getInt32(index, true));
  for (; index < bytes.length; index++) hash = mix(hash, bytes[index]!);
  return mix(hash, bytes.length);
}

/** Engine 1's hash, and the one that seeds every version. It ignores key order and the sign of zero. */
export function hashValue(value: unknown): number {
  return hashAt(value, 0, undefined);
}

export function hashAt(value: unknown, firstSlot: number, check: Check | undefined): number {
  if (typeof value === 'string') return hashString(value);
  if (check && !check.passes(value)) return 0;
  // Adding zero turns -0 into 0.
  if (typeof value === 'number') return hashNumber(value + 0);
  if (!isObject(value)) return value === null ? HASH_NULL : value ? HASH_TRUE : HASH_FALSE;
  if (Array.isArray(value)) {
    let hash = TAG_ARRAY;
    for (let index = 0; index < value.length; index++) hash = mix(hash, hashAt(value[index], firstSlot, check));
    return mix(hash, value.length);
  }
  let sum = 0;
  let slot = firstSlot;
  for (const key in value) {
    const field = (value as Tree)[key];
    const hash = Number.isFinite(field)
      ? hashNumber((field as number) + 0)
      : hashAt(field, firstSlot + KEY_SLOTS_A_LEVEL, check);
    sum = (sum + mix(hashKey(key, slot++ & (KEY_SLOTS - 1)), hash)) | 0;
  }
  return mix(TAG_OBJECT, sum);
}

function hashKey(key: string, slot: number): number {
  if (lastKeys[slot] !== key) {
    lastKeys[slot] = key;
    lastKeyHashes[slot] = hashString(key);
  }
  return lastKeyHashes[slot]!;
}

function hashNumber(value: number): number {
  bits.setFloat64(0, value, true);
  return mix(mix(TAG_NUMBER, bits.getInt32(0, true)), bits.getInt32(4, true));
}

function hashString(text: string): number {
  const cached = stringHashes.get(text);
  if (cached !== undefined) return cached;
  let hash = TAG_STRING;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  hash = mix(hash, text.length);
  if (text.length <= MAX_CACHED_STRING_LENGTH) {
    if (stringHashes.size >= MAX_CACHED_STRINGS) stringHashes.clear();
    stringHashes.set(text, hash);
  }
  return hash;
}
