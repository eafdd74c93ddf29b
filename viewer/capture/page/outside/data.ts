// Turns what came from outside into JSON for the log, and back.

import type { Door } from '../door.ts';
import { globals, type Loose } from '../patch.ts';

/** One response, or one message. */
export const MAX_LOGGED_BYTES = 1024 * 1024;

/** One character a byte, which leaves most text as it is. */
export function textOf(bytes: Uint8Array): string {
  return [...bytes].map((byte) => String.fromCharCode(byte)).join('');
}

export function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/** Nothing, if the value holds what JSON cannot, such as a picture. */
export function pack(value: unknown): string | undefined {
  try {
    return JSON.stringify([value], function (this: Loose, key, shown) {
      const item = this[key];
      const kind = Object.prototype.toString.call(item).slice(8, -1);
      if (kind === 'ArrayBuffer' || ArrayBuffer.isView(item)) {
        if (item.byteLength > MAX_LOGGED_BYTES) throw item;
        return { $: kind, bytes: textOf(new Uint8Array(item.buffer ?? item, item.byteOffset, item.byteLength)) };
      }
      if (kind === 'Number' && !Number.isFinite(item)) return { $: kind, bytes: String(item) };
      if (!/^(Object|Array|String|Number|Boolean|Null|Undefined)$/.test(kind)) throw item;
      return shown;
    });
  } catch {
    return undefined;
  }
}

export function unpack(packed: string): Loose {
  return JSON.parse(packed, (_, item) => {
    if (typeof item?.bytes !== 'string') return item;
    if (item.$ === 'Number') return Number(item.bytes);
    // The log is a stranger's data, so it may name only these classes.
    if (!/^(ArrayBuffer|DataView|\w+\d(Clamped)?Array)$/.test(item.$)) return item;
    const { buffer } = bytesOf(item.bytes);
    return item.$ === 'ArrayBuffer' ? buffer : new globals[item.$](buffer);
  })[0];
}

export function checkSize(door: Door, what: string, sizeBytes: number): void {
  if (sizeBytes > MAX_LOGGED_BYTES) door.stop(`${what} sent more than 1 MB at once, which is too much to log.`);
}

/** A JSON copy of one of the browser's objects, whose fields are its class's. Lists and records are copied whole. */
export function fieldsOf(value: Loose): Loose {
  if (typeof value !== 'object' || !value) return value;
  if (Array.isArray(value)) return value.map(fieldsOf);
  const fields: Record<string, unknown> = {};
  for (const name in value) {
    const field = value[name];
    if (typeof field !== 'function' && !(field instanceof EventTarget)) fields[name] = fieldsOf(field);
  }
  return fields;
}

export type Failure = [name: string, message: string];

export function failureOf(error: Loose): Failure {
  return [error?.name ?? 'Error', error?.message ?? String(error)];
}

export function errorOf([name, message]: Failure): Error {
  const kind = /^\w*Error$/.test(name) && (globals[name] ?? globals.WebAssembly?.[name]);
  return kind?.prototype instanceof Error || kind === Error ? new kind(message) : new DOMException(message, name);
}
