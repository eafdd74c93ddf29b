import { ApiClient, type ClientOptions } from '../../server/protocol/client.ts';
import type { ServerInfo } from '../../server/protocol/types.ts';
import { operatorToken, ownerSecret, setSecrets, storedSecrets, uploadToken } from './credentials.ts';

export { RequestError, replayPath } from '../../server/protocol/client.ts';

/** Fired on `window`, with the replay's id as its detail. */
export const REPLAY_DELETED = 'rt-replay-deleted';

const COOKIE_WAIT_MILLISECONDS = 5000;

let server: Promise<ServerInfo> | undefined;

/** A client for this page's server, with the credentials that this browser has now, unless others are given. */
export function api(options: Partial<ClientOptions> = {}): ApiClient {
  const secret = options.secret ?? operatorToken() ?? ownerSecret();
  const earlierSecrets = operatorToken() ? [] : storedSecrets().slice(1);
  const place = { origin: location.origin, proxyLogin: 'browser' } as const;
  return new ApiClient({ ...place, earlierSecrets, uploadToken: uploadToken(), ...options, secret });
}

/** Merges this browser's secrets with the spare copy in the server's cookie, so that either can restore the other. */
export async function syncSecrets(forget?: string): Promise<void> {
  // No secret is made yet, since the cookie may hold the one that was erased.
  const client = api({ secret: '', signal: AbortSignal.timeout(COOKIE_WAIT_MILLISECONDS) });
  const { secrets } = await client.keepSecrets({ keep: storedSecrets(), forget });
  setSecrets([...storedSecrets(), ...secrets].filter((secret) => secret !== forget));
  if (secrets.length === 0) await client.keepSecrets({ keep: [ownerSecret()] });
}

/** Asks the server once, and keeps the answer until the page is reloaded. */
export function serverInfo(): Promise<ServerInfo> {
  server ??= api()
    .getServerInfo()
    .catch((error) => {
      forgetServerInfo();
      throw error;
    });
  return server;
}

/** Call when the credentials change, since the answer depends on them. */
export function forgetServerInfo(): void {
  server = undefined;
}

export async function deleteReplay(id: string): Promise<void> {
  await api().deleteReplay(id);
  dispatchEvent(new CustomEvent(REPLAY_DELETED, { detail: id }));
}
