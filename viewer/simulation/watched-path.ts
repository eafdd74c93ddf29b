import {
  appendPath,
  DICTIONARY,
  entriesOf,
  isObject,
  isRow,
  isTree,
  kindOf,
  type PathStep,
  parsePath,
  stepOf,
  valueAt,
} from '../../engine/base/index.ts';

// A path as elsewhere, plus one form: `world.enemies[#17].hp` follows the item whose id is 17 as the list shifts.
const BY_ID = /"(?:[^"\\]|\\.)*"|\[#([\w:-]+)\]/g;
const USABLE_ID = /^[\w:-]+$/;

/** Undefined if malformed. An id becomes the step `#17`. */
export function parseWatchedPath(path: string): PathStep[] | undefined {
  return parsePath(path.replace(BY_ID, (whole, id) => (id === undefined ? whole : `["#${id}"]`)));
}

export function watchedValue(root: unknown, steps: readonly PathStep[]): unknown {
  let value = root;
  for (const step of steps) {
    if (typeof step === 'string' && step[0] === '#' && isRow(value)) {
      const id = step.slice(1);
      value = [...(value as Iterable<unknown>)].find((item) => isTree(item) && String(item.id) === id);
    } else value = valueAt(value, [step]);
  }
  return value;
}

/** A value's children, with their paths. A list's items are named by id if each has a different one. */
export function childrenOf(path: string, value: object): { name: string; path: string; value: unknown }[] {
  const entries = [...entriesOf(value)];
  const ids = (isRow(value) ? entries : []).map(([, item]) =>
    isTree(item) && ['string', 'number'].includes(typeof item.id) ? String(item.id) : '',
  );
  const byId = ids.length > 0 && ids.every((id) => USABLE_ID.test(id)) && new Set(ids).size === ids.length;
  return entries.map(([key, child], index) => ({
    name: byId ? `#${ids[index]}` : String(key),
    path: byId ? `${path}[#${ids[index]}]` : appendPath(path, stepOf(key)),
    value: child,
  }));
}

/** What a plot shows of a value: a number, a flag as 0 or 1, or the size of a list, Map or Set. NaN for anything else. */
export function plottedNumber(value: unknown): number {
  if (!isObject(value)) return ['number', 'boolean', 'bigint'].includes(typeof value) ? Number(value) : Number.NaN;
  return Array.isArray(value) || (kindOf(value) ?? DICTIONARY) !== DICTIONARY ? sizeOf(value) : Number.NaN;
}

export function sizeOf(value: object): number {
  const isIndexed = Array.isArray(value) || kindOf(value)?.holds === 'numbers';
  return isIndexed ? (value as ArrayLike<unknown>).length : [...entriesOf(value)].length;
}
