import { isTree, type Tree } from '../base/json.ts';
import { appendPath } from '../base/path.ts';
import { descend, type Ignored, NOTHING_IGNORED } from './ignore.ts';

export interface Change {
  /** As in `world.enemies[3].hp`. An index is the one in A, or in B for an item that only B has. */
  readonly path: string;
  /** Null, with `only` set, where a side lacks it. */
  readonly a: unknown;
  readonly b: unknown;
  /** `field` and `item` stand on one side only; `order` lists the ids of the same entities in another order. */
  readonly kind: 'value' | 'field' | 'item' | 'order';
  readonly only?: 'a' | 'b';
  /** The id of the nearest entity on the path, where entities were matched by id. */
  readonly id?: string | number;
}

type Id = string | number;

/** Whether two JSON values are equal but for key order, the sign of zero, and what is ignored. */
export function equal(a: unknown, b: unknown, ignored: Ignored = NOTHING_IGNORED): boolean {
  if (ignored.length === 0) return equalWhole(a, b);
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    for (let index = 0; index < Math.max(a.length, b.length); index++) {
      const below = descend(ignored, index);
      if (below && !equal(a[index], b[index], below)) return false;
    }
    return true;
  }
  if (!isTree(a) || !isTree(b)) return false;
  for (const key in a) {
    if (a[key] === b[key]) continue;
    const below = descend(ignored, key);
    if (below && !equal(a[key], b[key], below)) return false;
  }
  for (const key in b) if (a[key] === undefined && descend(ignored, key)) return false;
  return true;
}

/** Runs on every tick of a comparison. */
function equalWhole(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a)) return Array.isArray(b) && equalItems([...a], [...b]);
  return !Array.isArray(b) && equalFields(a as Tree, b as Tree);
}

/** Give it copies: once it has met a frozen list, it reads every list slowly. */
function equalItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  const { length } = a;
  if (length !== b.length) return false;
  for (let index = 0; index < length; index++) if (!equalWhole(a[index], b[index])) return false;
  return true;
}

/** Two runs nearly always have their keys in one order, and reading by place is much cheaper than by name. */
function equalFields(a: Tree, b: Tree): boolean {
  const keys = Object.keys(b);
  const values = Object.values(b);
  let place = 0;
  for (const key in a) {
    if (place === keys.length) return false;
    const left = a[key];
    const right = keys[place] === key ? values[place] : b[key];
    if (typeof left === 'number') {
      if (typeof right !== 'number' || left !== right) return false;
    } else if (typeof left === 'string') {
      if (typeof right !== 'string' || left !== right) return false;
    } else if (!equalWhole(left, right)) return false;
    place++;
  }
  return place === keys.length;
}

/** Lists where two values differ. Entities with ids are matched by id, so one death is one change. */
export function listChanges(a: unknown, b: unknown, ignored: Ignored = NOTHING_IGNORED, root = ''): Change[] {
  const changes: Change[] = [];

  const add = (change: Change, id: Id | undefined): void =>
    void changes.push(id === undefined ? change : { ...change, id });
  const compare = (
    left: unknown,
    right: unknown,
    path: string,
    below: Ignored | undefined,
    lone: 'field' | 'item',
    id?: Id,
  ): void => {
    if (!below || equal(left, right, below)) return;
    if (left === undefined || right === undefined)
      add({ path, a: left ?? null, b: right ?? null, kind: lone, only: left === undefined ? 'b' : 'a' }, id);
    else if (Array.isArray(left) && Array.isArray(right)) compareLists(left, right, path, below, id);
    else if (isTree(left) && isTree(right)) {
      for (const key of new Set([...Object.keys(left), ...Object.keys(right)])) {
        compare(ownField(left, key), ownField(right, key), appendPath(path, key), descend(below, key), 'field', id);
      }
    } else add({ path, a: left, b: right, kind: 'value' }, id);
  };
  const compareLists = (left: unknown[], right: unknown[], path: string, below: Ignored, outerId?: Id): void => {
    const compareItems = (index: number, one: unknown, other: unknown, id?: Id): void =>
      compare(one, other, appendPath(path, index), descend(below, index), 'item', id);
    const idsIgnored = descend(descend(below, '*') ?? [['*']], 'id') === undefined;
    const [leftIds, rightIds] = idsIgnored ? [] : [indexById(left), indexById(right)];
    if (!leftIds || !rightIds) {
      for (let index = 0; index < Math.max(left.length, right.length); index++)
        compareItems(index, left[index], right[index], outerId);
      return;
    }
    for (const [id, index] of leftIds) compareItems(index, left[index], right[rightIds.get(id) ?? -1], id);
    for (const [id, index] of rightIds) if (!leftIds.has(id)) compareItems(index, undefined, right[index], id);
    const leftOrder = [...leftIds.keys()].filter((id) => rightIds.has(id));
    const rightOrder = [...rightIds.keys()].filter((id) => leftIds.has(id));
    if (!equalWhole(leftOrder, rightOrder)) add({ path, a: leftOrder, b: rightOrder, kind: 'order' }, outerId);
  };

  compare(a, b, root, ignored, 'field');
  return changes;
}

function ownField(tree: Tree, key: string): unknown {
  return Object.hasOwn(tree, key) ? tree[key] : undefined;
}

/** Undefined unless every item has an id of its own. */
function indexById(items: readonly unknown[]): Map<Id, number> | undefined {
  const indexes = new Map<Id, number>();
  for (const [index, item] of items.entries()) {
    const id = isTree(item) ? item.id : undefined;
    if ((typeof id !== 'string' && typeof id !== 'number') || indexes.has(id)) return undefined;
    indexes.set(id, index);
  }
  return indexes;
}
