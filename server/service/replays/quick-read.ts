import { LIMITS } from '../../../engine/base/index.ts';
import {
  ByteReader,
  CHUNK,
  declaredSpanBytes,
  decodeReplay,
  looksBinary,
  MAGIC,
  type ReplayHeader,
  readChunk,
} from '../../../engine/replay/index.ts';

const MAX_BYTES = 1024;
const MAX_UNPACKED_BYTES = 4096;

/**
 * Whether these chunks are so small that decoding them here is quicker than sending them to the pool.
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

/** The header of a `.retick` file, read without the rest. Undefined if there is none to be had so cheaply. */
export function quickHeaderOf(bytes: Uint8Array): ReplayHeader | undefined {
  const start = bytes.subarray(0, LIMITS.sectionBytes + MAX_BYTES);
  const reader = new ByteReader(start.subarray(MAGIC.length + 2));
  try {
    return readChunk(reader) && decodeReplay(start.subarray(0, start.length - reader.remaining)).replay;
  } catch {
    // It is JSON, or the decoder will name the damage.
    return undefined;
  }
}
