// Storage and cookies. A value is logged when the game first reads it, and never if the game wrote it itself.

import type { Stored } from '../messages.ts';
import type { Door } from './door.ts';
import { define, type Loose, onCall, onGet } from './patch.ts';

/** Where values really are. */
export interface Shelf {
  keys(): string[];
  get(key: string): string | null;
  /** Null removes it. For a cookie, `line` is all that the game assigned. */
  set(key: string, value: string | null, line?: string): void;
}

export type Shelves = Record<keyof Stored, Shelf>;

export function patchStorage(door: Door, shelves: Shelves): void {
  const areas = new WeakMap<object, Shelf>();
  const methods: Record<string, (shelf: Shelf, ...args: Loose[]) => unknown> = {
    getItem: (shelf, key) => shelf.get(String(key)),
    setItem: (shelf, key, value) => shelf.set(String(key), String(value)),
    removeItem: (shelf, key) => shelf.set(String(key), null),
    key: (shelf, index) => shelf.keys()[index] ?? null,
    clear: (shelf) => {
      for (const key of shelf.keys()) shelf.set(key, null);
    },
  };
  // On the prototype, because games add methods of their own there.
  onCall('Storage', Object.keys(methods).join(' '), (self, call, args, name) =>
    areas.has(self) ? methods[name]!(areas.get(self)!, ...args) : call(),
  );
  onGet('Storage', 'length', (self, get) => areas.get(self)?.keys().length ?? get());
  for (const area of ['local', 'session'] as const) {
    const shelf = logged(door, area, shelves[area]);
    const storage = storageOver(shelf);
    areas.set(storage, shelf);
    define(window, { [`${area}Storage`]: storage });
  }

  const jar = logged(door, 'cookies', shelves.cookies);
  Object.defineProperty(Document.prototype, 'cookie', {
    configurable: true,
    get: () =>
      jar
        .keys()
        .map((key) => (key ? `${key}=` : '') + jar.get(key))
        .join('; '),
    set(assigned: unknown) {
      const line = String(assigned);
      const [key, value] = splitCookie(line.split(';')[0]!);
      const maxAge = /;\s*max-age=([^;]*)/i.exec(line)?.[1];
      const expires = Date.parse(/;\s*expires=([^;]*)/i.exec(line)?.[1] ?? '');
      jar.set(key, (maxAge ? Number(maxAge) <= 0 : expires <= Date.now()) ? null : value, line);
    },
  });
}

export function splitCookie(pair: string): [key: string, value: string] {
  const at = pair.indexOf('=');
  return [pair.slice(0, Math.max(0, at)).trim(), pair.slice(at + 1).trim()];
}

/** What the game has seen stays as it saw it, so a take-over goes on with the recorded values. */
function logged(door: Door, area: string, shelf: Shelf): Shelf {
  const seen = new Map<string, string | null>();
  let stored: string[] | undefined;
  return {
    keys() {
      stored ??= door.read(`${area} keys`, () => shelf.keys().filter((key) => !seen.has(key)));
      return [...new Set([...stored, ...seen.keys()])].filter((key) => seen.get(key) !== null);
    },
    get(key) {
      if (!seen.has(key)) seen.set(key, door.read(`${area}:${key}`, () => shelf.get(key)) ?? null);
      return seen.get(key)!;
    },
    set(key, value, line) {
      const refusal = door.read(`${area} refusal`, () => {
        try {
          if (door.isLive) shelf.set(key, value, line);
          return '';
        } catch (error) {
          return (error as Error).name;
        }
      });
      if (refusal) throw new DOMException(`The value of ${key} could not be stored.`, refusal);
      seen.set(key, value);
    },
  };
}

function storageOver(shelf: Shelf): Storage {
  const stored = (key: string | symbol): string | undefined =>
    typeof key === 'string' ? (shelf.get(key) ?? undefined) : undefined;
  const write = (key: string | symbol, value: string | null): boolean => {
    shelf.set(String(key), value);
    return true;
  };
  return new Proxy(Object.create(Storage.prototype), {
    get: (target, key, self) => (key in target ? Reflect.get(target, key, self) : stored(key)),
    has: (target, key) => key in target || stored(key) !== undefined,
    set: (_, key, value) => write(key, String(value)),
    deleteProperty: (_, key) => write(key, null),
    ownKeys: () => shelf.keys(),
    getOwnPropertyDescriptor(_, key) {
      const value = stored(key);
      return value === undefined ? value : { value, configurable: true, enumerable: true, writable: true };
    },
  });
}
