import { DICTIONARY, entriesOf, isObject, kindOf, type Numbers } from './kinds.ts';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export type Tree = Record<string, unknown>;

export function isTree(value: unknown): value is Tree {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Strips `readonly` at every depth, as `copy` does at run time. */
export type Writable<T> =
  T extends ReadonlyMap<infer Key, infer Value>
    ? Map<Key, Writable<Value>>
    : T extends ReadonlySet<infer Item>
      ? Set<Writable<Item>>
      : T extends ArrayBufferView
        ? T
        : T extends object
          ? { -readonly [Key in keyof T]: Writable<T[Key]> }
          : T;

/**
 * A deep, unfrozen copy of anything that a world may hold.
 *
 * @example world.shots.push({ at: copy(world.player.at) })
 */
export function copy<T>(value: T): Writable<T> {
  return copyOf(value, false) as Writable<T>;
}

/** Like `copy`, but a dictionary stays one. Old replays rely on `copy` making it a plain object. */
export function duplicate<T>(value: T): T {
  return copyOf(value, true) as T;
}

const MIN_CROWD = 32;

const IS_SPIDERMONKEY = 'fileName' in new Error();

/**
 * V8 copies quickly at a spread that has met few shapes, so the items of long lists have one of their own.
 * Firefox assigns twice as fast as it spreads. The copy is the same, unless a field is named `__proto__`.
 */
function spreadInCrowd(value: Tree): Tree {
  return IS_SPIDERMONKEY && !Object.hasOwn(value, '__proto__') ? Object.assign({}, value) : { ...value };
}

function copyOf(value: unknown, keepsDictionaries: boolean, isInCrowd?: boolean): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    const items: unknown[] = [];
    for (let index = 0; index < value.length; index++)
      items.push(copyOf(value[index], keepsDictionaries, value.length >= MIN_CROWD));
    return items;
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) {
    const kind = kindOf(value);
    // Left as it is, so that the state check can name it.
    if (!kind) return value;
    if (kind.holds === 'numbers') return (value as Numbers).slice();
    const flat = copyOf(kind.flatten(value), keepsDictionaries);
    return kind === DICTIONARY && !keepsDictionaries ? flat : kind.rebuild(flat as never);
  }
  const fields: Tree = isInCrowd ? spreadInCrowd(value as Tree) : { ...value };
  for (const key in fields) {
    const field = fields[key];
    if (typeof field === 'object' && field !== null) fields[key] = copyOf(field, keepsDictionaries);
  }
  return fields;
}

/**
 * Freezes a data table at every depth, so that no rule can edit it through the world.
 * JavaScript cannot freeze the entries of a Map, a Set or a typed array, but the state check still refuses these.
 *
 * @example const ENEMIES = deepFreeze({ slime: { hp: 35 } })
 */
export function deepFreeze<T>(value: T): T {
  if (!isObject(value)) return value;
  const kind = kindOf(value);
  if (kind?.holds === 'numbers') return Object.preventExtensions(value);
  if (kind) for (const [, child] of entriesOf(value)) deepFreeze(child);
  else for (const key in value) deepFreeze(value[key]);
  return Object.freeze(value);
}

/**
 * A deep copy as a replay stores it: without undefined fields or the sign of zero, and with sorted keys, so
 * that the order in which someone typed them cannot reach a rule.
 */
export function sortKeys<T>(value: T): T;
export function sortKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sortKeys);
  if (!isTree(value)) return value === 0 ? 0 : value;
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  return Object.fromEntries(keys.sort().map((key) => [key, sortKeys(value[key])]));
}

/**
 * A copy for showing as JSON. A typed array or a Set becomes a list, and a Map a list of pairs.
 * What only a typed array may hold, such as NaN or a BigInt, becomes text.
 */
export function toJson(value: unknown): unknown {
  if (typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value))) return String(value);
  if (!isObject(value)) return value;
  const flat = kindOf(value)?.flatten(value) ?? value;
  if (Array.isArray(flat)) return flat.map(toJson);
  return Object.fromEntries(Object.entries(flat).map(([key, field]) => [key, toJson(field)]));
}

export function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}
