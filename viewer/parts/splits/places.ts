import type { GameEvent } from '../../../engine/game/index.ts';

/**
 * Finds the fields of two runs' milestones that say where in the game they happened, such as `level` or `round`.
 * A game does not declare these, and old cartridges never could, so they are told by how they behave.
 */
export function findPlaces(a: readonly GameEvent[], b: readonly GameEvent[]): string[] {
  const leading = new Set<string>();
  const typesByField = new Map<string, Set<string>>();
  for (const { tick: _tick, type, ...fields } of [...a, ...b]) {
    for (const [index, field] of Object.keys(fields).entries()) {
      if (index === 0) leading.add(field);
      typesByField.set(field, (typesByField.get(field) ?? new Set()).add(type));
    }
  }
  // A tally, such as the enemies crushed in a round, may count up too. But it is a late field of one type of event.
  const candidates = [...typesByField].filter(([field, types]) => leading.has(field) || types.size > 1);
  return candidates.map(([field]) => field).filter((field) => countsAlike(valuesOf(a, field), valuesOf(b, field)));
}

function valuesOf(events: readonly GameEvent[], field: string): number[] {
  return events.filter((event) => field in event).map((event) => event[field] as number);
}

/** A score rises too, but by leaps, and to other numbers in each run. */
function countsAlike(a: readonly number[], b: readonly number[]): boolean {
  const rises = (values: readonly number[]): boolean =>
    values.every((value, index) => Number.isInteger(value) && value >= (values[index - 1] ?? value));
  if (!rises(a) || !rises(b)) return false;
  const all = [...new Set([...a, ...b])].sort((one, other) => one - other);
  const hasNoGap = all.at(-1)! - all[0]! < all.length;
  return hasNoGap || (a.length > 0 && b.length > 0 && all.length === Math.max(new Set(a).size, new Set(b).size));
}
