import { oneLine, RetickError } from '../../engine/base/index.ts';
import { parseIgnored } from '../../engine/diff/index.ts';
import { decodeReplay, encodeReplay, isCaptured, isSealed, type Script } from '../../engine/replay/index.ts';
import { type Cartridge, isCapturedCartridge } from '../cartridges/cartridge.ts';
import { defineTask, type Task } from '../pool/task.ts';
import type { ExportedCartridge, ExportedPage } from '../protocol/exports.ts';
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
    cartridges: Object.fromEntries(await Promise.all(sides.map(({ cartridge }) => exportCartridge(cartridge, sides)))),
    sides: sides.map(({ cartridge: { hash, version }, replay, label }) => ({
      label: oneLine(label),
      detail: `rules ${version} · ${hash.slice(0, 7)}`,
      cartridge: hash,
      file: base64(isSealed(replay) ? encodeReplay(replay) : JSON.stringify(replay)),
      page: pageOf(replay),
      ownRules: (replay.cartridge ?? hash) === hash,
    })),
  };
  // The policy allows no network address, so the exported file cannot connect anywhere.
  // A captured page's frame inherits it, and such a page has scripts of every kind.
  const scripts = isCapturedCartridge(a.cartridge) ? "blob: 'unsafe-inline' 'unsafe-eval'" : "'wasm-unsafe-eval'";
  const policy =
    `default-src 'none'; script-src data: ${scripts}; worker-src blob:; style-src 'unsafe-inline' data: blob:; ` +
    "img-src data: blob:; media-src data: blob:; font-src data: blob:; connect-src data: blob:; form-action 'none'";
  return singlePage({
    app: 'offline',
    content,
    head: `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
  });
}

async function exportCartridge(
  cartridge: Cartridge,
  sides: readonly ExportSide[],
): Promise<[string, ExportedCartridge]> {
  const { hash, rules, view } = cartridge;
  if (!isCapturedCartridge(cartridge)) return [hash, { rules: base64(rules), view: view && base64(view) }];
  const { inlineGame } = await import('../cartridges/captured/inline.ts');
  return [
    hash,
    await inlineGame(
      cartridge,
      sides.map(({ replay }) => pageOf(replay) ?? ''),
    ),
  ];
}

/** Empty for a captured game's first page. */
function pageOf(replay: Script): string | undefined {
  return isCaptured(replay) ? String((replay.meta!.capture as { page?: unknown }).page ?? '') : undefined;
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
