/** A key of an object or a Map, or the place of an item. */
export type Key = string | number | boolean | null;

/**
 * A kind of value that a world may hold besides JSON's own. Every walk over a value knows lists and plain
 * objects, and asks this table about anything else. So a new kind is added here, and nowhere else.
 */
export interface Kind<Value = object> {
  /** Checkpoints hash it, so it is fixed. */
  readonly name: string;
  /** `items` stand in a row, `keyed` values stand under keys, and `numbers` is a typed array. */
  readonly holds: 'items' | 'keyed' | 'numbers';
  /** Its contents as a new list or plain object, which is also how JSON shows it. */
  flatten(value: Value): object;
  rebuild(flat: never): Value;
  entries(value: Value): Iterable<[Key, unknown]>;
}

/** What the walks need of a typed array. */
export interface Numbers extends ArrayLike<number | bigint>, ArrayBufferView {
  slice(): Numbers;
  entries(): Iterable<[number, unknown]>;
}

/** An object without a prototype, as `Object.create(null)` makes. */
export const DICTIONARY: Kind = {
  name: 'dictionary',
  holds: 'keyed',
  flatten: (value) => ({ ...value }),
  rebuild: (fields: object) => Object.assign(Object.create(null), fields),
  entries: Object.entries,
};

const MAP: Kind<Map<Key, unknown>> = {
  name: 'Map',
  holds: 'keyed',
  flatten: (map) => [...map],
  rebuild: (pairs: [Key, unknown][]) => new Map(pairs),
  entries: (map) => map,
};

const SET: Kind<Set<unknown>> = {
  name: 'Set',
  holds: 'items',
  flatten: (set) => [...set],
  rebuild: (items: unknown[]) => new Set(items),
  entries: (set) => [...set].entries(),
};

const BY_PROTOTYPE = new Map<unknown, Kind>([
  [null, DICTIONARY],
  [Map.prototype, MAP],
  [Set.prototype, SET],
]);

const TYPED_ARRAYS: (new (numbers: never[]) => Numbers)[] = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
];

for (const TypedArray of TYPED_ARRAYS) {
  const kind: Kind<Numbers> = {
    name: TypedArray.name,
    holds: 'numbers',
    flatten: (numbers) => Array.from(numbers),
    rebuild: (numbers: never[]) => new TypedArray(numbers),
    entries: (numbers) => numbers.entries(),
  };
  BY_PROTOTYPE.set(TypedArray.prototype, kind);
}

export const KINDS: readonly Kind[] = [...BY_PROTOTYPE.values()];

/** Undefined for JSON's own values, and for anything that no world may hold, such as a subclass. */
export function kindOf(value: unknown): Kind | undefined {
  if (!isObject(value) || Array.isArray(value)) return undefined;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype ? undefined : BY_PROTOTYPE.get(prototype);
}

export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** Whether its children go by their place, as those of a list, a Set and a typed array do. */
export function isRow(value: unknown): boolean {
  return Array.isArray(value) || (kindOf(value)?.holds ?? 'keyed') !== 'keyed';
}

/** The children of a value of any kind, in order. */
export function entriesOf(value: object): Iterable<[Key, unknown]> {
  return Array.isArray(value) ? value.entries() : (kindOf(value)?.entries(value) ?? Object.entries(value));
}
