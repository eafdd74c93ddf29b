// Hashes the drawing calls that the game makes. Pixels differ between machines, but what is asked for does not.

import { type Native, prototypesOf, wrapMembers } from '../patch.ts';
import { mix, mixBytes, mixNumber, mixText } from './mix.ts';
import { withinGame } from './places.ts';

export const CONTEXTS_2D = ['CanvasRenderingContext2D', 'OffscreenCanvasRenderingContext2D'];
export const PARTS_2D = ['Path2D', 'CanvasGradient', 'CanvasPattern'];
export const CONTEXTS_GL = ['WebGLRenderingContext', 'WebGL2RenderingContext'];

/** Questions are left out, and so are the settings that only some browsers have. */
const COUNTED_2D = /^(?!get|is|measure|createImageData|imageSmoothingQuality|textRendering|fontKerning|lang)/;
/** The rest of WebGL's calls carry numbers that the driver chose, or depend on what it can do. */
const COUNTED_GL =
  /^(draw(Arrays|Elements|Range)|clear|uniform(\d|Matrix)|buffer(Sub)?Data|viewport|scissor|blend|useProgram|bindTexture|tex(Sub)?Image)/;
/** Renderers size their batches by these. Every WebGL 2 machine has at least this much, so each reports the same. */
const COMMON_GL_LIMITS: Record<number, number> = { 34930: 16, 35660: 16, 35661: 32, 34921: 16 };

/** Its one item is the hash. A variable would need new memory for most values of 32 bits. */
const hash = new Int32Array(1);
/** A sum, since libraries set uniforms in the order in which the driver lists them. */
let uniforms = 0;
/** Pixels that were read back differ between machines, and so does whatever the game makes of them. */
let hasReadPixels = false;
let objectCount = 0;
export const objectNumbers = new WeakMap<object, number>();
const images = new WeakMap<object, { source: string; hash: number }>();
export const uniformNames = new WeakMap<object, string>();

/** Told of each counted call, while a frame's detail is collected. */
export const drawingTap: { listener?: (name: string, args: readonly unknown[]) => void } = {};

export function drawingHash(): number {
  return mix(hash[0]!, uniforms);
}

/** Objects are numbered as they are first used. */
function numberOf(object: object): number {
  let number = objectNumbers.get(object);
  if (number === undefined) {
    number = ++objectCount;
    objectNumbers.set(object, number);
  }
  return number;
}

function imageHash(image: HTMLImageElement): number {
  const source = image.getAttribute('src') ?? '';
  let known = images.get(image);
  if (known?.source !== source) {
    const address = withinGame(source);
    known = { source, hash: address ? mixText(0, address) : numberOf(image) };
    images.set(image, known);
  }
  return known.hash;
}

function mixValue(into: number, value: unknown): number {
  if (typeof value === 'number') return mixNumber(into, value);
  if (typeof value === 'string') return mixText(into, value);
  if (typeof value !== 'object' || value === null) return mix(into, value ? 1 : 0);
  if (value instanceof HTMLImageElement) return mix(into, imageHash(value));
  if (ArrayBuffer.isView(value)) return mixBytes(into, value);
  if (value instanceof ArrayBuffer) return mixBytes(into, new Uint8Array(value));
  if (value instanceof ImageData) return hasReadPixels ? into : mixBytes(into, value.data);
  if (Array.isArray(value)) return value.reduce((mixed: number, item) => mixNumber(mixed, Number(item)), into);
  if ('a' in value && 'f' in value) return mixValue(into, matrixOf(value));
  const uniform = uniformNames.get(value);
  return uniform ? mixText(into, uniform) : mix(into, numberOf(value));
}

export function matrixOf({ a, b, c, d, e, f }: Partial<Record<string, unknown>>): unknown[] {
  return [a, b, c, d, e, f];
}

/**
 * WebGL 2 takes a part of an array as an offset and a length after it, and WebAssembly builds pass their whole memory
 * that way. This gives the same call with only that part.
 */
export function narrowed(name: string, args: unknown[]): unknown[] {
  const at = args.findIndex(ArrayBuffer.isView);
  const offsetAt = at + (name === 'bufferData' ? 2 : 1);
  if (at < 0 || args.length <= offsetAt) return args;
  const [offset, length = name.startsWith('clear') ? 4 : 0] = args.slice(offsetAt) as [number, number?];
  const part = (args[at] as Uint8Array).subarray?.(offset, length ? offset + length : undefined);
  return part ? args.slice(0, offsetAt).map((value, index) => (index === at ? part : value)) : args;
}

function counted2d(name: string, native: Native): Native {
  const nameHash = mixText(0, name);
  let last: object | undefined;
  let lastNumber = 0;
  return function (...args) {
    if (this !== last) [last, lastNumber] = [this, numberOf(this)];
    let mixed = mix(mix(hash[0]!, nameHash), lastNumber);
    for (let index = 0; index < args.length; index++) {
      const value = args[index];
      // Most are numbers, and `mixValue` is too long for V8 to put in line.
      mixed = typeof value === 'number' ? mixNumber(mixed, value) : mixValue(mixed, value) | 0;
    }
    hash[0] = mixed;
    drawingTap.listener?.(name, args);
    return native.apply(this, args);
  };
}

function countedGl(name: string, native: Native): Native {
  const nameHash = mixText(0, name);
  const isUniform = name.startsWith('uniform');
  const isTexture = name.startsWith('tex');
  const takesArray = /Data$|v$/.test(name);
  return function (...args) {
    let counted = takesArray ? narrowed(name, args) : args;
    // Where a texture's pixels end in the memory that holds them is not said.
    if (isTexture && (hasReadPixels || !ArrayBuffer.isView(args.at(-1)))) {
      const pixelsAt = args.findIndex(ArrayBuffer.isView);
      if (pixelsAt >= 0) counted = args.slice(0, pixelsAt);
    }
    const mixed = counted.reduce(mixValue, nameHash);
    if (isUniform) uniforms = (uniforms + mix(mixed, hash[0]!)) | 0;
    else hash[0] = mix(hash[0]!, mixed);
    drawingTap.listener?.(name, counted);
    return native.apply(this, args);
  };
}

function after(native: Native, change: (result: unknown, args: unknown[]) => unknown): Native {
  return function (...args) {
    return change(native.apply(this, args), args);
  };
}

function noteReadPixels(image: unknown): unknown {
  // Games often read a blank canvas just to get a buffer.
  hasReadPixels ||= new Int32Array((image as ImageData).data.buffer).some((pixel, _, pixels) => pixel !== pixels[0]);
  return image;
}

function wrapGl(name: string, native: Native): Native | undefined {
  if (COUNTED_GL.test(name)) return countedGl(name, native);
  if (name === 'getUniformLocation') {
    return after(native, (location, args) => {
      if (location) uniformNames.set(location, String(args[1]));
      return location;
    });
  }
  if (name === 'getParameter') {
    return after(native, (value, [asked]) => {
      const limit = COMMON_GL_LIMITS[asked as number];
      return limit ? Math.min(limit, value as number) : value;
    });
  }
  if (name !== 'getExtension') return undefined;
  return after(native, (extension, [asked]) => {
    if (extension && asked === 'ANGLE_instanced_arrays') wrapMembers(Object.getPrototypeOf(extension), wrapGl);
    return extension;
  });
}

function wrap2d(name: string, native: Native): Native | undefined {
  if (name === 'getImageData') return after(native, noteReadPixels);
  return COUNTED_2D.test(name) ? counted2d(name, native) : undefined;
}

export function watchDrawing(): void {
  for (const prototype of prototypesOf([...CONTEXTS_2D, ...PARTS_2D])) wrapMembers(prototype, wrap2d);
  for (const prototype of prototypesOf(CONTEXTS_GL)) wrapMembers(prototype, wrapGl);
  // A path may be given whole, as SVG text or as another path.
  const countPath = counted2d('new', () => undefined);
  window.Path2D = new Proxy(Path2D, {
    construct(target, args, newTarget) {
      const path = Reflect.construct(target, args, newTarget);
      countPath.apply(path, args);
      return path;
    },
  });
}
