// What an object can carry that a walk over its fields or items does not see.

import { DICTIONARY, type Kind } from './kinds.ts';

/**
 * Listing the keys of a list makes a string of every index, which is twenty times slower than reading it.
 * So a longer list is only searched for the keys that an assignment can add, not for `defineProperty`'s.
 */
const MAX_SEARCHED_ITEMS = 64;

/** A symbol, a key that `for in` skips, or any key but an index on a list or other container. */
export function findHiddenKey(value: object, kind: Kind | undefined): PropertyKey | undefined {
  const symbol = Object.getOwnPropertySymbols(value)[0];
  if (symbol) return symbol;
  const isList = Array.isArray(value);
  if (!isList && (!kind || kind === DICTIONARY)) {
    const names = Object.getOwnPropertyNames(value);
    if (names.length === Object.keys(value).length) return undefined;
    return names.find((name) => !Object.getOwnPropertyDescriptor(value, name)!.enumerable);
  }
  const length = isList || kind?.holds === 'numbers' ? (value as ArrayLike<unknown>).length : 0;
  if (length > MAX_SEARCHED_ITEMS && Object.values(value).length === length) return undefined;
  // The indexes come first, and then a list's own `length`.
  return Object.getOwnPropertyNames(value)[isList ? length + 1 : length];
}

/** A getter, or a field that cannot be written or deleted. In a copy it would be an ordinary field. */
export function findLockedKey(value: object, kind: Kind | undefined, isFrozen: boolean): string | number | undefined {
  if (Array.isArray(value)) {
    if (value.length > MAX_SEARCHED_ITEMS) return undefined;
    for (let index = 0; index < value.length; index++) if (isLocked(value, index, isFrozen)) return index;
  } else if (!kind || kind === DICTIONARY) {
    for (const key in value) if (isLocked(value, key, isFrozen)) return key;
  }
  return undefined;
}

function isLocked(value: object, key: string | number, isFrozen: boolean): boolean {
  const { writable, configurable } = Object.getOwnPropertyDescriptor(value, key)!;
  return isFrozen ? writable === undefined : !(writable && configurable);
}
