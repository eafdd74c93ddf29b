// A browser gives no picture of a page. But it draws an SVG image that holds HTML, so the page is copied into one, with
// its computed styles, its canvases and its images written in.

import { isGames } from './ownership.ts';

// Taken before they are patched: a picture must not touch the log.
const computedStyle = getComputedStyle.bind(window);
const styleValue = CSSStyleDeclaration.prototype.getPropertyValue;
const NativeImage = Image;
const { decode } = HTMLImageElement.prototype;
const setSource = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, 'src')!.set!;
const natural = ['naturalWidth', 'naturalHeight'].map(
  (side) => Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, side)!.get!,
);
const create = document.createElement.bind(document);
const { getContext, toDataURL } = HTMLCanvasElement.prototype;
const { drawImage, fillRect } = CanvasRenderingContext2D.prototype;
const setFill = Object.getOwnPropertyDescriptor(CanvasRenderingContext2D.prototype, 'fillStyle')!.set!;
const viewport = ['innerWidth', 'innerHeight'].map((side) => Object.getOwnPropertyDescriptor(window, side)!.get!);

const MAX_ELEMENTS = 5000;
const STYLES = (
  'display position top right bottom left float clear z-index box-sizing width height margin padding overflow ' +
  'border-top border-right border-bottom border-left border-radius border-spacing box-shadow opacity visibility ' +
  'transform transform-origin translate rotate scale filter clip-path image-rendering color background-color ' +
  'background-image background-position background-size background-repeat font-family font-size font-weight ' +
  'font-style line-height letter-spacing text-align text-indent text-transform text-shadow white-space ' +
  'vertical-align flex flex-flow justify-content align-items align-content align-self gap grid-template-columns ' +
  'grid-template-rows grid-area'
).split(' ');

const SVG_STYLES = 'display visibility width height fill stroke stroke-width opacity font-size font-family'.split(' ');

const escaped = (text: string) =>
  text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`).replace(/\p{Cc}(?<!\s)/gu, '');

async function load(address: string): Promise<HTMLImageElement> {
  const image = new NativeImage();
  image.crossOrigin = 'anonymous';
  setSource.call(image, address);
  await decode.call(image);
  return image;
}

function encode(source: CanvasImageSource, width: number, height: number, type?: string): string {
  const canvas = Object.assign(create('canvas'), { width: Math.ceil(width), height: Math.ceil(height) });
  const context = getContext.call(canvas, '2d');
  if (type === 'image/jpeg') {
    setFill.call(context, '#fff');
    fillRect.call(context, 0, 0, canvas.width, canvas.height);
  }
  Reflect.apply(drawImage, context, [source, 0, 0, canvas.width, canvas.height]);
  return toDataURL.call(canvas, type, 0.85);
}

const inlined = new Map<string, Promise<string>>();

/** An SVG image loads nothing itself. A file that cannot be read is left out. */
function inline(address: string): Promise<string> {
  let data = inlined.get(address);
  data ??= load(address)
    .then((image) => encode(image, natural[0]!.call(image), natural[1]!.call(image)))
    .catch(() => '');
  inlined.set(address, data);
  return data;
}

function canvasAddress(canvas: HTMLCanvasElement, pictureWidth: number): string {
  const scale = Math.min(1, (2 * pictureWidth) / canvas.width);
  try {
    return encode(canvas, canvas.width * scale, canvas.height * scale);
  } catch {
    // It is empty, or holds another site's image.
    return '';
  }
}

/** HTML lets through attributes that XML refuses, and one of them would spoil the whole picture. */
function svgText(node: Node): string {
  if (!(node instanceof SVGElement) || /\W/.test(node.localName)) return node instanceof Text ? escaped(node.data) : '';
  const style = computedStyle(node);
  const paint = SVG_STYLES.map((name) => `${name}:${styleValue.call(style, name)}`).join(';');
  const attributes = Array.from(node.attributes)
    .filter(({ name }) => /^(?!style$|xmlns$|class$)[a-z][\w-]*$/i.test(name))
    .map(({ name, value }) => ` ${name}="${escaped(value)}"`);
  const start = `${node.localName} xmlns="${node.namespaceURI}" style="${escaped(paint)}"${attributes.join('')}`;
  return `<${start}>${Array.from(node.childNodes, svgText).join('')}</${node.localName}>`;
}

/** The page as XHTML, and its styles. Equal styles share a rule, so that a sprite sheet is written in once. */
function copyPage(pictureWidth: number): { html: string; css: string } {
  const rules = new Map<string, number>();
  let room = MAX_ELEMENTS;

  function ruleFor(text: string): string {
    if (!rules.has(text)) rules.set(text, rules.size);
    return `c${rules.get(text)}`;
  }

  function box(style: CSSStyleDeclaration, content: string, picture?: string): string {
    const own = STYLES.filter((name) => name !== 'background-image');
    let text = own.map((name) => `${name}:${styleValue.call(style, name)}`).join(';');
    if (picture !== undefined) {
      text = `${text.replace(/^display:inline;/, 'display:inline-block;')};background-size:100% 100%`;
    }
    const image = picture ? `url("${picture}")` : styleValue.call(style, 'background-image');
    return `<div class="${ruleFor(text)} ${ruleFor(`background-image:${image}`)}">${content}</div>`;
  }

  function generated(element: Element, which: string): string {
    const style = computedStyle(element, which);
    const content = /^"(.*)"$/.exec(styleValue.call(style, 'content'));
    return content ? box(style, escaped(content[1]!)) : '';
  }

  function copy(node: Node): string {
    if (node instanceof Text) return escaped(node.data);
    if (!(node instanceof Element && isGames(node)) || room-- <= 0) return '';
    const style = computedStyle(node);
    if (styleValue.call(style, 'display') === 'none') return '';
    if (node instanceof HTMLBRElement) return '<br/>';
    if (node instanceof HTMLCanvasElement) return box(style, '', canvasAddress(node, pictureWidth));
    if (node instanceof HTMLImageElement) return box(style, '', node.currentSrc);
    if (node instanceof SVGElement) return box(style, svgText(node), '');
    if (node instanceof HTMLSelectElement) return box(style, escaped(node.selectedOptions[0]?.text ?? ''));
    const children = node instanceof HTMLSlotElement ? node.assignedNodes() : (node.shadowRoot ?? node).childNodes;
    return box(style, generated(node, '::before') + Array.from(children, copy).join('') + generated(node, '::after'));
  }

  // The root's background, or else the body's, fills the window.
  const roots = [document.documentElement, document.body ?? document.documentElement].map((root) =>
    computedStyle(root),
  );
  const backgrounds = roots.map((style) => styleValue.call(style, 'background'));
  const background = backgrounds.find((text) => !/^(rgba\(0, 0, 0, 0\) )?none/.test(text)) ?? '';
  const backdrop = ruleFor(`position:absolute;inset:0;z-index:-2147483647;background:${background}`);
  const html = `<div class="${backdrop}"/>${copy(document.documentElement)}`;
  return { html, css: Array.from(rules, ([text, index]) => `.c${index}{${text}}`).join('') };
}

const FILE_IN_CSS = /url\("((?!data:)[^"]+)"\)/g;

/** The page as it stands when this is called. Web fonts, video and form controls are drawn plainly or left out. */
export async function takePicture(maxWidth: number): Promise<string> {
  const [width = 1, height = 1] = viewport.map((get) => get.call(window) || 1);
  const scale = Math.min(1, maxWidth / width);
  const { html, css } = copyPage(width * scale);
  const addresses = Array.from(css.matchAll(FILE_IN_CSS), (found) => found[1]!);
  const files = new Map(await Promise.all(addresses.map(async (address) => [address, await inline(address)] as const)));
  const styles = escaped(css.replace(FILE_IN_CSS, (_, address) => `url("${files.get(address)}")`));
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">` +
    `<foreignObject width="100%" height="100%"><div xmlns="http://www.w3.org/1999/xhtml">` +
    `<style>${styles}</style>${html}</div></foreignObject></svg>`;
  // A lone surrogate cannot be put in an address.
  const image = await load(`data:image/svg+xml,${encodeURIComponent(svg.replace(/\p{Cs}/gu, ''))}`);
  return encode(image, width * scale, height * scale, 'image/jpeg');
}
