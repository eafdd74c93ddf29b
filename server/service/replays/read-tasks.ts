// A few bytes can unpack into millions of inputs, so what a client sent is decoded off the main thread.
import {
  appendChunks,
  commandsBetween,
  decodeReplay,
  digestOf,
  encodeFrom,
  encodeReplay,
  headerOf,
  isSealed,
  looksBinary,
  type Replay,
  type ReplayHeader,
  readReplay,
  type Script,
  sizeOfCommands,
} from '../../../engine/replay/index.ts';
import { defineTask, type Task } from '../../pool/task.ts';

/** The options to run these tasks with. */
export const READING = { game: 'Reading this replay', timeLimitMilliseconds: 60_000 } as const;

/** What a file or some chunks hold, in numbers. */
export interface Contents {
  /** The last tick. */
  readonly ticks: number;
  readonly finished: boolean;
  readonly inputCount: number;
  /** Moves count as commands here. */
  readonly commandCount: number;
  readonly commandBytes: number;
}

export interface ReadFile extends Contents {
  readonly header: ReplayHeader;
  readonly digest: string;
  /** As a `.retick` file of whole chunks. */
  readonly file: Uint8Array;
  readonly cutShort: boolean;
}

/** A script has to be played before it is a file. */
export type ReadUpload = ReadFile | { readonly script: Pick<Script, 'game' | 'version' | 'cartridge' | 'ticks'> };

export interface ChunkInput {
  readonly header: ReplayHeader;
  readonly afterTick: number;
  readonly bytes: Uint8Array;
}

/** Whole chunks, which bring a replay to this many ticks. */
export interface Tail {
  readonly bytes: Uint8Array;
  readonly ticks: number;
  /** No chunk will follow. */
  readonly isLast: boolean;
}

export const readUploadTask: Task<Uint8Array, ReadUpload> = defineTask(import.meta.url, 'readUploadTask', (bytes) => {
  const { replay, cutShort } = readReplay(bytes);
  const { game, version, cartridge, ticks } = replay;
  if (!isSealed(replay)) return { script: { game, version, cartridge, ticks } };
  return describeFile(replay, looksBinary(bytes) && !cutShort ? bytes : encodeReplay(replay), cutShort);
});

export const readFileTask: Task<Uint8Array, ReadFile> = defineTask(import.meta.url, 'readFileTask', (bytes) => {
  const { replay, cutShort } = decodeReplay(bytes);
  return describeFile(replay, bytes, cutShort);
});

export const packTask: Task<Uint8Array, Uint8Array> = defineTask(import.meta.url, 'packTask', (file) =>
  encodeReplay(decodeReplay(file).replay),
);

export const readChunkTask: Task<ChunkInput, Contents> = defineTask(import.meta.url, 'readChunkTask', (input) => {
  const { header, afterTick, bytes } = input;
  const replay: Replay = { ...header, ticks: afterTick, inputs: [], commands: [], checkpoints: [] };
  appendChunks(replay, bytes);
  return contentsOf(replay);
});

export const tailTask: Task<{ file: Uint8Array; afterTick: number }, Tail> = defineTask(
  import.meta.url,
  'tailTask',
  ({ file, afterTick }) => {
    const { replay } = decodeReplay(file);
    return { bytes: encodeFrom(replay, afterTick), ticks: replay.ticks, isLast: replay.ending !== undefined };
  },
);

export function describeFile(replay: Replay, file: Uint8Array, cutShort: boolean): ReadFile {
  return { ...contentsOf(replay), header: headerOf(replay), digest: digestOf(replay), file, cutShort };
}

function contentsOf(replay: Replay): Contents {
  const { ticks, ending, inputs } = replay;
  const commands = commandsBetween(replay, 0, ticks);
  return {
    ticks,
    finished: ending !== undefined,
    inputCount: inputs.length,
    commandCount: commands.length,
    commandBytes: sizeOfCommands(commands),
  };
}
