import type { Box } from './shapes.ts';

/** A drawing at one scale. Its box is in pixels, from the sprite's origin. */
interface Pixels extends Box {
  readonly image: CanvasImageSource;
}

/** A drawing that is painted once for each scale and then copied. */
export interface Sprite {
  pixelsAt(scale: number): Pixels;
}

type Paint = (canvas: CanvasRenderingContext2D, scale: number) => void;

const MAX_KEPT_SCALES = 4;

/** `paint` must always draw the same, in game units, within `bounds`: a box, or the side of a square around (0, 0). */
export function sprite(bounds: Box | number, paint: Paint): Sprite {
  const box = typeof bounds === 'number' ? { x: -bounds / 2, y: -bounds / 2, width: bounds, height: bounds } : bounds;
  // Keeps several scales, because two stages of different sizes may share a view.
  const byScale = new Map<number, Pixels>();
  return { pixelsAt: (scale) => kept(byScale, scale, () => render(box, paint, scale), MAX_KEPT_SCALES) };
}

/** Copies a sprite with its origin at a place, on whole pixels. `scale` is the frame's. */
export function drawSprite(canvas: CanvasRenderingContext2D, from: Sprite, x: number, y: number, scale: number): void {
  const pixels = from.pixelsAt(scale);
  const left = (Math.round(x * scale) + pixels.x) / scale;
  const top = (Math.round(y * scale) + pixels.y) / scale;
  canvas.drawImage(pixels.image, left, top, pixels.width / scale, pixels.height / scale);
}

/** The least box that holds what `paint` draws within a square around (0, 0). A tight sprite is cheaper to copy. */
export function paintedBox(side: number, paint: Paint): Box {
  const paper = new OffscreenCanvas(side, side);
  const canvas = paper.getContext('2d', { willReadFrequently: true }) as unknown as CanvasRenderingContext2D;
  canvas.translate(side / 2, side / 2);
  paint(canvas, 1);
  const { data } = canvas.getImageData(0, 0, side, side);
  let [left, top, right, bottom] = [side, side, 0, 0];
  for (let pixel = 0; pixel < side * side; pixel++) {
    if (data[pixel * 4 + 3] === 0) continue;
    left = Math.min(left, pixel % side);
    right = Math.max(right, (pixel % side) + 1);
    top = Math.min(top, Math.floor(pixel / side));
    bottom = Math.floor(pixel / side) + 1;
  }
  return { x: left - side / 2, y: top - side / 2, width: right - left, height: bottom - top };
}

function render(box: Box, paint: Paint, scale: number): Pixels {
  const x = Math.floor(box.x * scale);
  const y = Math.floor(box.y * scale);
  const width = Math.max(1, Math.ceil((box.x + box.width) * scale) - x);
  const height = Math.max(1, Math.ceil((box.y + box.height) * scale) - y);
  const paper = new OffscreenCanvas(width, height);
  const canvas = paper.getContext('2d') as unknown as CanvasRenderingContext2D;
  canvas.setTransform(scale, 0, 0, scale, -x, -y);
  paint(canvas, scale);
  // A browser copies a bitmap much faster than a canvas. Node's canvas has none.
  return { image: paper.transferToImageBitmap?.() ?? paper, x, y, width, height };
}

/** Gets a value from a cache, and makes it on first use. With more than `max` entries, the oldest is dropped. */
export function kept<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value, max = Infinity): Value {
  const known = map.get(key);
  if (known !== undefined) return known;
  if (map.size >= max) map.delete(map.keys().next().value!);
  const made = make();
  map.set(key, made);
  return made;
}
