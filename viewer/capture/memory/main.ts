// The first script of a captured page in an exported file. It stands in for the server, below all that records and
// replays: the page names its files by their usual addresses, and the browser is given copies from memory.

import { ADDRESS_MARK, addressMark, type InlineGame, pathIn } from '../../../server/protocol/captured.ts';
import { fileAddresses } from './files.ts';

// biome-ignore lint/suspicious/noExplicitAny: the browser's classes are patched by name
type Loose = any;

const LOADERS = { Image: 'src', Media: 'src', Source: 'src', Script: 'src', Link: 'href', Video: 'poster' };
const IN_STYLE = /url\(\s*["']?([^"')]+)["']?\s*\)/g;
const IN_HTML = /(<(?:img|audio|video|source)\b[^<>]*\ssrc=["']?)([^"'\s>]+)/g;

const tag = document.currentScript!;
const list = tag.previousElementSibling!;
const { folder = '', imports = '{}' } = tag.dataset;
const files: InlineGame['files'] = JSON.parse(list.textContent!);
const indexes = new Map(files.map(({ path }, index) => [path.toLowerCase(), index]));
const { createObjectURL } = URL;
const addressAt = fileAddresses(files, (type, base64) =>
  createObjectURL(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], { type })),
);

/** The address that the browser gets. It carries the one that the game gave, for when the game asks. */
function inMemory(given: unknown): string {
  const address = String(given);
  const path = pathIn(folder, address, document.baseURI);
  if (path === undefined || address === '') return address;
  return (indexes.has(path) ? addressAt(indexes.get(path)!) : 'data:,') + addressMark(address);
}

function asGiven(address: string | null): string | null {
  const at = address?.lastIndexOf(ADDRESS_MARK) ?? -1;
  return at < 0 ? address : decodeURIComponent(address!.slice(at + ADDRESS_MARK.length));
}

function inStyle(css: string): string {
  return css.replace(IN_STYLE, (all, address) => (inMemory(address) === address ? all : `url("${inMemory(address)}")`));
}

function inHtml(html: unknown): unknown {
  return typeof html === 'string' ? html.replace(IN_HTML, (_, before, address) => before + inMemory(address)) : html;
}

function onCall(owner: Loose, name: string, change: (...args: Loose[]) => unknown[]): void {
  owner[name] = new Proxy(owner[name], {
    apply: (real, self, args) => Reflect.apply(real, self, change.apply(self, args)),
    construct: (real, args, kind) => Reflect.construct(real, change(...args), kind),
  });
}

function onProperty(owner: object, name: string, write: (value: unknown) => unknown, read = (value: Loose) => value) {
  const { get, set } = Object.getOwnPropertyDescriptor(owner, name)!;
  Object.defineProperty(owner, name, {
    get() {
      return read(get!.call(this));
    },
    set(value) {
      set?.call(this, write(value));
    },
  });
}

function patchLoaders(): void {
  const whole = (address: string): string =>
    address.includes(ADDRESS_MARK) ? new URL(asGiven(address)!, document.baseURI).href : address;
  for (const [kind, name] of Object.entries(LOADERS))
    onProperty((window as Loose)[`HTML${kind}Element`].prototype, name, inMemory, whole);
  const { getAttribute } = Element.prototype;
  Element.prototype.getAttribute = function (name) {
    const value = getAttribute.call(this, name);
    return name === 'src' || name === 'href' ? asGiven(value) : value;
  };
  onCall(Element.prototype, 'setAttribute', function (this: Element, name, value) {
    return [name, name === 'src' || (name === 'href' && this.localName === 'link') ? inMemory(value) : value];
  });
  onProperty(Element.prototype, 'innerHTML', inHtml);
  onCall(Element.prototype, 'insertAdjacentHTML', (place, html) => [place, inHtml(html)]);
  onCall(window, 'Audio', (...args) => args.map((address) => address && inMemory(address)));
  onCall(window, 'FontFace', (name, source, more) => [
    name,
    typeof source === 'string' ? inStyle(source) : source,
    more,
  ]);
  onCall(XMLHttpRequest.prototype, 'open', (method, address, ...rest) => [method, inMemory(address), ...rest]);
  const { fetch } = window;
  window.fetch = async (input) => {
    const address = inMemory(input instanceof Request ? input.url : input);
    return address.startsWith('data:,#') ? new Response('Not found', { status: 404 }) : fetch(address);
  };
}

/** Checkpoints cover an element's own style, so that stays as it is, and a rule lays the right image over it. */
function followStyles(): void {
  const sheet = new CSSStyleSheet();
  const known = new Set<string>();
  document.adoptedStyleSheets = [sheet];
  const notice = (element: Element): void => {
    const css = element.localName === 'style' ? element.textContent! : '';
    if (inStyle(css) !== css) element.textContent = inStyle(css);
    const image = (element as HTMLElement).style?.backgroundImage ?? '';
    if (!image.includes('url(') || known.has(image)) return;
    known.add(image);
    const uses = [...image.matchAll(IN_STYLE)].map(([, address]) => `[style*="${CSS.escape(address!)}"]`);
    if (inStyle(image) === image) return;
    // A longer address may hold a shorter one, and must win.
    const place = [...sheet.cssRules].filter(
      (rule) => (rule as CSSStyleRule).selectorText.length < uses.join('').length,
    );
    sheet.insertRule(`${uses.join('')} { background-image: ${inStyle(image)} !important }`, place.length);
  };
  new MutationObserver((records) => {
    for (const { target, addedNodes } of records) {
      if (target instanceof Element) notice(target);
      for (const node of addedNodes)
        if (node instanceof Element) [node, ...node.querySelectorAll('style, [style]')].forEach(notice);
    }
  }).observe(document, { childList: true, subtree: true, attributeFilter: ['style'] });
}

/** What an import map leads to is not mapped again, so the page's own names lead straight to memory too. */
function mapModules(): void {
  const names: Record<string, string> = { [folder]: folder, ...JSON.parse(imports).imports };
  const map: Record<string, string> = {};
  for (const [name, target] of Object.entries(names)) {
    const start = pathIn(folder, target, document.baseURI);
    for (const [index, { path, type }] of files.entries()) {
      const isMeant = name.endsWith('/') ? path.toLowerCase().startsWith(start ?? '/') : path.toLowerCase() === start;
      if (isMeant && /javascript|json/.test(type)) map[name + encodeURI(path.slice(start!.length))] = addressAt(index);
    }
  }
  const text = JSON.stringify({ imports: map });
  document.head.appendChild(Object.assign(document.createElement('script'), { type: 'importmap', text })).remove();
}

list.remove();
tag.remove();
mapModules();
patchLoaders();
followStyles();
// Here a link to a place in the page would leave it.
addEventListener('click', (event) => (event.target as Element).closest?.('a[href^="#"]') && event.preventDefault());
