import { ByteReader, CHUNK, declaredSpanBytes, looksBinary, MAGIC, readChunk } from '../../../engine/replay/index.ts';

const MAX_BYTES = 1024;
const MAX_UNPACKED_BYTES = 4096;

/**
 * Whether these chunks are so small that decoding them here is quicker than sending them to a worker thread.
 * One second of play usually is.
 */
export function isQuickToRead(bytes: Uint8Array): boolean {
  if (bytes.length > MAX_BYTES) return false;
  const reader = new ByteReader(looksBinary(bytes) ? bytes.subarray(MAGIC.length + 2) : bytes);
  let unpackedBytes = 0;
  try {
    for (let chunk = readChunk(reader); chunk; chunk = readChunk(reader)) {
      if (chunk.kind === CHUNK.span) unpackedBytes += declaredSpanBytes(chunk.payload);
    }
  } catch {
    // The decoder will name the damage.
    return false;
  }
  return unpackedBytes <= MAX_UNPACKED_BYTES;
}
