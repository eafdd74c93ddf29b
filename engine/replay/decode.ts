import { strFromU8 } from 'fflate';
import { RetickError } from '../base/errors.ts';
import { isTree } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import { findMismatch } from '../base/schema.ts';
import { findLayoutFault } from '../game/fields.ts';
import { refuseAbove } from './bounds.ts';
import { ByteReader, damaged } from './bytes.ts';
import { CHUNK, MAGIC, OPTIONAL_CHUNK, readChunk } from './chunks.ts';
import { readEnding } from './entries.ts';
import { parseJson } from './parse-json.ts';
import { HEADER_FIELDS, refuseNewer } from './schemas.ts';
import { appendSpan } from './span.ts';
import { headerOf, type Replay, type ReplayHeader } from './types.ts';
import { readViewCrash } from './view-crash.ts';

// Unknown keys pass, so that a later release can add some.
const HEADER_SCHEMA = {
  type: 'object',
  properties: HEADER_FIELDS,
  required: ['game', 'version', 'engine', 'seed', 'setup', 'tickRate', 'players', 'buttons', 'axes', 'playedBy'],
};
const SIGNATURE_BYTES = 7;

export interface Decoded {
  readonly replay: Replay;
  /** The file ends inside a chunk. The replay holds everything before that chunk. */
  readonly cutShort: boolean;
}

/** Whether the bytes begin as a `.retick` file does, as far as they go. */
export function looksBinary(bytes: Uint8Array): boolean {
  return bytes.length > 0 && bytes.subarray(0, SIGNATURE_BYTES).every((byte, index) => byte === MAGIC[index]);
}

export function decodeReplay(bytes: Uint8Array): Decoded {
  refuseAbove(LIMITS.fileBytes, bytes.length, 'bytes');
  if (!looksBinary(bytes)) throw new RetickError('foreign_file', 'This is not a Retick replay.');
  const cutInHeader = (): RetickError =>
    new RetickError('damaged_file', 'This replay is cut short within its header, so nothing of it can be played.');
  const reader = new ByteReader(bytes);
  if (reader.remaining < MAGIC.length + 2) throw cutInHeader();
  if (reader.bytes(MAGIC.length).some((byte, index) => byte !== MAGIC[index])) {
    throw damaged('its signature is altered, as by a transfer that changed line ends');
  }
  const format = reader.fixed(2);
  refuseNewer('format', format);
  if (format === 0) throw damaged('its format version is 0');
  const first = readChunk(reader);
  if (!first) throw cutInHeader();
  if (first.kind !== CHUNK.header) throw damaged('it does not begin with a header');
  const replay = readHeader(new ByteReader(first.payload));
  if (format > 1) replay.moves = [];
  appendFrom(replay, reader);
  return { replay, cutShort: reader.remaining > 0 };
}

/** Adds whole chunks, as a live recording sends them, to the replay that they follow. */
export function appendChunks(replay: Replay, bytes: Uint8Array): void {
  const reader = new ByteReader(bytes);
  appendFrom(replay, reader);
  if (reader.remaining > 0) throw damaged('it ends inside a chunk');
}

function appendFrom(replay: Replay, reader: ByteReader): void {
  let commandBytes = 0;
  for (let count = 1, chunk = readChunk(reader); chunk; count++, chunk = readChunk(reader)) {
    refuseAbove(LIMITS.chunks, count, 'or more chunks');
    const viewCrash = chunk.kind === CHUNK.viewCrash && !replay.viewCrash && readViewCrash(chunk.payload);
    if (viewCrash) replay.viewCrash = viewCrash;
    if (chunk.kind & OPTIONAL_CHUNK) continue;
    if (replay.ending || chunk.kind === CHUNK.header)
      throw damaged(replay.ending ? 'it goes on after its ending' : 'it has a second header');
    if (chunk.kind === CHUNK.span) commandBytes += appendSpan(replay, chunk.payload);
    else if (chunk.kind === CHUNK.ending)
      replay.ending = readEnding(readSection(chunk.payload, 'ending'), replay.ticks);
    else
      throw new RetickError(
        'too_new',
        `This replay needs chunk kind ${chunk.kind}, which this installation does not know. Upgrade Retick.`,
      );
    refuseAbove(LIMITS.commandBytes, commandBytes, 'bytes of commands and moves');
  }
}

function readHeader(reader: ByteReader): Replay {
  const firstCheckpoint = reader.fixed(4);
  const fields = readSection(reader.bytes(reader.remaining), 'header');
  if (isTree(fields)) refuseNewer('engine', fields.engine);
  const fault = findMismatch(HEADER_SCHEMA, fields, 'header') ?? findLayoutFault(headerOf(fields as ReplayHeader));
  if (fault) throw new RetickError('damaged_file', `This replay is damaged: ${fault}`);
  return { ...headerOf(fields as ReplayHeader), ticks: 0, inputs: [], commands: [], checkpoints: [firstCheckpoint] };
}

function readSection(bytes: Uint8Array, name: string): unknown {
  refuseAbove(LIMITS.sectionBytes, bytes.length, `bytes in its ${name}`);
  return parseJson(strFromU8(bytes));
}
