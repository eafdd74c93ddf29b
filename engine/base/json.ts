export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export type Tree = Record<string, unknown>;

export function isTree(value: unknown): value is Tree {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Strips `readonly` at every depth, as `copy` does at run time. */
export type Writable<T> = T extends object ? { -readonly [Key in keyof T]: Writable<T[Key]> } : T;

/**
 * A deep, unfrozen copy. Unlike `structuredClone` it works on the world inside a tick.
 *
 * @example world.shots.push({ at: copy(world.player.at) })
 */
export function copy<T>(value: T): Writable<T>;
export function copy(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    const items: unknown[] = [];
    for (let index = 0; index < value.length; index++) items.push(copy(value[index]));
    return items;
  }
  // Left as it is, so that the state check can name it.
  if (!isPlain(value)) return value;
  const fields: Tree = { ...value };
  for (const key in fields) {
    const field = fields[key];
    if (typeof field === 'object' && field !== null) fields[key] = copy(field);
  }
  return fields;
}

/**
 * Freezes a data table at every depth, so that no rule can edit it through the world.
 *
 * @example const ENEMIES = deepFreeze({ slime: { hp: 35 } })
 */
export function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null) {
    for (const key in value) deepFreeze(value[key]);
    Object.freeze(value);
  }
  return value;
}

/** A deep copy with sorted keys, so that the order in which someone typed them cannot reach a rule. */
export function sortKeys<T>(value: T): T;
export function sortKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sortKeys);
  if (!isTree(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, sortKeys(value[key])]));
}

export function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}
