// What `retick build` writes: a folder that any static host can serve.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { RetickError } from '../../../engine/base/index.ts';
import { writeFileSafely } from '../../base/files.ts';
import { escapeMarkup } from '../../base/text.ts';
import { isCapturedCartridge } from '../../cartridges/cartridge.ts';
import { INDEX_PAGE } from '../../cartridges/page-folder.ts';
import type { SitePage, SiteSettings } from '../../protocol/types.ts';
import type { BuiltCartridge } from '../build/build.ts';
import { base64, singlePage } from '../single-page.ts';
import { capturedSiteFiles, RECORDER_FOLDER } from './captured.ts';

export type SiteFiles = ReadonlyMap<string, string | Uint8Array>;

const GENERATOR = '<meta name="generator" content="Retick">';

export async function siteFiles(cartridge: BuiltCartridge, settings: SiteSettings): Promise<SiteFiles> {
  if (isCapturedCartridge(cartridge)) return capturedSiteFiles(cartridge, settings);
  const { hash, rules, view, outline } = cartridge;
  const content: SitePage = {
    ...settings,
    title: outline.title,
    cartridge: { hash, rules: base64(rules), view: view && base64(view) },
  };
  const head = `${GENERATOR}\n<meta name="description" content="${escapeMarkup(outline.description)}">\n<link rel="icon" href="data:,">`;
  return new Map([[INDEX_PAGE, await singlePage({ app: 'site', content, head })]]);
}

/** Replaces an earlier build, and never a page that someone wrote. The page goes last, so it never names a missing file. */
export async function writeSite(folder: string, files: SiteFiles): Promise<void> {
  const index = join(folder, INDEX_PAGE);
  const earlier = await readFile(index, 'latin1').catch(() => undefined);
  if (earlier !== undefined && !earlier.includes(GENERATOR) && !earlier.includes(`<script src="${RECORDER_FOLDER}/`)) {
    const cure = 'Choose another folder, or delete that page.';
    throw new RetickError('bad_usage', `${index} was not written by retick build, and would be lost. ${cure}`);
  }
  for (const [path, content] of files) if (path !== INDEX_PAGE) await writeFileSafely(join(folder, path), content);
  await writeFileSafely(index, files.get(INDEX_PAGE)!);
}
