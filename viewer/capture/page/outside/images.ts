// Images. Each address is loaded by a twin that the game never sees, and the game's element is blank until it arrives.

import type { Door } from '../door.ts';
import { absolute, files, isMadeHere, isOwn } from '../files.ts';
import { type Loose, onCall, onGet, onSet, perObject, wrapHot } from '../patch.ts';
import { fire, intercept } from '../real.ts';

const MAX_KEPT_PICTURES = 2000;
const RealImage = Image;
const natives: Loose = Object.getOwnPropertyDescriptors(HTMLImageElement.prototype);

interface Picture {
  twin: HTMLImageElement;
  /** Absent until it has arrived. Empty if it failed. */
  size?: number[];
  waiting: (() => void)[];
}

/** Gives a function to call for an image whose address may have changed. */
export function patchImages(
  door: Door,
  layoutOf: (element: Element, name: string, real: () => number) => number,
): (image: HTMLImageElement) => void {
  const pictures = new Map<string, Picture>();
  const twins = new WeakSet<object>();
  const stateOf = perObject(
    (image: HTMLImageElement): { address?: string; picture?: Picture; sizeBefore?: number[] } => {
      intercept(image, 'load error');
      return {};
    },
  );

  function load(address: string, crossOrigin: HTMLImageElement['crossOrigin']): Picture {
    const twin = new RealImage();
    const picture: Picture = { twin, waiting: [] };
    const isFile = isOwn(address);
    const arrival = door.expect<number[]>(isMadeHere(address) ? 'image' : address, (size) => {
      picture.size = size;
      if (!size.length) pictures.delete(address);
      else if (!isFile) door.leak(`An image from outside the game's folder (${address}): copy it there`);
      for (const listener of picture.waiting.splice(0)) listener();
    });
    twins.add(twin);
    twin.onload = twin.onerror = ({ type }: Loose) => {
      const size = type === 'load' ? [twin.naturalWidth, twin.naturalHeight] : [];
      arrival[door.isLive && !(isFile && size.length) ? 'received' : 'came'](size);
    };
    // In a frame with no origin, any other image would taint the canvas.
    twin.crossOrigin = files.isSandboxed && isFile ? 'anonymous' : crossOrigin;
    if (isFile || door.isLive) natives.src.set.call(twin, files.locate(address));
    if (!address.startsWith('blob:')) pictures.set(address, picture);
    if (pictures.size > MAX_KEPT_PICTURES) pictures.delete(pictures.keys().next().value!);
    return picture;
  }

  function update(image: HTMLImageElement, isSetAgain?: boolean): Picture | undefined {
    const state = stateOf(image);
    const given = image.getAttribute('src') || image.srcset.split(/,?\s/)[0];
    const address = given && (isMadeHere(given) ? given : absolute(files.locate(given)));
    if (address === state.address && !isSetAgain) return state.picture;
    const picture = address ? (pictures.get(address) ?? load(address, image.crossOrigin)) : undefined;
    const tell = (): unknown => state.picture === picture && fire(image, picture!.size!.length ? 'load' : 'error');
    // One that has come before is complete at once, as from the browser's cache. Games count on that.
    if (picture?.size) setTimeout(tell);
    else if (picture !== state.picture) picture?.waiting.push(tell);
    // As in a browser, it keeps its size until the next picture has come.
    state.sizeBefore = picture && (state.picture?.size ?? state.sizeBefore);
    state.address = address;
    state.picture = picture;
    return picture;
  }

  const pictureOf = (image: HTMLImageElement): Picture | undefined => stateOf(image).picture ?? update(image);
  const IMAGE = 'HTMLImageElement';
  onSet(IMAGE, 'src srcset', (image, real) => {
    real();
    update(image, true);
  });
  onCall('Element', 'setAttribute', (element, real, [name]) => {
    real();
    if (name === 'src' && element instanceof RealImage) update(element, true);
  });
  onGet(IMAGE, 'complete naturalWidth naturalHeight width height', (image, real, _, name) => {
    if (twins.has(image)) return real();
    const picture = pictureOf(image);
    if (name === 'complete') return !picture || !!picture.size;
    if (name.length < 7 && image.isConnected) return layoutOf(image, name, real);
    return image.hasAttribute(name)
      ? real()
      : ((picture?.size ?? stateOf(image).sizeBefore)?.[+/eight/.test(name)] ?? 0);
  });
  onCall(IMAGE, 'decode', async (image) => {
    const picture = pictureOf(image);
    if (picture && !picture.size) await new Promise<void>((resolve) => picture.waiting.push(resolve));
    if (!picture?.size?.length) throw new DOMException('The source image cannot be decoded.', 'EncodingError');
  });

  const blanks = perObject((picture: Picture) => {
    const [width = 1, height = 1] = picture.size ?? [];
    return Object.assign(document.createElement('canvas'), { width, height });
  });
  /** Another site's image is not loaded in a replay, so a blank one of its size stands in. */
  const sourceOf = (image: HTMLImageElement): object => {
    const picture = pictureOf(image);
    return !picture
      ? image
      : picture.size?.length && picture.twin.naturalWidth
        ? picture.twin
        : blanks(picture.size ? picture : NONE);
  };
  const NONE = {} as Picture;
  const withSource = (native: Loose): Loose =>
    function (this: unknown, ...args: unknown[]) {
      const at = args[0] instanceof RealImage ? 0 : args.length - 1;
      if (args[at] instanceof RealImage) args[at] = sourceOf(args[at]);
      return native.apply(this, args);
    };
  wrapHot('CanvasRenderingContext2D OffscreenCanvasRenderingContext2D', 'drawImage createPattern', withSource);
  wrapHot(
    'WebGLRenderingContext WebGL2RenderingContext',
    'texImage2D texSubImage2D texImage3D texSubImage3D',
    withSource,
  );
  wrapHot(window, 'createImageBitmap', withSource);
  return update;
}
