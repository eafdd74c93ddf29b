import type { Stored } from '../../messages.ts';
import type { Shelf, Shelves } from '../storage.ts';

/** As much as a browser gives a site. */
const MAX_CHARACTERS = 5 * 1024 * 1024;

/** A sandboxed page has no storage of its own, so its holder keeps it. */
export function heldShelves(stored: Stored, onChange: (storage: Stored) => void): Shelves {
  const maps = Object.entries({ local: {}, session: {}, cookies: {}, ...stored }).map(
    ([area, values]) => [area, new Map(Object.entries(values))] as const,
  );
  let isChanged = false;
  const report = (): void => {
    isChanged = false;
    onChange(Object.fromEntries(maps.map(([area, map]) => [area, Object.fromEntries(map)])));
  };
  const shelfOver = (map: Map<string, string>): Shelf => ({
    keys: () => [...map.keys()],
    get: (key) => map.get(key) ?? null,
    set(key, value) {
      if (value === (map.get(key) ?? null)) return;
      let size = key.length + (value?.length ?? 0);
      for (const [other, text] of map) if (other !== key) size += other.length + text.length;
      if (value === null) map.delete(key);
      else if (size > MAX_CHARACTERS) throw new DOMException('The storage is full.', 'QuotaExceededError');
      else map.set(key, value);
      if (!isChanged) queueMicrotask(report);
      isChanged = true;
    },
  });
  return Object.fromEntries(maps.map(([area, map]) => [area, shelfOver(map)])) as Shelves;
}
