import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../base/files.ts';
import { escapeMarkup } from '../../base/text.ts';
import { openArchive } from '../../cartridges/captured/archive.ts';
import { isRecorderTag, readPage } from '../../cartridges/captured/html.ts';
import { markImports } from '../../cartridges/captured/imports.ts';
import type { Cartridge } from '../../cartridges/cartridge.ts';
import { INDEX_PAGE } from '../../cartridges/page-folder.ts';
import type { SiteSettings } from '../../protocol/types.ts';

/** The site has its own copy, so the game starts while the server is down. */
const RECORDER_FILES = ['capture.js', 'capture-send.js'];
export const RECORDER_FOLDER = 'retick-recorder';

/** The cartridge's own files, so that the site runs what a replay will, with the recorder's tag first in the page. */
export async function capturedSiteFiles(cartridge: Cartridge, settings: SiteSettings): Promise<Map<string, Buffer>> {
  const files = new Map(openArchive(cartridge).files);
  for (const [path, bytes] of files) {
    if (/\.[cm]?js$/i.test(path)) files.set(path, Buffer.from(markImports(bytes.toString('latin1')), 'latin1'));
  }
  files.set(INDEX_PAGE, withMarkedImports(files.get(INDEX_PAGE)!));
  for (const name of RECORDER_FILES)
    files.set(`${RECORDER_FOLDER}/${name}`, await readFile(join(PACKAGE_ROOT, 'dist/web', name)));
  return files.set(INDEX_PAGE, withRecorder(files.get(INDEX_PAGE)!, attributesOf(cartridge, settings)));
}

function withMarkedImports(bytes: Buffer): Buffer {
  const { text, elements, encoding } = readPage(bytes);
  const marked = elements.reduceRight((page, { tagName, sourceCodeLocation: place }) => {
    if (tagName !== 'script' || !place?.startTag || !place.endTag) return page;
    const [start, end] = [place.startTag.endOffset, place.endTag.startOffset];
    return page.slice(0, start) + markImports(page.slice(start, end)) + page.slice(end);
  }, text);
  return marked === text ? bytes : Buffer.from((encoding === 'utf8' ? '\uFEFF' : '') + marked, encoding);
}

type Attributes = Record<string, string | number | boolean | undefined>;

function attributesOf({ game, hash }: Cartridge, settings: SiteSettings): Attributes {
  const { server, labels, sample, ask, uploadToken } = settings;
  return {
    src: `${RECORDER_FOLDER}/capture.js`,
    'data-game': game,
    'data-cartridge': hash,
    'data-server': server,
    'data-labels': labels && new URLSearchParams(labels).toString(),
    'data-sample': sample,
    'data-public': settings.public,
    'data-consent': ask && 'false',
    'data-upload-token': uploadToken,
  };
}

/** A tag that the author wrote gives way to the new one, which keeps its settings. No line changes its number. */
function withRecorder(bytes: Buffer, chosen: Attributes): Buffer {
  const { text, elements, doctypeEnd, encoding, charset } = readPage(bytes);
  const own = elements.find(isRecorderTag);
  const attributes = new Map(Object.entries(chosen).filter(([, value]) => value !== undefined));
  for (const { name, value } of own?.attrs ?? [])
    if (name.startsWith('data-') && !attributes.has(name)) attributes.set(name, value);
  // Without it the recorder would take the site itself for the server.
  if (!attributes.has('data-server')) attributes.set('data-server', '');
  const written = [...attributes].map(([name, value]) => `${name}="${escapeMarkup(String(value))}"`);
  const { startOffset = doctypeEnd, endOffset = doctypeEnd } = own?.sourceCodeLocation ?? {};
  const rest =
    text.slice(doctypeEnd, startOffset) +
    text.slice(startOffset, endOffset).replace(/[^\n]/g, '') +
    text.slice(endOffset);
  // The tag may push the page's own charset past the 1,024 bytes in which a browser looks for it.
  const mark = charset === 'utf-8' && encoding === 'utf8' ? '\uFEFF' : '';
  return Buffer.from(`${mark}${text.slice(0, doctypeEnd)}<script ${written.join(' ')}></script>${rest}`, encoding);
}
