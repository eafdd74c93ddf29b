/**
 * Removes items in place and keeps the order of the rest. It calls `isGone` once for each item, in order. If every item
 * stays, it writes nothing, so an immer draft stays unchanged. `isGone` may push to the list, and the new items are
 * tested too.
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
 * Finds an entity by binary search, so it touches few immer drafts. The list must be sorted by id, as it is when each
 * new entity is pushed with the next id.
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
