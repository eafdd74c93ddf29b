import type { ExportedPage } from '../../server/protocol/types.ts';
import { pageWithFiles } from '../capture/memory/files.ts';
import { type CartridgeUrls, moduleUrls } from '../client/cartridge.ts';
import type { SideSource, Workers } from '../pages/compare/comparison.ts';
import InlineWorker from './worker.ts?worker&inline';

export const WORKERS: Workers = {
  simulation: () => new InlineWorker({ name: 'simulation' }),
  search: () => new InlineWorker({ name: 'search' }),
};

export function sourcesOf({ sides, cartridges }: ExportedPage): SideSource[] {
  return sides.map(({ cartridge, file, page = '', ...side }) => ({
    ...side,
    urls: urlsOf(cartridge, cartridges[cartridge]!, page),
    file: Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0)),
  }));
}

function urlsOf(hash: string, game: ExportedPage['cartridges'][string], page: string): CartridgeUrls {
  if (!('files' in game)) return moduleUrls(game);
  return { rules: hash, view: null, captured: { url: '', html: pageWithFiles(game, page), title: game.title } };
}
