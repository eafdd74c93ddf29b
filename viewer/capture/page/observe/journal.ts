// Drawing calls that have been put off. They are carried out in order, less each paint that is wiped before anything
// could see it, and the state that only such paints use. So whatever is read or shown afterwards is what drawing every
// frame would have left.

import type { Native } from '../patch.ts';
import { type Call, NeededState, type StateUse } from './state-2d.ts';

/** Entries that are dropped this soon cost the garbage collector little. */
const MIN_ENTRIES_TO_THIN = 4000;
/** Thinning looks again at what it kept before, so it waits for this many times as much. */
const GROWTH = 5;
const MAX_KEPT_ENTRIES = 40_000;
const MAX_COPIED_BYTES = 32 * 1024 * 1024;

/** What a call does. A call with no effect is always carried out. */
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
  /** What it has to do with a 2D context's state. */
  readonly state?: StateUse;
}

interface Entry extends Call {
  readonly native: Native;
  readonly self: object;
  readonly args: unknown[];
  readonly effect: Effect | undefined;
  readonly tick: number;
  readonly copiedBytes: number;
}

const Framebuffer = window.WebGLFramebuffer ?? class {};

export class Journal {
  /** The canvases, images and gradients that the entries paint on or use. */
  involved = new WeakSet<object>();
  private entries: Entry[] = [];
  private copiedBytes = 0;
  private entriesToThin = MIN_ENTRIES_TO_THIN;

  add(entry: Entry): void {
    this.entries.push(entry);
    this.copiedBytes += entry.copiedBytes;
    if (this.entries.length < this.entriesToThin && this.copiedBytes < MAX_COPIED_BYTES) return;
    this.entries = withoutUnseen(this.entries);
    this.copiedBytes = this.entries.reduce((sum, { copiedBytes }) => sum + copiedBytes, 0);
    this.entriesToThin = Math.max(MIN_ENTRIES_TO_THIN, this.entries.length * GROWTH);
    if (this.entries.length > MAX_KEPT_ENTRIES || this.copiedBytes > MAX_COPIED_BYTES / 2) this.carryOut();
  }

  carryOut(): void {
    const { entries } = this;
    if (entries.length === 0) return;
    this.entries = [];
    this.copiedBytes = 0;
    this.entriesToThin = MIN_ENTRIES_TO_THIN;
    this.involved = new WeakSet();
    for (const { native, self, args } of withoutUnseen(entries)) {
      try {
        native.apply(self, args);
      } catch {
        // The game's call returned long ago, so this must not surface in whichever call came last.
      }
    }
  }
}

/** Walks backward, and keeps for each surface the tick of the next wipe that nothing reads before. */
function withoutUnseen(entries: Entry[]): Entry[] {
  const canvases = new Map<object, number>();
  const buffers = new Map<object, number>();
  const states = new Map<object, NeededState>();
  for (let index = entries.length - 1; index >= 0; index--) {
    const entry = entries[index]!;
    if (!entry.effect) continue;
    const { surface, wipes, isKept, source, readsBuffers, state } = entry.effect;
    const wiped = !state && surface instanceof Framebuffer ? buffers : canvases;
    // Within one frame, WebGL may wipe the colours and go on using the depths.
    const isWiped = entry.tick < (wiped.get(state?.canvas ?? surface!) ?? 0);
    if (state) {
      let needed = states.get(state.canvas);
      if (!needed) {
        needed = new NeededState();
        states.set(state.canvas, needed);
      }
      needed.before(entry, state, surface !== undefined && !isWiped, isWiped);
    } else entry.isDropped = isWiped && !isKept;
    if (entry.isDropped) continue;
    if (wipes && !wiped.has(surface!)) wiped.set(surface!, entry.tick);
    if (source) canvases.delete(source);
    if (readsBuffers) buffers.clear();
  }
  return entries.filter(({ isDropped }) => !isDropped);
}
