import type { Outcome } from '../../../engine/game/index.ts';
import { readReplay, type Script } from '../../../engine/replay/index.ts';
import type { CartridgeInfo } from '../../../server/protocol/types.ts';
import { api, RequestError } from '../../client/api.ts';
import { replayOf, uploads } from '../../client/uploads.ts';

/** The replay that a run plays on from, or races. */
export interface Parent {
  readonly replay: Script;
  readonly title: string;
  readonly name: string | null;
  readonly outcome: Outcome | null;
  readonly gameTitle: string;
  readonly cartridge: CartridgeInfo | null;
  readonly isOwn: boolean;
}

/** Takes the longer of the browser's copy and the server's. The server may not have heard of the run yet. */
export async function loadParent(id: string, signal: AbortSignal): Promise<Parent> {
  const client = api({ signal });
  const upload = await uploads.find(id);
  const local = upload?.record.chunkCount ? await replayOf(upload) : undefined;
  const info = await client.getReplay(id).catch((error) => {
    if (local?.cartridge && error instanceof RequestError && error.status === 404) return undefined;
    throw error;
  });
  const isLocalLonger = local && local.ticks >= (info?.ticks ?? 0);
  return {
    replay: isLocalLonger ? local : readReplay(await client.getReplayFile(id)).replay,
    title: info?.title ?? `${upload!.record.gameTitle} run`,
    name: info?.name ?? null,
    outcome: info?.outcome ?? null,
    gameTitle: info?.gameTitle ?? upload!.record.gameTitle,
    cartridge: info ? info.cartridge : await client.getCartridge(local!.cartridge!),
    isOwn: info ? info.mine && !info.match : true,
  };
}
