import type { Tree } from '../base/json.ts';
import { DICTIONARY, entriesOf, isObject, type Key, kindOf, type Numbers } from '../base/kinds.ts';
import { stepOf } from '../base/path.ts';
import { descend, type Ignored, NOTHING_IGNORED } from './ignore.ts';

/**
 * Whether two values are equal but for what is ignored. `isExact` also compares what only engine 2's
 * checkpoints see: the order of an object's keys and the sign of zero.
 */
export function equal(a: unknown, b: unknown, ignored: Ignored = NOTHING_IGNORED, isExact = false): boolean {
  if (ignored.length === 0 || !isObject(a) || !isObject(b)) return equalWhole(a, b, isExact);
  if (nameOfKind(a, isExact) !== nameOfKind(b, isExact)) return false;
  const [left, right] = [heededEntries(a, ignored, isExact), heededEntries(b, ignored, isExact)];
  return (
    left.length === right.length &&
    left.every(([key, child], place) => {
      const [otherKey, other] = right[place]!;
      return key === otherKey && equal(child, other, descend(ignored, stepOf(key)), isExact);
    })
  );
}

/** Two values can be compared child by child only if they give the same name here. */
export function nameOfKind(value: object, isExact: boolean): string {
  const kind = kindOf(value);
  return kind && (isExact || kind !== DICTIONARY) ? kind.name : Array.isArray(value) ? 'list' : 'object';
}

function heededEntries(value: object, ignored: Ignored, isExact: boolean): [Key, unknown][] {
  const entries = [...entriesOf(value)].filter(([key]) => descend(ignored, stepOf(key)));
  const isUnordered = !isExact && nameOfKind(value, isExact) === 'object';
  return isUnordered ? entries.sort(([a], [b]) => (String(a) < String(b) ? -1 : 1)) : entries;
}

/** Runs on every tick of a comparison. */
function equalWhole(a: unknown, b: unknown, isExact: boolean): boolean {
  if (a === b) return a !== 0 || !isExact || Object.is(a, b);
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return Object.is(a, b);
  if (Array.isArray(a)) return Array.isArray(b) && equalItems([...a], [...b], isExact);
  const { prototype } = Object;
  if (Object.getPrototypeOf(a) !== prototype || Object.getPrototypeOf(b) !== prototype) {
    if (nameOfKind(a, isExact) !== nameOfKind(b, isExact)) return false;
    const kind = kindOf(a);
    if (kind?.holds === 'numbers') return equalNumbers(a as Numbers, b as Numbers);
    if (kind) return equalWhole(kind.flatten(a), kind.flatten(b), isExact);
  }
  return equalFields(a as Tree, b as Tree, isExact);
}

/** Give it copies: once it has met a frozen list, it reads every list slowly. */
function equalItems(a: readonly unknown[], b: readonly unknown[], isExact: boolean): boolean {
  const { length } = a;
  if (length !== b.length) return false;
  for (let index = 0; index < length; index++) if (!equalWhole(a[index], b[index], isExact)) return false;
  return true;
}

function equalNumbers(a: Numbers, b: Numbers): boolean {
  for (let index = 0; index < a.length; index++) if (!Object.is(a[index], b[index])) return false;
  return a.length === b.length;
}

/** Two runs nearly always have their keys in one order, and reading by place is much cheaper than by name. */
function equalFields(a: Tree, b: Tree, isExact: boolean): boolean {
  const keys = Object.keys(b);
  const values = Object.values(b);
  let place = 0;
  for (const key in a) {
    if (place === keys.length || (isExact && keys[place] !== key)) return false;
    const left = a[key];
    const right = keys[place] === key ? values[place] : b[key];
    if (typeof left === 'number') {
      if (typeof right !== 'number' || left !== right || (left === 0 && isExact && 1 / left !== 1 / right))
        return false;
    } else if (typeof left === 'string') {
      if (typeof right !== 'string' || left !== right) return false;
    } else if (!equalWhole(left, right, isExact)) return false;
    place++;
  }
  return place === keys.length;
}
