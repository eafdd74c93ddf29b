export { maxInputs, refuseAbove } from './bounds.ts';
export { ByteReader } from './bytes.ts';
export { CHUNK, MAGIC, readChunk } from './chunks.ts';
export { deflate } from './column.ts';
export { appendChunks, decodeReplay, looksBinary } from './decode.ts';
export { digestOf } from './digest.ts';
export { encodeChunks, encodeFrom, encodeReplay } from './encode.ts';
export { entryOfInput } from './entries.ts';
export { stringifyReplay } from './json.ts';
export { appendCommands, commandsBetween, logBetween, sizeOfCommands } from './log.ts';
export { parseJson } from './parse-json.ts';
export { decodeText, type ReadResult, readReplay } from './read.ts';
export { declaredSpanBytes } from './span.ts';
export {
  type CommandEntry,
  checkpointIndex,
  entriesBetween,
  headerOf,
  type InputEntry,
  indexAfter,
  isCaptured,
  isSealed,
  type Log,
  type PlayedBy,
  type Replay,
  type ReplayHeader,
  type Script,
} from './types.ts';
