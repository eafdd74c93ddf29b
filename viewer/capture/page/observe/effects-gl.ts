// Follows just enough of a WebGL context's state to tell which calls paint, and on what.

import type { Effect } from './journal.ts';

const COLOR_BIT = 0x4000;
const ALL_BITS = 0x4500;
const SCISSOR_TEST = 0x0c11;
const READ_FRAMEBUFFER = 0x8ca8;
const PAINTS = /^(clear$|clearBuffer|(multiD|d)raw(Arrays|Elements|Range)|blit)/;
const READS = /^(copyTex|blit|generateMipmap|framebuffer)/;

/** The settings that a clear obeys, as a new context has them. */
const FRESH: Record<string, unknown[]> = {
  clearColor: [0, 0, 0, 0],
  clearDepth: [1],
  clearStencil: [0],
  colorMask: [true, true, true, true],
  depthMask: [true],
  stencilMask: [0xffffffff],
};

export type GlCall = [name: string, args: unknown[], effect?: Effect];

export class EffectsGl {
  private readonly canvas: object;
  private readonly isPreserved: boolean;
  private readonly settings = { ...FRESH };
  private framebuffer: object | undefined;
  private isScissored = false;
  /** Transform feedback and queries make a draw count for more than its pixels. */
  private hasOtherResults = false;
  private paintedTick = -1;

  constructor(canvas: object, isPreserved: boolean) {
    this.canvas = canvas;
    this.isPreserved = isPreserved;
  }

  of(name: string, args: unknown[]): Effect | undefined {
    if (name in FRESH) this.settings[name] = args;
    else if (name === 'bindFramebuffer') {
      if (args[0] !== READ_FRAMEBUFFER) this.framebuffer = (args[1] as object | null) ?? undefined;
    } else if (name === 'enable' || name === 'disable') {
      if (args[0] === SCISSOR_TEST) this.isScissored = name === 'enable';
    } else if (name === 'deleteFramebuffer') {
      if (args[0] === this.framebuffer) this.framebuffer = undefined;
    } else if (name.startsWith('begin')) this.hasOtherResults = true;
    else if (READS.test(name)) return { source: this.canvas, readsBuffers: true };
    else if (PAINTS.test(name)) {
      const surface = this.framebuffer ?? this.canvas;
      if (name !== 'clear') return { surface, readsBuffers: true, isKept: this.hasOtherResults };
      const isWhole = !this.isScissored && this.settings.colorMask!.every(Boolean);
      return { surface, wipes: isWhole && ((args[0] as number) & COLOR_BIT) !== 0 };
    }
    return undefined;
  }

  /**
   * A browser clears the canvas once it has shown a frame, unless asked to preserve it. A replay shows only some
   * frames, and preserves them for thumbnails. So these calls clear it before each frame's first paint.
   */
  clearingBefore(name: string, tick: number): GlCall[] | undefined {
    if (this.isPreserved || this.framebuffer || tick === this.paintedTick || !PAINTS.test(name)) return undefined;
    this.paintedTick = tick;
    return [
      ...Object.entries(FRESH),
      ['disable', [SCISSOR_TEST]],
      ['clear', [ALL_BITS], { surface: this.canvas, wipes: true }],
      [this.isScissored ? 'enable' : 'disable', [SCISSOR_TEST]],
      ...Object.entries(this.settings),
    ];
  }
}
