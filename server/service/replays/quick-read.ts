import { ByteReader, CHUNK, looksBinary, MAGIC, readChunk } from '../../../engine/replay/index.ts';

const MAX_BYTES = 1024;
const MAX_UNPACKED_BYTES = 4096;
const [SPAN_NUMBERS, SPAN_COLUMNS] = [3, 4];

/**
 * Whether these chunks, by the sizes that they declare, decode in less time than a trip to another thread takes.
 * A second of play does. The decoder refuses a column that is larger than it declares.
 */
export function isQuickToRead(bytes: Uint8Array): boolean {
  if (bytes.length > MAX_BYTES) return false;
  const reader = new ByteReader(looksBinary(bytes) ? bytes.subarray(MAGIC.length + 2) : bytes);
  let unpackedBytes = 0;
  try {
    for (let chunk = readChunk(reader); chunk; chunk = readChunk(reader)) {
      if (chunk.kind !== CHUNK.span) continue;
      const span = new ByteReader(chunk.payload);
      for (let index = 0; index < SPAN_NUMBERS; index++) span.varint();
      for (let index = 0; index < SPAN_COLUMNS; index++) {
        const size = span.varint();
        if (size > 0) span.bytes(span.varint());
        unpackedBytes += size;
      }
    }
  } catch {
    // The decoder will name the damage.
    return false;
  }
  return unpackedBytes <= MAX_UNPACKED_BYTES;
}
