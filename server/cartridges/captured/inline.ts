// Turns a captured game into what an exported file holds. viewer/capture/memory/main.ts serves it from there.
import { parse } from 'es-module-lexer/js';
import { escapeMarkup } from '../../base/text.ts';
import { addressMark, capturedPath, fileMark, type InlineGame, inlineFolder, pathIn } from '../../protocol/captured.ts';
import type { Cartridge } from '../cartridge.ts';
import { openArchive } from './archive.ts';
import { attributeOf, type Element, readPage, textOf } from './html.ts';
import { applyEdits, type Edit } from './page.ts';
import { answerFile, FRAME_SCRIPT, MEMORY_SCRIPT } from './site.ts';

/** Gives what stands for an address, or nothing if it names no file of the game. */
type Mark = (address: string, base: string) => string | undefined;

const IN_STYLE = /(url\(\s*|@import\s*)(?:"([^"]*)"|'([^']*)'|(?<=\(\s*)([^"')\s]+))/g;
const LOADED: Record<string, string[]> = {
  script: ['src'],
  link: ['href'],
  img: ['src'],
  input: ['src'],
  audio: ['src'],
  video: ['src', 'poster'],
  source: ['src'],
};

/** `pages` are the HTML files that the replays open. The files are first made ready as for any replay. */
export async function inlineGame(cartridge: Cartridge, pages: readonly string[]): Promise<InlineGame> {
  const archive = openArchive(cartridge);
  const { hash } = cartridge;
  const folder = inlineFolder(hash);
  const paths = [FRAME_SCRIPT, MEMORY_SCRIPT, ...archive.files.keys()];
  const served = (path: string) => answerFile(archive, { hash, mode: 'replay', path, origins: [] });
  const mark: Mark = (address, base) => {
    const index = paths.findIndex((path) => path.toLowerCase() === pathIn(folder, address, base));
    return index < 0 ? undefined : fileMark(index);
  };
  const fileOf = async (path: string): Promise<InlineGame['files'][number]> => {
    const { headers, body } = await served(path);
    const type = headers['content-type']!;
    const url = new URL(encodeURI(path), folder).href;
    const text = (): string => body.toString('latin1');
    const edited = type.startsWith('text/css')
      ? markStyle(text(), url, mark)
      : type.startsWith('text/javascript') && `${absoluteImports(text(), url)}\n//# sourceURL=${url}`;
    return { path, type, base64: (edited ? Buffer.from(edited, 'latin1') : body).toString('base64') };
  };
  const pageOf = async (path: string) => {
    const base = new URL(`./${path}`, folder).href;
    return [path, inlinePage((await served(path)).body, base, hash, mark)] as const;
  };
  return {
    title: archive.title,
    files: await Promise.all(paths.map(fileOf)),
    pages: Object.fromEntries(await Promise.all(pages.map(pageOf))),
  };
}

function inlinePage(bytes: Buffer, base: string, hash: string, mark: Mark): string {
  const page = readPage(bytes);
  const { text, elements, doctypeEnd } = page;
  const ownMap = elements.find((element) => attributeOf(element, 'type') === 'importmap');
  const map = escapeMarkup(ownMap ? textOf(ownMap).replaceAll('\n', ' ') : '{}');
  const folder = inlineFolder(hash);
  const first =
    `<base href="${escapeMarkup(base)}"><script type="application/json">${fileMark('list')}</script>` +
    `<script src="${mark(MEMORY_SCRIPT, folder)}" data-folder="${folder}" data-imports="${map}"></script>`;
  const edits = [
    { startOffset: doctypeEnd, endOffset: doctypeEnd, text: first },
    ...elements.flatMap((element) => editsOf(element, text, base, mark)),
  ];
  const html = applyEdits(text, edits).replace(`data-root="${capturedPath(hash, 'replay')}"`, `data-root="${folder}"`);
  return page.encoding === 'utf8' ? html : new TextDecoder(page.charset).decode(Buffer.from(html, 'latin1'));
}

function editsOf(element: Element, text: string, base: string, mark: Mark): Edit[] {
  const { tagName, sourceCodeLocation: place } = element;
  if (!place?.startTag) return [];
  const type = attributeOf(element, 'type');
  if (type === 'importmap' || /modulepreload|manifest/.test(attributeOf(element, 'rel') ?? ''))
    return [{ ...place, text: '' }];
  const edits = (Object.hasOwn(LOADED, tagName) ? LOADED[tagName]! : []).flatMap((name) => {
    const address = attributeOf(element, name);
    const marked = address && mark(address, base);
    if (!marked || !place.attrs?.[name]) return [];
    // A module that is imported too must still run only once.
    const asImport = `data:text/javascript,${encodeURIComponent(`import ${JSON.stringify(resolved(address, base))}`)}`;
    return { ...place.attrs[name], text: `${name}="${type === 'module' ? asImport : marked}${addressMark(address)}"` };
  });
  if (place.endTag && (tagName === 'style' || (tagName === 'script' && !/json|template|shader/.test(type ?? '')))) {
    const [startOffset, endOffset] = [place.startTag.endOffset, place.endTag.startOffset];
    const content = text.slice(startOffset, endOffset);
    const edited = tagName === 'style' ? markStyle(content, base, mark) : absoluteImports(content, base);
    edits.push({ ...place, startOffset, endOffset, text: edited });
  }
  return edits;
}

function markStyle(css: string, base: string, mark: Mark): string {
  return css.replace(IN_STYLE, (all, before, double, single, bare) => {
    const marked = mark(double ?? single ?? bare, base);
    return marked ? `${before}"${marked}"` : all;
  });
}

/** A module from memory has no folder for its imports to start from. Every line keeps its number. */
function absoluteImports(code: string, url: string): string {
  if (!/\b(import|export)\b/.test(code)) return code;
  const own = JSON.stringify(url);
  const resolve = `((to)=>/^[./]|^http/.test(to)?new URL(to,${own}).href.replace(/[?#].*/,""):to)`;
  try {
    const edits = parse(code)[0].map(({ type, specifier, start, end }) => {
      const given = code.slice(start, end);
      const text =
        type === 'import-meta'
          ? `Object({url:${own},resolve:${resolve}})`
          : type === 'dynamic'
            ? `${resolve}(${given})`
            : /^[./]/.test(specifier!)
              ? resolved(specifier!, url)
              : given;
      return { startOffset: start, endOffset: end, text };
    });
    return applyEdits(code, edits);
  } catch {
    // It is not JavaScript, or the browser will say what is wrong with it.
    return code;
  }
}

function resolved(address: string, base: string): string {
  return new URL(address, base).href.replace(/[?#].*/, '');
}
