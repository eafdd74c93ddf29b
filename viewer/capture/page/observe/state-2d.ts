// Tells which calls that only change a 2D context's state can be left out, because no paint that is kept depends on them.

/** The parts of the state, as bits. Each setting that is followed has a bit of its own, from `FIRST_SETTING` up. */
export const PATH = 1;
export const STACK = 2;
export const TRANSFORM = 4;
/** The clip, and the settings that are not followed. */
export const OTHER = 8;
export const FIRST_SETTING = 16;
export const EVERYTHING = -1;
/** What `save` keeps. */
export const SAVED = ~(PATH | STACK);

export interface StateUse {
  readonly canvas: object;
  readonly reads: number;
  readonly changes: number;
  /** Whether nothing is left of those parts' earlier values. A context ignores a value that it cannot use. */
  readonly replaces?: (args: readonly unknown[]) => boolean;
  readonly stacks?: 'save' | 'restore';
}

export interface Call {
  readonly args: readonly unknown[];
  isDropped: boolean;
}

/** Is given one context's calls, last first. */
export class NeededState {
  /** At first it is all needed, since the game goes on. */
  private needed = EVERYTHING;
  /** Whether a call that is kept changes what the next `restore` puts back. */
  private isChanged = false;
  private readonly restores: { call: Call; needed: number; isChanged: boolean }[] = [];

  /** `isSeen` is true for a paint that is kept. `isWiped` is true in a frame whose paints are not. */
  before(call: Call, use: StateUse, isSeen: boolean, isWiped: boolean): void {
    if (use.stacks === 'restore') {
      this.restores.push({ call, needed: this.needed, isChanged: this.isChanged });
      this.needed &= ~SAVED;
      this.isChanged = false;
      return;
    }
    const restore = use.stacks === 'save' && this.restores.pop();
    if (restore) {
      call.isDropped = restore.call.isDropped = !this.isChanged;
      this.needed |= restore.needed & SAVED;
      this.isChanged = restore.isChanged;
      return;
    }
    call.isDropped = !isSeen && (use.changes & this.needed) === 0;
    if (call.isDropped) return;
    if (use.changes & SAVED) this.isChanged = true;
    // Among paints that are seen, leaving out more changes a few of Chromium's pixels. It would also gain little.
    if (isWiped && use.replaces?.(call.args)) this.needed &= ~use.changes;
    this.needed |= use.reads;
  }
}
