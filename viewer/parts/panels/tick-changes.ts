import { appendPath, isObject, isRow, type PathStep, parsePath, unpack, valueAt } from '../../../engine/base/index.ts';
import { listChanges } from '../../../engine/diff/index.ts';
import type { State } from '../../../engine/game/index.ts';
import type { TickRecord } from '../../simulation/contract.ts';
import { childrenOf, parseWatchedPath, watchedValue } from '../../simulation/watched-path.ts';

export interface TickChange {
  /** By id where it can be, as the tree writes it. */
  readonly path: string;
  /** Undefined where the value was added. */
  readonly before: unknown;
  /** Undefined where the value was removed. */
  readonly after: unknown;
}

/** What one tick changed in the machines, the world and the resources. */
export function changesOfTick(record: TickRecord): TickChange[] {
  const [before, after] = [record.before, record.after].map((packed) => {
    const { machines, world, resources } = unpack(packed) as State;
    return { machines, world, ...(resources && { resources }) };
  });
  const lists = new Map<unknown, Children>();
  return listChanges(before, after).map(({ path, a, b, only }) => ({
    path: pathById(parsePath(path) ?? [], before, only === 'b' ? after : undefined, lists),
    before: only === 'b' ? undefined : a,
    after: only === 'a' ? undefined : b,
  }));
}

type Children = ReturnType<typeof childrenOf>;

/** A change's list indexes refer to the state before the tick. For an added item, the last index refers to `after`. */
function pathById(steps: readonly PathStep[], before: unknown, after: unknown, lists: Map<unknown, Children>): string {
  let path = '';
  steps.forEach((step, depth) => {
    const isNew = after !== undefined && depth === steps.length - 1;
    const list = isNew ? watchedValue(after, parseWatchedPath(path) ?? []) : valueAt(before, steps.slice(0, depth));
    if (isObject(list) && isRow(list) && !lists.has(list)) lists.set(list, childrenOf(path, list));
    path = lists.get(list)?.[step as number]?.path ?? appendPath(path, step);
  });
  return path;
}
