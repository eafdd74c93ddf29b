import { Immer } from 'immer';
import type { CheckRules } from '../base/check.ts';
import { deepFreeze } from '../base/json.ts';

// Freezing waits for the check: a frozen object that the last world did not hold came from a table.
const immer = new Immer({ autoFreeze: false });
const objectsOfWorld = new WeakMap<object, Set<object>>();

/** Engine 1 hands the rules an immer draft, which differs from a plain object in small ways. */
export function runOnDraft(
  before: object,
  rules: CheckRules,
  run: (draft: unknown) => void,
  check: (world: unknown, rules: CheckRules) => Set<object>,
): object {
  const own = objectsOfWorld.get(before) ?? check(deepFreeze(before), { ...rules, allowsFrozen: () => true });
  const world = immer.produce(before, run);
  const objects = world === before ? own : check(world, { ...rules, allowsFrozen: (value) => own.has(value) });
  for (const object of objects) Object.freeze(object);
  objectsOfWorld.delete(before);
  objectsOfWorld.set(world, objects);
  return world;
}
