import { entriesOf, isObject, isRow } from '../../../engine/base/index.ts';
import { type GameEvent, isTransition } from '../../../engine/game/index.ts';
import { hashValue, mix } from '../../../engine/numbers/index.ts';

/**
 * Something that play can reach for the first time: a branch of the rules, an event, a machine's transition, or a
 * rough value of a field of the world. It is a small whole number, and a branch's is negative.
 */
export type Feature = number;

const VALUE_BITS = 10;
const FIELD_MASK = 2 ** 20 - 1;
const MAX_EXACT_NUMBER = 32;
const TEXT_VALUES = 64;
const MAX_READ_VALUES = 400;
const MAX_READ_ITEMS = 12;
const MAX_READ_KEYS = 64;
const MAX_DEPTH = 5;
const MAX_CACHED_KEYS = 4096;

/** A key's hash without its digits, and the hash of those: `door1` and `door2` are one field, like a list's items. */
const keyHashes = new Map<unknown, readonly [number, number]>();

export function featureOfBranch(branch: number): Feature {
  return ~branch;
}

/** Features of the same field have the same group. Each branch, event and transition has its own. */
export function groupOf(feature: Feature): number {
  return feature < 0 ? feature : feature >> VALUE_BITS;
}

export function readEvent(event: GameEvent, note: (feature: Feature) => void): void {
  for (const name of isTransition(event) ? event.taken : [event.type]) note(featureOf(hashValue(name), 0));
}

/** Reads the world from the top down, and only so much of it that a large world stays cheap. */
export function readWorld(world: unknown, note: (feature: Feature) => void): void {
  const queue = [{ value: world as object, field: 0, item: 0, depth: 1 }];
  let read = 0;
  for (const { value, field, item, depth } of queue) {
    const isList = isRow(value);
    const size = isList ? (value as unknown[]).length : undefined;
    note(featureOf(mix(field, 1), item + roughly(size ?? (value as Set<unknown>).size)));
    let left = isList ? MAX_READ_ITEMS : MAX_READ_KEYS;
    for (const [key, child] of entriesOf(value)) {
      if (left-- === 0) break;
      if (++read > MAX_READ_VALUES) return;
      const [name, digits] = hashKey(key);
      const [childField, childItem] = [mix(field, name), digits === 0 ? item : mix(item, digits)];
      if (!isObject(child)) note(featureOf(childField, childItem + roughly(child)));
      else if (depth < MAX_DEPTH) queue.push({ value: child, field: childField, item: childItem, depth: depth + 1 });
    }
  }
}

function featureOf(field: number, value: number): Feature {
  return ((field & FIELD_MASK) << VALUE_BITS) | (value & (2 ** VALUE_BITS - 1));
}

/** Small whole numbers count exactly, and larger ones by their three leading bits, so a timer soon stops being news. */
function roughly(value: unknown): number {
  if (typeof value === 'string') return hashValue(value) & (TEXT_VALUES - 1);
  const size = Math.floor(Math.abs(Number(value))) || 0;
  const shift = 29 - Math.clz32(size);
  const rough = size <= MAX_EXACT_NUMBER ? size : MAX_EXACT_NUMBER + 4 * shift + (size >>> shift);
  return Number(value) < 0 ? ~rough : rough;
}

function hashKey(key: unknown): readonly [number, number] {
  let hashes = keyHashes.get(key);
  if (!hashes) {
    const [text, name] = [String(key), String(key).replace(/-?\d+/g, '')];
    hashes = [hashValue(name), name === text ? 0 : hashValue(text)];
    if (keyHashes.size >= MAX_CACHED_KEYS) keyHashes.clear();
    keyHashes.set(key, hashes);
  }
  return hashes;
}
