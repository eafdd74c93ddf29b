/** A square drawing that is painted once for each scale and then copied. */
export interface Sprite {
  /** Its side in game units. */
  readonly size: number;
  imageAt(scale: number): CanvasImageSource;
}

const MOST_KEPT_SCALES = 4;

/** `paint` draws in game units around (0, 0), the square's centre, and must always draw the same. */
export function sprite(size: number, paint: (canvas: CanvasRenderingContext2D) => void): Sprite {
  // Several, because two stages of different sizes may share a view.
  const images = new Map<number, CanvasImageSource>();
  return {
    size,
    imageAt(scale) {
      const kept = images.get(scale);
      if (kept) return kept;
      const pixels = Math.max(1, Math.ceil(size * scale));
      const paper = new OffscreenCanvas(pixels, pixels);
      const canvas = paper.getContext('2d') as unknown as CanvasRenderingContext2D;
      canvas.translate(pixels / 2, pixels / 2);
      canvas.scale(scale, scale);
      paint(canvas);
      // A browser copies a bitmap much faster than a canvas. Node's canvas has none.
      const image = paper.transferToImageBitmap?.() ?? paper;
      if (images.size >= MOST_KEPT_SCALES) images.delete(images.keys().next().value!);
      images.set(scale, image);
      return image;
    },
  };
}

/** Copies a sprite with its centre at a place, on whole pixels. `scale` is the frame's. */
export function drawSprite(canvas: CanvasRenderingContext2D, from: Sprite, x: number, y: number, scale: number): void {
  const pixels = Math.max(1, Math.ceil(from.size * scale));
  const left = Math.round(x * scale - pixels / 2) / scale;
  const top = Math.round(y * scale - pixels / 2) / scale;
  canvas.drawImage(from.imageAt(scale), left, top, pixels / scale, pixels / scale);
}
