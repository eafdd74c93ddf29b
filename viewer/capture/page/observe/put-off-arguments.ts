// A call can be put off only if it will not throw, and if its arguments will still be the same.

import { mix, mixText } from './mix.ts';

const NativePath2D = Path2D;
const lastCopies = new WeakMap<ImageData, ImageData>();
const kinds = new Map<unknown, { number: number; isSteady: boolean; isDrawable: boolean }>();
/** Objects that stay as they are, that are copied, or whose changes are watched for. */
const STEADY = /^(WebGL|Canvas|Path2D|ImageData|Array|(Float|Int|Uint)\d+\w*Array)/;
const DRAWABLE = /^(HTML(Image|Canvas)Element|OffscreenCanvas|ImageBitmap)$/;

function kindOf(name: string, value: unknown): number | undefined {
  if (typeof value === 'number') return 1;
  // These take one of a few words, and throw on any other.
  if (typeof value === 'string') return name === 'fill' || name === 'clip' ? mixText(0, value) : 2;
  if (typeof value === 'boolean') return 3;
  if (value === null || value === undefined) return value === null ? 4 : 5;
  const kind = (value as object).constructor;
  let known = kinds.get(kind);
  if (!known) {
    known = { number: kinds.size + 6, isSteady: STEADY.test(kind?.name), isDrawable: DRAWABLE.test(kind?.name) };
    kinds.set(kind, known);
  }
  return known.isSteady || (known.isDrawable && name === 'drawImage') ? known.number : undefined;
}

/** A number for the kinds of the arguments, or nothing where one of them may change before it is used. */
export function shapeOf(name: string, args: readonly unknown[]): number | undefined {
  let shape = 0;
  for (const value of args) {
    const kind = kindOf(name, value);
    if (kind === undefined) return undefined;
    shape = mix(shape, kind);
  }
  return shape;
}

/** True where the call throws for some values of the right kind, or is given all of a WebAssembly memory. */
export function mayThrow(name: string, args: readonly unknown[]): boolean {
  const numbers = args as number[];
  switch (name) {
    case 'arc':
      return numbers[2]! < 0;
    case 'ellipse':
      return numbers[2]! < 0 || numbers[3]! < 0;
    case 'arcTo':
      return numbers[4]! < 0;
    case 'roundRect':
      return !(numbers[4]! >= 0);
    case 'drawImage': {
      const image = args[0] as Partial<HTMLImageElement> | undefined;
      return !(image?.naturalWidth ?? (image?.width && image.height));
    }
    default:
      // Only a texture's upload has so many arguments.
      return args.length > 7 && args.slice(0, -1).some(ArrayBuffer.isView);
  }
}

export function copyOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return (value as unknown[]).slice();
  if (value instanceof ArrayBuffer) return new Uint8Array(value).slice();
  if (value instanceof NativePath2D) return new NativePath2D(value);
  return value instanceof ImageData ? copyOfPixels(value) : value;
}

/** Games keep a background as pixels, and put it back on each frame. Comparing is much quicker than copying. */
function copyOfPixels(pixels: ImageData): ImageData {
  const last = lastCopies.get(pixels);
  if (last && haveSamePixels(last.data, pixels.data)) return last;
  const copy = new ImageData(pixels.data.slice(), pixels.width, pixels.height);
  lastCopies.set(pixels, copy);
  return copy;
}

function haveSamePixels(copy: Uint8ClampedArray, { buffer, byteOffset, byteLength }: Uint8ClampedArray): boolean {
  if (byteOffset % 8 !== 0 || byteLength !== copy.byteLength) return false;
  // Two pixels at a time. An odd one at the end is compared apart.
  const pairs = byteLength >>> 3;
  const before = new BigInt64Array(copy.buffer, 0, pairs);
  const now = new BigInt64Array(buffer, byteOffset, pairs);
  for (let index = 0; index < pairs; index++) if (before[index] !== now[index]) return false;
  return new Uint8Array(buffer, byteOffset + pairs * 8, byteLength % 8).every(
    (byte, at) => byte === copy[pairs * 8 + at],
  );
}
