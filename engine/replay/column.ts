import { deflateSync, Inflate } from 'fflate';
import { messageOf } from '../base/errors.ts';
import { type ByteReader, ByteWriter, damaged } from './bytes.ts';

const MIN_DEFLATED_BYTES = 32;
// Inflating in slices stops a forged column soon after it passes the size that it declared.
const SLICE_BYTES = 1024;

/** Writing takes this as an argument, so that a page which only records need not load a compressor. */
export function deflate(raw: Uint8Array): Uint8Array {
  return deflateSync(raw, { level: 9 });
}

export type Deflate = typeof deflate;

/** Its size, its stored size unless empty, then the bytes: deflated if that made them fewer. */
export function writeColumn(writer: ByteWriter, raw: Uint8Array, pack?: Deflate): void {
  writer.varint(raw.length);
  if (raw.length === 0) return;
  const deflated = pack && raw.length >= MIN_DEFLATED_BYTES ? pack(raw) : raw;
  const stored = deflated.length < raw.length ? deflated : raw;
  writer.varint(stored.length).bytes(stored);
}

/** A column as the file holds it, with the size that it claims to inflate to. */
interface StoredColumn {
  readonly size: number;
  readonly stored: Uint8Array;
}

export function readColumn(reader: ByteReader, maxBytes: number): StoredColumn {
  const size = reader.varint();
  if (size > maxBytes) throw damaged(`a column claims ${size} bytes where ${maxBytes} is the most`);
  const stored = reader.bytes(size === 0 ? 0 : reader.varint());
  return { size, stored };
}

export function inflateColumn({ size, stored }: StoredColumn): Uint8Array {
  if (stored.length === size) return stored;
  const raw = new ByteWriter();
  let inflatedBytes = 0;
  const inflate = new Inflate((part) => {
    inflatedBytes += part.length;
    raw.bytes(part);
  });
  try {
    for (let at = 0; at < stored.length && inflatedBytes <= size; at += SLICE_BYTES) {
      inflate.push(stored.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= stored.length);
    }
  } catch (error) {
    throw damaged(`a column does not inflate (${messageOf(error)})`);
  }
  if (inflatedBytes !== size) throw damaged('a column is not the size that it claims');
  return raw.finish();
}
