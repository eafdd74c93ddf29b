import { isTree, toJson } from '../base/json.ts';
import { entriesOf, isObject, isRow, type Key, kindOf } from '../base/kinds.ts';
import { appendPath, stepOf } from '../base/path.ts';
import { equal, nameOfKind } from './equal.ts';
import { descend, type Ignored, NOTHING_IGNORED } from './ignore.ts';

export interface Change {
  /** As in `world.enemies[3].hp`. An index is the one in A, or in B for an item that only B has. */
  readonly path: string;
  /** As JSON shows it. Null, with `only` set, where a side lacks it. */
  readonly a: unknown;
  readonly b: unknown;
  /** `field` and `item` stand on one side only; `order` lists the same ids or keys in another order. */
  readonly kind: 'value' | 'field' | 'item' | 'order';
  readonly only?: 'a' | 'b';
  /** The id of the nearest entity on the path, where entities were matched by id. */
  readonly id?: string | number;
}

type Id = string | number;

/** A value's children, under what matches them with the other side's: an id, a key or a place. */
type Children = Map<unknown, [Key, unknown]>;

/**
 * Lists where two values differ. Entities with ids are matched by id, so one death is one change.
 * `isExact` is as in `equal`.
 */
export function listChanges(
  a: unknown,
  b: unknown,
  ignored: Ignored = NOTHING_IGNORED,
  root = '',
  isExact = false,
): Change[] {
  const changes: Change[] = [];

  const add = (change: Change, id: Id | undefined): void =>
    void changes.push({ ...change, a: toJson(change.a), b: toJson(change.b), ...(id !== undefined && { id }) });

  const compare = (
    left: unknown,
    right: unknown,
    path: string,
    below: Ignored,
    lone: Change['kind'],
    id?: Id,
  ): void => {
    if (equal(left, right, below, isExact)) return;
    if (left === undefined || right === undefined)
      add({ path, a: left ?? null, b: right ?? null, kind: lone, only: left === undefined ? 'b' : 'a' }, id);
    else if (isObject(left) && isObject(right) && nameOfKind(left, isExact) === nameOfKind(right, isExact))
      compareChildren(left, right, path, below, id);
    else if (equal(toJson(left), toJson(right)))
      add({ path, a: tellApart(left), b: tellApart(right), kind: 'value' }, id);
    else add({ path, a: left, b: right, kind: 'value' }, id);
  };

  const compareChildren = (left: object, right: object, path: string, below: Ignored, outerId?: Id): void => {
    const identify = identifierOf(left, right, below);
    const [ours, theirs] = [childrenOf(left, identify), childrenOf(right, identify)];
    const lone = isRow(left) ? 'item' : 'field';
    const common: unknown[] = [];
    for (const match of new Set([...ours.keys(), ...theirs.keys()])) {
      const [one, other] = [ours.get(match), theirs.get(match)];
      const step = stepOf((one ?? other)![0]);
      const inside = descend(below, step);
      if (!inside) continue;
      if (one && other) common.push(match);
      if (Object.is(one?.[1], other?.[1])) continue;
      compare(one?.[1], other?.[1], appendPath(path, step), inside, lone, identify === idOf ? (match as Id) : outerId);
    }
    if (!isExact && nameOfKind(left, isExact) === 'object') return;
    const isCommon = new Set(common);
    const order = [...theirs.keys()].filter((match) => isCommon.has(match));
    if (!equal(common, order)) add({ path, a: common, b: order, kind: 'order' }, outerId);
  };

  compare(a, b, root, ignored, 'field');
  return changes;
}

function childrenOf(value: object, identify: ((item: unknown) => unknown) | undefined): Children {
  return new Map([...entriesOf(value)].map((entry) => [identify ? identify(entry[1]) : entry[0], entry]));
}

/** How to match the items of two rows, if not by place: a Set's simple items by themselves, and entities by id. */
function identifierOf(left: object, right: object, below: Ignored): ((item: unknown) => unknown) | undefined {
  const holds = kindOf(left)?.holds;
  if (!isRow(left) || holds === 'numbers') return undefined;
  const rows = [left, right].map((row) => [...(row as Iterable<unknown>)]);
  if (holds === 'items' && !rows.some((row) => row.some(isObject))) return (item) => item;
  const areIdsIgnored = descend(descend(below, '*') ?? [['*']], 'id') === undefined;
  const hasOwnIds = (row: unknown[]): boolean => {
    const ids = new Set(row.map(idOf));
    return ids.size === row.length && !ids.has(undefined);
  };
  return !areIdsIgnored && rows.every(hasOwnIds) ? idOf : undefined;
}

function idOf(item: unknown): Id | undefined {
  const id = isTree(item) ? item.id : undefined;
  return typeof id === 'string' || typeof id === 'number' ? id : undefined;
}

/** Words for two values that JSON would show alike, such as 0 and -0, or a list and a Set. */
function tellApart(value: unknown): string {
  if (isObject(value)) return `a ${nameOfKind(value, true)}`;
  return Object.is(value, -0) ? '-0' : String(value);
}
