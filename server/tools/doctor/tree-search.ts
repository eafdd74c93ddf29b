import { appendPath, isTree, kindOf } from '../../../engine/base/index.ts';
import { stepsOf } from './specimen.ts';

export interface Found {
  readonly path: string;
  readonly value: unknown;
}

/** The first value in a world that matches. The world must have no cycle. */
export function findInWorld(value: unknown, matches: (value: unknown) => boolean, path = 'world'): Found | undefined {
  if (matches(value)) return { path, value };
  if (typeof value !== 'object' || value === null) return undefined;
  for (const [step, child] of stepsOf(value)) {
    const found = findInWorld(child, matches, appendPath(path, step));
    if (found) return found;
  }
  return undefined;
}

/**
 * A copy with the keys of the chosen objects in reverse order. The paths given to `isChosen` have `[*]` for each index.
 */
export function reverseKeys(value: unknown, isChosen: (path: string) => boolean, path = 'world'): unknown {
  if (Array.isArray(value)) return value.map((item) => reverseKeys(item, isChosen, `${path}[*]`));
  if (!isTree(value) || kindOf(value)) return value;
  const fields = Object.entries(value).map(([key, field]) => [
    key,
    reverseKeys(field, isChosen, appendPath(path, key)),
  ]);
  return Object.fromEntries(isChosen(path) ? fields.reverse() : fields);
}
