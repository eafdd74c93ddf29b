// A browser gives no picture of a page. But it draws an SVG image that holds HTML, so the page is copied into one, with
// its computed styles, its canvases and its images written in.

import { copyPage, escaped } from './page-copy.ts';

// Taken before they are patched: a picture must not touch the log.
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
const viewport = ['innerWidth', 'innerHeight', 'scrollX', 'scrollY'].map(
  (side) => Object.getOwnPropertyDescriptor(window, side)!.get!,
);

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

const FILE_IN_CSS = /url\("((?!data:)[^"]+)"\)/g;

/** The page as it stands when this is called. Web fonts, video and form controls are drawn plainly or left out. */
export async function takePicture(maxWidth: number): Promise<string> {
  const [width = 1, height = 1] = viewport.map((get) => get.call(window) || 1);
  const [left, top] = viewport.slice(2).map((get) => -get.call(window));
  const scrolled = `position:absolute;left:${left}px;top:${top}px;width:100%;height:100%`;
  const scale = Math.min(1, maxWidth / width);
  const { html, css } = copyPage((canvas) => canvasAddress(canvas, width * scale));
  const addresses = Array.from(css.matchAll(FILE_IN_CSS), (found) => found[1]!);
  const files = new Map(await Promise.all(addresses.map(async (address) => [address, await inline(address)] as const)));
  const styles = escaped(css.replace(FILE_IN_CSS, (_, address) => `url("${files.get(address)}")`));
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">` +
    `<foreignObject width="100%" height="100%"><div xmlns="http://www.w3.org/1999/xhtml" style="${scrolled}">` +
    `<style>${styles}</style>${html}</div></foreignObject></svg>`;
  // A lone surrogate cannot be put in an address.
  const image = await load(`data:image/svg+xml,${encodeURIComponent(svg.replace(/\p{Cs}/gu, ''))}`);
  return encode(image, width * scale, height * scale, 'image/jpeg');
}
