import { strFromU8 } from 'fflate';
import { RetickError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { decodeReplay, looksBinary } from './decode.ts';
import { parseReplay } from './json.ts';
import { refuseAbove } from './schemas.ts';
import type { Script } from './types.ts';

export interface ReadResult {
  /** A sealed replay, or a script if the JSON form came without checkpoints. */
  readonly replay: Script;
  /** The file ends inside a chunk. The replay holds everything before that chunk. */
  readonly cutShort: boolean;
}

/**
 * Reads a replay in either form. Whatever the bytes, it returns or throws a `RetickError`.
 *
 * @example const { replay } = readReplay(await readFile('run.retick'))
 */
export function readReplay(bytes: Uint8Array): ReadResult {
  if (looksBinary(bytes)) return decodeReplay(bytes);
  refuseAbove(LIMITS.fileBytes, bytes.length, 'bytes');
  const text = strFromU8(bytes);
  if (text.trim() === '') throw new RetickError('foreign_file', 'This file is empty.');
  if (!/^\s*[{[/]/.test(text))
    throw new RetickError(
      'foreign_file',
      'This is not a Retick replay: it is neither a .retick file nor JSON in UTF-8.',
    );
  return { replay: parseReplay(text), cutShort: false };
}
