// What a game asks of the graphics card, and the pixels that it reads back.

import type { Door } from '../door.ts';
import { type Loose, onCall } from '../patch.ts';
import { fieldsOf } from './data.ts';
import { checksum } from './layout.ts';

const GL = 'WebGLRenderingContext WebGL2RenderingContext';
/** These only tell how long the card takes, and libraries do without them. */
const HIDDEN_EXTENSIONS = /parallel_shader_compile|timer_query/;
/** Enough for a test of a feature or a hit. */
const MAX_LOGGED_PIXEL_BYTES = 64;
const MAX_CHECKED_READS = 20;

export function patchGraphics(door: Door): void {
  let limits: Set<unknown> | undefined;
  onCall(GL, 'getParameter', (gl, real, [asked]) => {
    limits ??= new Set(
      Object.entries(globalThis.WebGL2RenderingContext ?? gl.constructor).map(
        ([name, value]) => /^MAX_|^ALIASED|_BITS$|^SAMPLES/.test(name) && value,
      ),
    );
    const value = real();
    // 34047 is the most anisotropy, which an extension names.
    if (typeof value !== 'string' && !limits.has(asked) && asked !== 34047) return value;
    const logged = door.read(`gl${asked}`, () => (ArrayBuffer.isView(value) ? [...(value as Loose)] : value));
    return Array.isArray(logged) ? Float32Array.from(logged) : logged;
  });
  onCall(GL, 'getSupportedExtensions', (_, real) =>
    door.read('extensions', () => real()?.filter((name: string) => !HIDDEN_EXTENSIONS.test(name)) ?? null),
  );
  onCall(GL, 'getExtension', (_, real, [name]) => {
    const extension = HIDDEN_EXTENSIONS.test(name) ? null : real();
    // Where the watcher's card lacks one, the picture may suffer, but the game takes the same path.
    return door.read(name, () => !!extension) ? (extension ?? {}) : null;
  });
  onCall(
    GL,
    'getShaderPrecisionFormat getError clientWaitSync getSyncParameter getQueryParameter',
    (_, real, args, name) => door.read(name + args.filter((each) => typeof each === 'number'), () => fieldsOf(real())),
  );

  let largeReads = 0;
  const check = (pixels: Uint8Array, name: string): void => {
    if (pixels.length <= MAX_LOGGED_PIXEL_BYTES) {
      pixels.set(door.read(`pixels${pixels.length}`, () => [...pixels]));
    } else if (++largeReads <= MAX_CHECKED_READS) {
      const sum = checksum(pixels);
      if (door.read('pixels', () => sum) !== sum) door.leak(`${name}, which gave other pixels on this machine`);
    }
  };
  onCall('CanvasRenderingContext2D OffscreenCanvasRenderingContext2D', 'getImageData', (_, real, __, name) => {
    const image = real();
    check(image.data, name);
    return image;
  });
  onCall(GL, 'readPixels', (_, real, [, , width, height, , , pixels, offset = 0], name) => {
    real();
    if (ArrayBuffer.isView(pixels)) check((pixels as Uint8Array).subarray(offset, offset + width * height * 4), name);
  });
}
