// A game may hand over anything: its whole scene, a DOM node, a getter that throws.

import { withoutHost } from './places.ts';

const MAX_VALUES = 5000;
const MAX_DEPTH = 12;
const MAX_TEXT_LENGTH = 1000;

/** A bounded copy that JSON can hold. What cannot be copied becomes a note in brackets. It never throws. */
export function plain(root: unknown, maxValues: number = MAX_VALUES): unknown {
  let room = maxValues;
  const parents: unknown[] = [];

  function copy(read: () => unknown): unknown {
    room -= 1;
    const depth = parents.length;
    try {
      const value = read();
      if (typeof value === 'string') return withoutHost(value).slice(0, MAX_TEXT_LENGTH);
      if (typeof value === 'number') return Number.isFinite(value) ? value + 0 : String(value);
      if (typeof value === 'bigint' || typeof value === 'symbol') return String(value);
      if (typeof value === 'function') return undefined;
      if (typeof value !== 'object' || value === null) return value;
      if (parents.includes(value)) return '[circular]';
      if (depth >= MAX_DEPTH) return '[too deep]';
      parents.push(value);
      return copyObject(value);
    } catch {
      return '[threw]';
    } finally {
      parents.length = depth;
    }
  }

  function copyObject(value: object): unknown {
    if (value instanceof Error) return `${value.name}: ${value.message}`.slice(0, MAX_TEXT_LENGTH);
    if (value instanceof Date) return value.toJSON();
    if (value instanceof Node || value === window) return `[${(value as Node).nodeName ?? 'window'}]`;
    if (Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Set || value instanceof Map) {
      const items: unknown[] = [];
      for (const item of value as Iterable<unknown>) {
        if (room <= 0) return [...items, '[more]'];
        items.push(copy(() => item) ?? null);
      }
      return items;
    }
    const fields: [string, unknown][] = [];
    for (const key of Object.keys(value)) {
      if (room <= 0) return Object.fromEntries([...fields, ['[more]', true]]);
      const field = copy(() => (value as Record<string, unknown>)[key]);
      if (field !== undefined) fields.push([key.slice(0, MAX_TEXT_LENGTH), field]);
    }
    return Object.fromEntries(fields);
  }

  return copy(() => root);
}

/** Any value as one bounded line. */
export function plainText(value: unknown): string {
  const copied = plain(value, 50);
  return typeof copied === 'string' ? copied : String(JSON.stringify(copied)).slice(0, MAX_TEXT_LENGTH);
}
