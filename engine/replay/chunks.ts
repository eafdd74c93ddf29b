import { sha256 } from '../numbers/sha256.ts';
import { ByteReader, ByteWriter, damaged, utf8 } from './bytes.ts';

/** The high first byte and the line ends show up a transfer that treated the file as text. */
export const MAGIC: Uint8Array = Uint8Array.of(0x89, ...utf8('RETICK\r\n\x1a\n'));

export const CHUNK = { header: 1, span: 2, ending: 3, viewCrash: 0xc0 } as const;
/** A reader skips an unknown chunk whose kind has this bit. */
export const OPTIONAL_CHUNK = 0x80;

const LENGTH_BYTES = 3;
const LENGTH_MASK = 0xffffff;
const HEAD_BYTES = 1 + 2 * LENGTH_BYTES;
const CHECKSUM_BYTES = 4;

export interface Chunk {
  readonly kind: number;
  readonly payload: Uint8Array;
}

/** The length stands twice, once inverted, so that damage to it cannot pass for a file cut short. */
export function writeChunk(writer: ByteWriter, kind: number, payload: Uint8Array): void {
  const body = new ByteWriter()
    .fixed(kind, 1)
    .fixed(payload.length, LENGTH_BYTES)
    .fixed(~payload.length, LENGTH_BYTES)
    .bytes(payload)
    .finish();
  writer.bytes(body).bytes(sha256([body]).subarray(0, CHECKSUM_BYTES));
}

/** Gives undefined, and leaves the reader where it was, if no whole chunk remains. */
export function readChunk(reader: ByteReader): Chunk | undefined {
  if (reader.remaining < HEAD_BYTES) return undefined;
  const start = reader.offset;
  const kind = reader.fixed(1);
  const length = reader.fixed(LENGTH_BYTES);
  if ((length ^ reader.fixed(LENGTH_BYTES)) !== LENGTH_MASK)
    throw damaged(`the chunk at byte ${start} has a bad length`);
  reader.offset = start;
  if (reader.remaining < HEAD_BYTES + length + CHECKSUM_BYTES) return undefined;
  const body = reader.bytes(HEAD_BYTES + length);
  if (reader.fixed(CHECKSUM_BYTES) !== new ByteReader(sha256([body])).fixed(CHECKSUM_BYTES)) {
    throw damaged(`the chunk at byte ${start} fails its checksum`);
  }
  return { kind, payload: body.subarray(HEAD_BYTES) };
}
