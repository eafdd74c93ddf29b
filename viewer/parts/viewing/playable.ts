import type { CartridgeUrls } from '../../client/cartridge.ts';
import { SimulationClient } from '../../simulation/client.ts';
import type { Survey } from '../../stage/captured/survey.ts';
import { loadPicture, type Picture } from '../../stage/picture.ts';

/** All that a page needs to show a replay, whether its game is the engine's or a captured one. */
export interface Playable {
  readonly simulation: SimulationClient;
  readonly picture: Picture | null;
  /** Only of a captured replay. */
  readonly survey?: Survey;
}

export interface PlayableOptions {
  /** Stands in for a view that does not load. Without it, that is an error. */
  readonly onViewError?: (error: unknown) => null;
  readonly isCompared?: boolean;
}

/** Takes the worker as its own. */
export async function openPlayable(
  { urls, file }: { readonly urls: CartridgeUrls; readonly file: Uint8Array },
  worker: Worker,
  { onViewError, isCompared = false }: PlayableOptions = {},
): Promise<Playable> {
  if (urls.captured) {
    worker.terminate();
    return (await import('../../stage/captured/open.ts')).openCaptured(urls.captured, file, isCompared);
  }
  const [simulation, picture] = await Promise.all([
    SimulationClient.open(worker, { rules: urls.rules, file }),
    loadPicture(urls.view).catch(onViewError),
  ]);
  return { simulation, picture };
}
