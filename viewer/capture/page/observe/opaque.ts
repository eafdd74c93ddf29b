// Tells which images and patterns hide all that they are drawn over.

import { type Native, nativeOf } from '../patch.ts';

/** A larger image would take too long to look through. */
const MAX_PIXELS = 4096 * 4096;

const { getContext } = HTMLCanvasElement.prototype;
const { getImageData } = CanvasRenderingContext2D.prototype;
const setWidth = nativeOf(HTMLCanvasElement.prototype, 'width').set;
const setHeight = nativeOf(HTMLCanvasElement.prototype, 'height').set;

export class Opacity {
  /** The canvases that were made without alpha, and the patterns that repeat something opaque both ways. */
  readonly alwaysOpaque = new WeakSet<object>();
  /** The canvases that have been painted over, and that nothing has cleared since. */
  readonly covered = new WeakSet<object>();
  private readonly images = new WeakMap<object, { source: string; isOpaque: boolean }>();
  /** Make this after images are patched, and before drawing is put off or counted. */
  private readonly drawImage = CanvasRenderingContext2D.prototype.drawImage as Native;

  isOpaque(image: object): boolean {
    if (!(image instanceof HTMLImageElement)) return this.alwaysOpaque.has(image) || this.covered.has(image);
    const source = image.getAttribute('src') || image.srcset;
    let known = this.images.get(image);
    if (known?.source !== source) {
      if (!image.naturalWidth) return false;
      known = { source, isOpaque: hasOnlyOpaquePixels(image, this.drawImage) };
      this.images.set(image, known);
    }
    return known.isOpaque;
  }
}

function hasOnlyOpaquePixels(image: HTMLImageElement, drawImage: Native): boolean {
  const { naturalWidth: width, naturalHeight: height } = image;
  if (width * height > MAX_PIXELS) return false;
  const canvas = document.createElement('canvas');
  setWidth.call(canvas, width);
  setHeight.call(canvas, height);
  try {
    const context = getContext.call(canvas, '2d', { willReadFrequently: true });
    drawImage.call(context, image, 0, 0);
    const { data } = getImageData.call(context, 0, 0, width, height);
    for (let index = 3; index < data.length; index += 4) if (data[index] !== 255) return false;
    return true;
  } catch {
    // An image from another origin cannot be read.
    return false;
  }
}
