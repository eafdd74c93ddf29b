import { enablePatches, Immer, type Patch } from 'immer';
import { duplicate, type Tree } from '../base/json.ts';
import { isObject, kindOf } from '../base/kinds.ts';
import { valueAt } from '../base/path.ts';
import { hashExactly } from '../numbers/hash.ts';

const immer = new Immer({ autoFreeze: false });

/**
 * Writes a tick's changes into an immer draft of the world before. The result equals `after`, and shares what
 * did not change with `before`. A Map, a Set or a typed array cannot be frozen, so it is never shared.
 */
export function nextWorld<World>(
  before: World,
  after: World,
  wantsPatches: boolean,
): { world: World; patches: Patch[] } {
  let patches: Patch[] = [];
  const keepPatches = (made: Patch[]): void => {
    patches = made.filter(
      ({ path, value }) => !kindOf(value) || hashExactly(value) !== hashExactly(valueAt({ world: before }, path)),
    );
  };
  if (wantsPatches) enablePatches();
  const recipe = (draft: Tree): void => write(() => draft, { world: before }, { world: after });
  const { world } = immer.produce<Tree>({ world: before }, recipe, wantsPatches ? keepPatches : undefined);
  return { world: world as World, patches };
}

/** `draftOf` is called only where something changed, since drafts are slow to make. */
function write(draftOf: () => Tree, before: Tree, after: Tree): void {
  if (!Array.isArray(after)) {
    for (const key in before) if (!Object.hasOwn(after, key)) delete draftOf()[key];
  } else if (after.length < (before.length as number)) draftOf().length = after.length;
  for (const key of Array.isArray(after) ? after.keys() : Object.keys(after)) {
    const [old, now] = [valueAt(before, [key]), after[key]];
    if (Object.is(old, now)) continue;
    if (canEdit(old, now)) write(() => draftOf()[key] as Tree, old as Tree, now as Tree);
    else draftOf()[key] = duplicate(now);
  }
}

/** A draft cannot move a key, add the key `__proto__` or change the sign of a zero. Such an object is replaced whole. */
function canEdit(before: unknown, after: unknown): boolean {
  if (!isObject(before) || !isObject(after) || kindOf(before) || kindOf(after)) return false;
  if (Array.isArray(after))
    return Array.isArray(before) && !after.some((item, index) => flipsZero(before[index], item));
  if (Array.isArray(before) || Object.hasOwn(after, '__proto__')) return false;
  const keys = Object.keys(after);
  return Object.keys(before)
    .filter((key) => Object.hasOwn(after, key))
    .every((key, place) => key === keys[place] && !flipsZero((before as Tree)[key], (after as Tree)[key]));
}

function flipsZero(before: unknown, after: unknown): boolean {
  return before === after && !Object.is(before, after);
}
