import { randomBytes } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf, RetickError } from '../../../engine/base/index.ts';
import { UPLOAD_TOKEN_HEADER } from '../../service/http/access.ts';
import { note } from './output.ts';

export interface RemoteOptions {
  readonly token?: string;
  readonly data: string;
}

interface Sending {
  readonly method: string;
  readonly body: BodyInit;
  readonly type: string;
  readonly uploadToken?: string | undefined;
}

const ANSWER_MILLISECONDS = 300_000;
const MAX_WAITS = 3;

/** The token, else a secret that is made on first use. Each server gets its own, so that none learns another's. */
export async function secretFor(origin: string, { token, data }: RemoteOptions): Promise<string> {
  if (token) return token;
  const folder = join(data, 'secrets');
  const file = join(folder, origin.replace(/[^\w.-]+/g, '_'));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(file, randomBytes(24).toString('base64url'), { flag: 'wx', mode: 0o600 }).catch((error) => {
    if (error.code !== 'EEXIST') throw error;
  });
  return (await readFile(file, 'utf8')).trim();
}

/** Calls a server's API, and waits out its rate limit. */
export async function askServer<Answer>(url: URL, secret: string | undefined, sending?: Sending): Promise<Answer> {
  const headers = {
    ...(secret && { authorization: `Bearer ${secret}` }),
    ...(sending && { 'content-type': sending.type }),
    ...(sending?.uploadToken && { [UPLOAD_TOKEN_HEADER]: sending.uploadToken }),
  };
  for (let waits = 0; ; waits++) {
    const response = await fetch(url, { ...sending, headers, signal: AbortSignal.timeout(ANSWER_MILLISECONDS) }).catch(
      (error) => {
        throw new RetickError('bad_usage', `Cannot reach ${url.origin}: ${messageOf(error.cause ?? error)}.`);
      },
    );
    const answer = await response.json().catch(() => undefined);
    if (response.ok && answer) return answer;
    if (response.status !== 429 || waits === MAX_WAITS) {
      throw new RetickError(
        'bad_usage',
        answer?.message ?? `${url.origin} answered ${response.status}, and not as Retick does.`,
      );
    }
    const seconds = Math.min(60, Number(response.headers.get('retry-after')) || 60);
    note(`Waiting ${seconds} s for the server's rate limit.`);
    await delay(seconds * 1000);
  }
}
