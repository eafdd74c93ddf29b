import { isObject, isRow } from '../../../engine/base/index.ts';
import { childrenOf, parseWatchedPath, sizeOf, watchedValue } from '../../simulation/watched-path.ts';

export const PAGE_ROWS = 100;

export interface TreeRow {
  readonly path: string;
  readonly parent: string;
  readonly name: string;
  readonly value: unknown;
  readonly level: number;
  /** Undefined for a value without children. */
  readonly isOpen: boolean | undefined;
  /** Set on the row that stands for the children not yet shown. */
  readonly hidden?: number;
}

/** The visible rows of a tree. `open` gives, for each open path, how many of its children to show. */
export function treeRows(root: object, open: ReadonlyMap<string, number>): TreeRow[] {
  const rows: TreeRow[] = [];
  const add = (parent: string, value: object, level: number, most: number): void => {
    const children = childrenOf(parent, value);
    for (const child of children.slice(0, most)) {
      const hasChildren = isObject(child.value) && sizeOf(child.value) > 0;
      const shown = open.get(child.path);
      rows.push({ ...child, parent, level, isOpen: hasChildren ? shown !== undefined : undefined });
      if (hasChildren && shown !== undefined) add(child.path, child.value as object, level + 1, shown);
    }
    const hidden = children.length - most;
    if (hidden > 0)
      rows.push({ path: `${parent}…`, parent, name: '', value: undefined, level, isOpen: undefined, hidden });
  };
  add('', root, 1, Infinity);
  return rows;
}

/** Expands every row above a path. Returns the path as the tree writes it, with ids for indexes where it can. */
export function reveal(root: object, path: string, open: Map<string, number>): string | undefined {
  let at: { path: string; value: unknown } = { path: '', value: root };
  for (const step of parseWatchedPath(path) ?? []) {
    if (typeof at.value !== 'object' || at.value === null) return undefined;
    const children = childrenOf(at.path, at.value);
    const isIndex = isRow(at.value) && typeof step === 'number';
    const index = isIndex ? step : children.findIndex(({ name }) => name === String(step));
    if (!children[index]) return undefined;
    open.set(at.path, Math.max(open.get(at.path) ?? 0, Math.ceil((index + 1) / PAGE_ROWS) * PAGE_ROWS));
    at = children[index];
  }
  return at.path;
}

export function valueAtPath(root: object, path: string): unknown {
  const steps = parseWatchedPath(path);
  return steps && watchedValue(root, steps);
}
