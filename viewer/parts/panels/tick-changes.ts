import { appendPath, formatPath, type PathStep, parsePath, valueAt } from '../../../engine/base/index.ts';
import { listChanges } from '../../../engine/diff/index.ts';
import type { Game } from '../../../engine/game/index.ts';
import { step } from '../../../engine/tick/index.ts';
import type { TickRecipe } from '../../simulation/contract.ts';
import { childrenOf, parseWatchedPath, watchedValue } from '../../simulation/watched-path.ts';

export interface TickChange {
  /** By id where it can be, as the tree writes it. */
  readonly path: string;
  /** Undefined where the value was added. */
  readonly before: unknown;
  /** Undefined where the value was removed. */
  readonly after: unknown;
}

/**
 * Runs a tick again under immer and reads its patches. Removing one entity patches every later place
 * of its list, so a list whose items moved is compared by id instead, and one death is one change.
 */
export function changesOfTick(game: Game, { before, inputs, commands }: TickRecipe): TickChange[] {
  const { state: after, patches } = step(game, before, inputs, { commands, patches: true });
  const places = new Map<string, PathStep[]>([['machines', ['machines']]]);
  for (const { path, op, value } of patches) {
    const movesItems =
      Array.isArray(valueAt(before, path.slice(0, -1))) && (op !== 'replace' || typeof value === 'object');
    const steps = movesItems ? path.slice(0, -1) : path;
    places.set(formatPath(steps), steps);
  }
  const changes: TickChange[] = [];
  const lists = new Map<unknown, Children>();
  for (const [place, steps] of places) {
    const isCovered = steps.some((_, length) => places.has(formatPath(steps.slice(0, length))));
    if (isCovered) continue;
    for (const { path, a, b, only } of listChanges(valueAt(before, steps), valueAt(after, steps), undefined, place)) {
      changes.push({
        path: pathById(parsePath(path) ?? [], before, only === 'b' ? after : undefined, lists),
        before: only === 'b' ? undefined : a,
        after: only === 'a' ? undefined : b,
      });
    }
  }
  return changes;
}

type Children = ReturnType<typeof childrenOf>;

/** A change's list indexes refer to the state before the tick. For an added item, the last index refers to `after`. */
function pathById(steps: readonly PathStep[], before: unknown, after: unknown, lists: Map<unknown, Children>): string {
  let path = '';
  steps.forEach((step, depth) => {
    const isNew = after !== undefined && depth === steps.length - 1;
    const list = isNew ? watchedValue(after, parseWatchedPath(path) ?? []) : valueAt(before, steps.slice(0, depth));
    if (Array.isArray(list) && !lists.has(list)) lists.set(list, childrenOf(path, list));
    path = lists.get(list)?.[step as number]?.path ?? appendPath(path, step);
  });
  return path;
}
