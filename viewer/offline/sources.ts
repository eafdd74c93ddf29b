import type { ExportedPage } from '../../server/protocol/types.ts';
import type { SideSource, Workers } from '../pages/compare/comparison.ts';
import InlineWorker from './worker.ts?worker&inline';

export const WORKERS: Workers = {
  simulation: () => new InlineWorker({ name: 'simulation' }),
  search: () => new InlineWorker({ name: 'search' }),
};

/** A page opened from a disk can import no file, but it can import a `data:` address. */
export function sourcesOf({ sides, cartridges }: ExportedPage): SideSource[] {
  const moduleUrl = (base64: string): string => `data:text/javascript;base64,${base64}`;
  return sides.map(({ cartridge, file, ...side }) => {
    const { rules, view } = cartridges[cartridge]!;
    return {
      ...side,
      urls: { rules: moduleUrl(rules), view: view === null ? null : moduleUrl(view) },
      file: Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0)),
    };
  });
}
