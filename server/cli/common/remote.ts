import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf, RetickError } from '../../../engine/base/index.ts';
import { LOGIN_ADVICE } from '../../base/proxy-login.ts';
import { ApiClient, type ClientOptions, RequestError } from '../../protocol/client.ts';
import { newSecret } from '../../protocol/ids.ts';
import { note } from './output.ts';

export interface RemoteOptions {
  readonly token?: string;
  readonly data: string;
}

const ANSWER_MILLISECONDS = 300_000;
const MAX_WAITS = 3;
const MAX_WAIT_SECONDS = 60;

/** The token, else a secret that is made on first use. Each server gets its own, so that none learns another's. */
export async function secretFor(origin: string, { token, data }: RemoteOptions): Promise<string> {
  if (token) return token;
  const folder = join(data, 'secrets');
  const file = join(folder, origin.replace(/[^\w.-]+/g, '_'));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(file, newSecret(), { flag: 'wx', mode: 0o600 }).catch((error) => {
    if (error.code !== 'EEXIST') throw error;
  });
  return (await readFile(file, 'utf8')).trim();
}

/** Makes one call to a server's API, and repeats it after a wait if the rate limit refuses it. */
export async function askServer<Answer>(
  server: ClientOptions,
  call: (client: ApiClient) => Promise<Answer>,
): Promise<Answer> {
  for (let waits = 0; ; waits++) {
    try {
      return await call(new ApiClient({ ...server, signal: AbortSignal.timeout(ANSWER_MILLISECONDS) }));
    } catch (error) {
      if (
        !(error instanceof RequestError) ||
        error.status !== 429 ||
        error.code === 'over_quota' ||
        waits === MAX_WAITS
      )
        throw new RetickError('bad_usage', describeFailure(server.origin, error as Error));
      const seconds = Math.min(MAX_WAIT_SECONDS, error.retryAfterSeconds ?? MAX_WAIT_SECONDS);
      note(`Waiting ${seconds} s for the server's rate limit.`);
      await delay(seconds * 1000);
    }
  }
}

function describeFailure(origin: string, error: Error): string {
  if (error instanceof SyntaxError) return `${origin} answered, but not as Retick does.`;
  if (error instanceof RequestError && error.status === 401 && !error.details.code)
    return `${origin} answered 401. ${LOGIN_ADVICE}.`;
  if (error instanceof RequestError && error.status !== 0)
    return error.details.message ?? `${origin} answered ${error.status}, and not as Retick does.`;
  return `Cannot reach ${origin}: ${messageOf(error.cause ?? error)}.`;
}
