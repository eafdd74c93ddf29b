import { LIMITS, messageOf, RetickError } from '../../../engine/base/index.ts';
import type { Script } from '../../../engine/replay/index.ts';
import { type ReadResult, readReplay } from '../../../engine/replay/index.ts';
import { naming, readReplayFile } from '../../base/files.ts';
import { LOGIN_ADVICE, serverAt, withoutLogin } from '../../base/proxy-login.ts';
import { ApiClient, RequestError, replayPath } from '../../protocol/client.ts';
import { note } from './output.ts';

const SHARE_LINK = /^(https?:\/\/[^?#]+?)\/(?:r|embed|api\/replays)\/([\w-]+)(?:\/file)?\/?(?:[?#].*)?$/i;
const DOWNLOAD_MILLISECONDS = 60_000;

export function isLink(source: string): boolean {
  return /^https?:\/\//i.test(source);
}

/** Reads the replay that an argument names, a file in either form or a share link, and says if it was cut short. */
export async function openReplay(source: string): Promise<Script> {
  const { replay, cutShort } = await (isLink(source) ? naming(source, () => download(source)) : readReplayFile(source));
  if (cutShort)
    note(`${withoutLogin(source)} is cut short. It plays to its last whole chunk, at tick ${replay.ticks}.`);
  return replay;
}

/** Fetches the replay alone. Its cartridge is code, which only ever comes from this machine. */
async function download(link: string): Promise<ReadResult> {
  const [, origin, id] = SHARE_LINK.exec(link) ?? [];
  if (!origin || !id) throw new RetickError('bad_usage', 'This is not a share link, which ends in /r/ID.');
  const parts: Uint8Array[] = [];
  let sizeBytes = 0;
  try {
    const client = new ApiClient({ ...serverAt(origin), signal: AbortSignal.timeout(DOWNLOAD_MILLISECONDS) });
    const response = await client.request(`${replayPath(id)}/file`);
    for await (const part of response.body ?? []) {
      sizeBytes += part.length;
      if (sizeBytes > LIMITS.fileBytes) throw new Error(`it is larger than the limit of ${LIMITS.fileBytes} bytes`);
      parts.push(part);
    }
  } catch (error) {
    throw new RetickError('bad_usage', `Cannot download it: ${reasonOf(error as Error)}.`);
  }
  return readReplay(Buffer.concat(parts));
}

function reasonOf(error: Error): string {
  if (!(error instanceof RequestError) || error.status === 0) return messageOf(error.cause ?? error);
  if (error.status === 401) return `the server answered 401. ${LOGIN_ADVICE}`;
  return error.status === 404 ? 'the server has no such replay' : `the server answered ${error.status}`;
}
