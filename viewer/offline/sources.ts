import type { ExportedPage } from '../../server/protocol/types.ts';
import { moduleUrls } from '../client/cartridge.ts';
import type { SideSource, Workers } from '../pages/compare/comparison.ts';
import InlineWorker from './worker.ts?worker&inline';

export const WORKERS: Workers = {
  simulation: () => new InlineWorker({ name: 'simulation' }),
  search: () => new InlineWorker({ name: 'search' }),
};

export function sourcesOf({ sides, cartridges }: ExportedPage): SideSource[] {
  return sides.map(({ cartridge, file, ...side }) => ({
    ...side,
    urls: moduleUrls(cartridges[cartridge]!),
    file: Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0)),
  }));
}
