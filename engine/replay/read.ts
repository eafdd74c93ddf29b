import { RetickError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { refuseAbove } from './bounds.ts';
import { decodeReplay, looksBinary } from './decode.ts';
import { parseReplay } from './json.ts';
import type { Script } from './types.ts';

export interface ReadResult {
  /** A sealed replay, or a script if the JSON form came without checkpoints. */
  readonly replay: Script;
  /** The file ends inside a chunk. The replay holds everything before that chunk. */
  readonly cutShort: boolean;
}

const FOREIGN = 'This is not a Retick replay: it is neither a .retick file nor JSON in UTF-8.';

/**
 * Reads a replay in either form. Whatever the bytes, it returns or throws a `RetickError`.
 *
 * @example const { replay } = readReplay(await readFile('run.retick'))
 */
export function readReplay(bytes: Uint8Array): ReadResult {
  if (looksBinary(bytes)) return decodeReplay(bytes);
  refuseAbove(LIMITS.fileBytes, bytes.length, 'bytes');
  const text = decodeText(bytes, FOREIGN);
  if (text.trim() === '') throw new RetickError('foreign_file', 'This file is empty.');
  if (!/^\s*[{[/]/.test(text)) throw new RetickError('foreign_file', FOREIGN);
  return { replay: parseReplay(text), cutShort: false };
}

/** Refuses any encoding but UTF-8, because a guess would change the accents in a name without a word. */
export function decodeText(bytes: Uint8Array, refusal = 'This is not UTF-8 text.'): string {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    return decoder.decode(bytes);
  } catch {
    throw new RetickError('foreign_file', `${refusal} If you typed it, save it with the encoding UTF-8.`);
  }
}
