import type {
  GameInfo,
  ReplayEdit,
  ReplayInfo,
  ReplayLink,
  ReplayPage,
  ReplayQuery,
  ServerInfo,
} from '../../server/protocol/types.ts';
import { request, requestJson } from './request.ts';

export { RequestError, request, requestJson } from './request.ts';

/** Fired on `window`, with the replay's id as its detail. */
export const REPLAY_DELETED = 'rt-replay-deleted';

let server: Promise<ServerInfo> | undefined;

/** Asked once a visit. */
export function serverInfo(): Promise<ServerInfo> {
  server ??= requestJson<ServerInfo>('/api/server').catch((error) => {
    forgetServerInfo();
    throw error;
  });
  return server;
}

/** Call when the credentials change, since the answer depends on them. */
export function forgetServerInfo(): void {
  server = undefined;
}

export function listGames(): Promise<GameInfo[]> {
  return requestJson('/api/games');
}

export function getGame(game: string): Promise<GameInfo> {
  return requestJson(`/api/games/${encodeURIComponent(game)}`);
}

export function getLeaderboard(game: string, query: { version?: number; cursor?: string }): Promise<ReplayPage> {
  return requestJson(`/api/games/${encodeURIComponent(game)}/leaderboard`, { query });
}

/** The API's path for a replay. Add `/file`, `/picture.png` or `/export.html` for those. */
export function replayPath(id: string): string {
  return `/api/replays/${encodeURIComponent(id)}`;
}

export function listReplays(query: ReplayQuery): Promise<ReplayPage> {
  return requestJson('/api/replays', { query });
}

export function getReplay(id: string, signal?: AbortSignal): Promise<ReplayInfo> {
  return requestJson(replayPath(id), { signal });
}

export async function getReplayFile(id: string, signal?: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await (await request(`${replayPath(id)}/file`, { signal })).arrayBuffer());
}

/** The chunks that follow a tick, or undefined if there are none yet. */
export async function getTail(
  id: string,
  after: number,
  signal?: AbortSignal,
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const response = await request(`${replayPath(id)}/tail`, { query: { after }, signal });
  return response.status === 204 ? undefined : new Uint8Array(await response.arrayBuffer());
}

export function findDigest(digest: string): Promise<ReplayLink> {
  return requestJson(`/api/digests/${encodeURIComponent(digest)}`);
}

export function uploadReplay(bytes: Uint8Array<ArrayBuffer> | Blob): Promise<ReplayLink> {
  return requestJson('/api/replays', { method: 'POST', bytes });
}

export function editReplay(id: string, edit: ReplayEdit): Promise<ReplayInfo> {
  return requestJson(replayPath(id), { method: 'PATCH', json: edit });
}

export async function deleteReplay(id: string): Promise<void> {
  await request(replayPath(id), { method: 'DELETE' });
  dispatchEvent(new CustomEvent(REPLAY_DELETED, { detail: id }));
}
