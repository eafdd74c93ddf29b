import type { GameInfo } from '../../../server/protocol/types.ts';
import { api } from '../../client/api.ts';

const POLL_MILLISECONDS = 3000;

/** `serve --game` rebuilds on each save, and a server may be upgraded under an open tab. */
export async function followGame(id: string, signal: AbortSignal, hear: (info: GameInfo) => unknown): Promise<void> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    if (signal.aborted) return;
    if (document.hidden) continue;
    const info = await api()
      .getGame(id)
      .catch(() => undefined);
    if (info && !signal.aborted) await hear(info);
  }
}
