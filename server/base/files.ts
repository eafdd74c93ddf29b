import { createReadStream } from 'node:fs';
import { mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, extname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getSystemErrorMap } from 'node:util';
import { LIMITS, messageOf, RetickError } from '../../engine/base/index.ts';
import type { Replay } from '../../engine/replay/index.ts';
import { encodeReplay, type ReadResult, readReplay, stringifyReplay } from '../../engine/replay/index.ts';
import { withoutLogin } from './proxy-login.ts';

/** Writes the whole file or leaves the old one as it was, and makes its folder. */
export async function writeFileSafely(file: string, content: string | Uint8Array): Promise<void> {
  try {
    const existing = await stat(file).catch(() => undefined);
    // A rename would replace a pipe or a device, such as /dev/stdout.
    if (existing && !existing.isFile()) return await writeFile(file, content);
    const target = existing ? await realpath(file) : file;
    const temporary = join(dirname(target), `.${crypto.randomUUID()}.tmp`);
    await mkdir(dirname(target), { recursive: true });
    try {
      await writeFile(temporary, content, { flush: true, mode: existing?.mode });
      await rename(temporary, target);
    } finally {
      await rm(temporary, { force: true });
    }
  } catch (error) {
    throw fileError('write', file, error);
  }
}

/** Reads at most one byte more than a replay may hold, so that a huge file is refused at once. */
export async function readBytes(file: string): Promise<Uint8Array> {
  try {
    return Buffer.concat(await createReadStream(file, { end: LIMITS.fileBytes }).toArray());
  } catch (error) {
    throw fileError('read', file, error);
  }
}

export async function readReplayFile(file: string): Promise<ReadResult> {
  const bytes = await readBytes(file);
  return naming(file, async () => {
    if (bytes.length <= LIMITS.fileBytes) return readReplay(bytes);
    throw new RetickError('too_large', `This file is larger than the limit of ${LIMITS.fileBytes} bytes.`);
  });
}

/** Writes the JSON form if the name ends in `.json`, and otherwise the binary one. */
export function writeReplayFile(file: string, replay: Replay): Promise<void> {
  const isJson = extname(file).toLowerCase() === '.json';
  return writeFileSafely(file, isJson ? stringifyReplay(replay) : encodeReplay(replay));
}

/** Puts a file's or a link's name before the message of any known error. */
export async function naming<Result>(source: string, run: () => Promise<Result>): Promise<Result> {
  const name = withoutLogin(source);
  try {
    return await run();
  } catch (error) {
    if (!(error instanceof RetickError) || error.message.startsWith(`${name}: `)) throw error;
    throw new RetickError(error.code, `${name}: ${error.message}`, { cause: error });
  }
}

function fileError(verb: string, file: string, error: unknown): RetickError {
  const { errno = 0, code } = error as NodeJS.ErrnoException;
  const cause = code === 'EISDIR' ? 'it is a folder' : (getSystemErrorMap().get(errno)?.[1] ?? messageOf(error));
  return new RetickError('bad_usage', `${file}: Cannot ${verb} it: ${cause}.`, { cause: error });
}

/** The folder of this installation's package.json, from the source and from dist alike. */
export const PACKAGE_ROOT: string = resolve(
  fileURLToPath(import.meta.url),
  import.meta.url.endsWith('.ts') ? '../../..' : '../../../..',
);
