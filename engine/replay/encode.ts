import { LIMITS } from '../base/limits.ts';
import { refuseAbove } from './bounds.ts';
import { ByteWriter, utf8 } from './bytes.ts';
import { CHUNK, MAGIC, writeChunk } from './chunks.ts';
import { type Deflate, deflate } from './column.ts';
import { encodeSpan } from './encode-span.ts';
import { checkInputsFit } from './entries.ts';
import { entriesBetween, formatOf, headerOf, type Replay } from './types.ts';

const MIN_SPAN_SECONDS = 4;
const MAX_SPAN_SECONDS = 600;
// Keeps the largest possible span within a chunk's 24-bit length.
const MAX_INPUT_SLOTS_PER_SPAN = 150_000;

/**
 * Writes a whole `.retick` file.
 *
 * @example await writeFile('run.retick', encodeReplay(replay))
 */
export function encodeReplay(replay: Replay): Uint8Array<ArrayBuffer> {
  return encodeFrom(replay, undefined);
}

/** Writes the chunks that follow those already written up to `written`, or the file from its start. */
export function encodeFrom(replay: Replay, written: number | undefined): Uint8Array<ArrayBuffer> {
  checkInputsFit(entriesBetween(replay.inputs, written ?? 0, replay.ticks), replay, replay.players, 'this replay');
  return encodeChunks(replay, written, deflate);
}

/** `encodeFrom` for a recorder, whose inputs need no check. Without `pack`, the columns are stored as they are. */
export function encodeChunks(replay: Replay, written: number | undefined, pack?: Deflate): Uint8Array<ArrayBuffer> {
  const writer = new ByteWriter();
  if (written === undefined) {
    writer.bytes(MAGIC).fixed(formatOf(replay), 2);
    writeChunk(
      writer,
      CHUNK.header,
      new ByteWriter()
        .fixed(replay.checkpoints[0]!, 4)
        .bytes(section(headerOf(replay), 'header'))
        .finish(),
    );
  }
  for (let from = written ?? 0; from < replay.ticks; ) {
    const to = spanEnd(replay, from);
    writeChunk(writer, CHUNK.span, encodeSpan(replay, from, to, pack));
    from = to;
  }
  // A crash at the last tick written may have come after the writing. A reader keeps the first of two.
  if (replay.viewCrash && replay.viewCrash.tick >= (written ?? 0))
    writeChunk(writer, CHUNK.viewCrash, utf8(JSON.stringify(replay.viewCrash)));
  if (replay.ending) writeChunk(writer, CHUNK.ending, section(replay.ending, 'ending'));
  return writer.finish();
}

/** Each span is as long as all before it. Long spans pack well, and a cut still loses at most half. */
function spanEnd({ ticks, tickRate, players }: Replay, from: number): number {
  const elapsed = Math.floor(from / tickRate);
  const longest = Math.min(MAX_SPAN_SECONDS, Math.floor(MAX_INPUT_SLOTS_PER_SPAN / (tickRate * players)));
  return Math.min(ticks, (elapsed + Math.min(longest, Math.max(MIN_SPAN_SECONDS, elapsed))) * tickRate);
}

function section(value: unknown, name: string): Uint8Array {
  const bytes = utf8(JSON.stringify(value));
  refuseAbove(LIMITS.sectionBytes, bytes.length, `bytes in its ${name}`);
  return bytes;
}
