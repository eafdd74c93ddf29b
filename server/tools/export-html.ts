import { oneLine, RetickError } from '../../engine/base/index.ts';
import { parseIgnored } from '../../engine/diff/index.ts';
import { decodeReplay, encodeReplay, isSealed, type Script } from '../../engine/replay/index.ts';
import type { Cartridge } from '../cartridges/cartridge.ts';
import { defineTask, type Task } from '../pool/task.ts';
import type { ExportedPage } from '../protocol/types.ts';
import { base64, singlePage } from './single-page.ts';

export interface ExportSide {
  readonly cartridge: Cartridge;
  readonly replay: Script;
  readonly label: string;
}

export interface ExportOptions {
  readonly title: string;
  /** One side exports a player. Two sides export a comparison. */
  readonly sides: readonly ExportSide[];
  /** Where it opens. By default a player opens at the start, and a comparison at the first difference. */
  readonly tick?: number | null;
  /** Paths that a comparison leaves out. */
  readonly ignore?: readonly string[];
  /** The query of the page that is being exported, with its panels, filters and so on. */
  readonly query?: string;
}

/** One HTML file that holds the viewer, the cartridges and the replays, and plays from a disk with no connection. */
export async function exportHtml({ title, sides, tick = null, ignore = [], query }: ExportOptions): Promise<string> {
  const [a, b, ...more] = sides;
  if (!a || more.length > 0) throw new RetickError('bad_usage', 'An exported page holds one replay or two.');
  if (b && a.replay.game !== b.replay.game)
    throw new RetickError('wrong_game', `These are replays of different games, ${a.replay.game} and ${b.replay.game}.`);
  parseIgnored(ignore);
  const address = new URLSearchParams(query);
  if (tick !== null) address.set('t', String(tick));
  for (const path of ignore) if (!address.has('ignore', path)) address.append('ignore', path);
  const content: ExportedPage = {
    title: oneLine(title),
    query: address.toString(),
    cartridges: Object.fromEntries(
      sides.map(({ cartridge: { hash, rules, view } }) => [hash, { rules: base64(rules), view: view && base64(view) }]),
    ),
    sides: sides.map(({ cartridge: { hash, version }, replay, label }) => ({
      label: oneLine(label),
      detail: `rules ${version} · ${hash.slice(0, 7)}`,
      cartridge: hash,
      file: base64(isSealed(replay) ? encodeReplay(replay) : JSON.stringify(replay)),
      ownRules: (replay.cartridge ?? hash) === hash,
    })),
  };
  // The policy allows no network address, so the exported file cannot connect anywhere.
  const policy =
    "default-src 'none'; script-src data: 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; " +
    'img-src data: blob:; media-src data: blob:; font-src data:; connect-src data: blob:';
  return singlePage({
    app: 'offline',
    content,
    head: `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
  });
}

export interface StoredExport extends Omit<ExportOptions, 'sides'> {
  readonly sides: readonly (Omit<ExportSide, 'replay'> & { readonly file: Uint8Array })[];
}

/** Runs in the pool, because repacking a long replay would block the server's main thread. */
export const exportTask: Task<StoredExport, string> = defineTask(
  import.meta.url,
  'exportTask',
  ({ sides, ...options }) =>
    exportHtml({
      ...options,
      sides: sides.map(({ file, ...side }) => ({ ...side, replay: decodeReplay(file).replay })),
    }),
);
