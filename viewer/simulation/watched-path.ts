import { appendPath, isTree, type PathStep, parsePath, valueAt } from '../../engine/base/index.ts';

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
    if (Array.isArray(value) && typeof step === 'string' && step[0] === '#') {
      const id = step.slice(1);
      value = value.find((item) => isTree(item) && String(item.id) === id);
    } else value = valueAt(value, [step]);
  }
  return value;
}

/** A value's children, with their paths. A list's items are named by id if each has a different one. */
export function childrenOf(path: string, value: object): { name: string; path: string; value: unknown }[] {
  if (!Array.isArray(value)) {
    return Object.entries(value).map(([name, child]) => ({ name, path: appendPath(path, name), value: child }));
  }
  const ids = value.map((item) =>
    isTree(item) && ['string', 'number'].includes(typeof item.id) ? String(item.id) : '',
  );
  const byId = ids.every((id) => USABLE_ID.test(id)) && new Set(ids).size === ids.length;
  return value.map((child, index) => ({
    name: byId ? `#${ids[index]}` : String(index),
    path: byId ? `${path}[#${ids[index]}]` : appendPath(path, index),
    value: child,
  }));
}

/** What a plot shows of a value: a number, a flag as 0 or 1, or the length of a list. NaN for anything else. */
export function plottedNumber(value: unknown): number {
  if (Array.isArray(value)) return value.length;
  return typeof value === 'number' || typeof value === 'boolean' ? Number(value) : Number.NaN;
}
