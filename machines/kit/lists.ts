/**
 * Removes items in place and keeps the order of the rest. It asks about each item once, in order, and writes
 * nothing when all stay, so an immer draft stays clean. `isGone` may push to the list: those items are asked about too.
 *
 * @example removeWhere(world.enemies, (enemy) => enemy.hp <= 0)
 */
export function removeWhere<Item>(items: Item[], isGone: (item: Item) => boolean): void {
  let kept = 0;
  for (let index = 0; index < items.length; index++) {
    const item = items[index]!;
    if (isGone(item)) continue;
    if (kept < index) items[kept] = item;
    kept++;
  }
  if (kept < items.length) items.length = kept;
}

/**
 * Finds an entity by halving, so it reads few drafts. The ids must rise along the list, as they do
 * when each new entity is pushed with the next id.
 */
export function findById<Item extends { readonly id: number }>(items: readonly Item[], id: number): Item | undefined {
  let low = 0;
  let high = items.length - 1;
  while (low <= high) {
    const middle = (low + high) >> 1;
    const item = items[middle]!;
    const found = item.id;
    if (found === id) return item;
    if (found < id) low = middle + 1;
    else high = middle - 1;
  }
  return undefined;
}
