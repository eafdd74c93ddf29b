import { ApiClient, type ClientOptions } from '../../server/protocol/client.ts';
import type { ServerInfo } from '../../server/protocol/types.ts';
import { operatorToken, ownerSecret, uploadToken } from './credentials.ts';

export { RequestError, replayPath } from '../../server/protocol/client.ts';

/** Fired on `window`, with the replay's id as its detail. */
export const REPLAY_DELETED = 'rt-replay-deleted';

let server: Promise<ServerInfo> | undefined;

/** A client for this page's server, with the credentials that this browser has now, unless others are given. */
export function api(options: Partial<ClientOptions> = {}): ApiClient {
  const secret = options.secret ?? operatorToken() ?? ownerSecret();
  return new ApiClient({ origin: '', uploadToken: uploadToken(), ...options, secret });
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
