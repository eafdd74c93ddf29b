// Drawing calls that have been put off. They are carried out in order, less each paint that is wiped before anything
// could see it. So whatever is read or shown afterwards is what drawing every frame would have left.

import type { Native } from '../patch.ts';

const MAX_ENTRIES = 100_000;
const MAX_COPIED_BYTES = 32 * 1024 * 1024;

/** What a call does to pixels. A call with no effect only sets state, and is always carried out. */
export interface Effect {
  /** The canvas or framebuffer that it paints on. */
  readonly surface?: object;
  /** True where nothing that was on the surface is left. */
  readonly wipes?: boolean;
  /** True where it also sets state, so that it cannot be left out. */
  readonly isKept?: boolean;
  /** A canvas that it reads. */
  readonly source?: object;
  /** True where it may read any framebuffer, as a WebGL draw may through a texture. */
  readonly readsBuffers?: boolean;
}

interface Entry {
  native?: Native;
  readonly self: object;
  readonly args: unknown[];
  readonly effect: Effect | undefined;
  readonly tick: number;
}

const isFramebuffer = (surface: object) => 'WebGLFramebuffer' in window && surface instanceof WebGLFramebuffer;

export class Journal {
  /** The canvases, images and gradients that the entries paint on or use. */
  readonly involved = new Set<unknown>();
  private entries: Entry[] = [];
  private copiedBytes = 0;

  add(entry: Entry, copiedBytes = 0): void {
    this.entries.push(entry);
    this.copiedBytes += copiedBytes;
    if (this.entries.length >= MAX_ENTRIES || this.copiedBytes >= MAX_COPIED_BYTES) this.carryOut();
  }

  carryOut(): void {
    const { entries } = this;
    if (entries.length === 0) return;
    this.entries = [];
    this.copiedBytes = 0;
    this.involved.clear();
    dropUnseen(entries);
    for (const { native, self, args } of entries) {
      try {
        native?.apply(self, args);
      } catch {
        // The game's call returned long ago, so this must not surface in whichever call came last.
      }
    }
  }
}

/** Walks backward, and keeps for each surface the tick of the next wipe that nothing reads before. */
function dropUnseen(entries: Entry[]): void {
  const canvases = new Map<object, number>();
  const buffers = new Map<object, number>();
  for (let index = entries.length - 1; index >= 0; index--) {
    const entry = entries[index]!;
    if (!entry.effect) continue;
    const { surface, wipes, isKept, source, readsBuffers } = entry.effect;
    if (surface) {
      const wiped = isFramebuffer(surface) ? buffers : canvases;
      // Within one frame, WebGL may wipe the colours and go on using the depths.
      if (entry.tick < (wiped.get(surface) ?? 0) && !isKept) {
        entry.native = undefined;
        continue;
      }
      if (wipes && !wiped.has(surface)) wiped.set(surface, entry.tick);
    }
    if (source) canvases.delete(source);
    if (readsBuffers) buffers.clear();
  }
}
