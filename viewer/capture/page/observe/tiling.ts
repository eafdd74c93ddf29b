// Many games never clear their canvas, but cover it with tiles, or with two copies of a background that scrolls.

export type Box = readonly [left: number, top: number, right: number, bottom: number];

/** Follows boxes that fill a canvas strip by strip. `axis` is 0 for rows, and 1 for columns. */
class Sweep {
  private readonly axis: 0 | 1;
  /** How deep the finished strips reach. */
  private done = 0;
  /** How long the strip under way is, and how deep all its boxes reach. */
  private length = 0;
  private depth = Infinity;

  constructor(axis: 0 | 1) {
    this.axis = axis;
  }

  restart(): void {
    this.done = this.length = 0;
    this.depth = Infinity;
  }

  fits(box: Box): boolean {
    const { axis, length, done } = this;
    return box[axis] <= length && box[axis + 2]! > length && box[1 - axis]! <= done && box[3 - axis]! > done;
  }

  /** Returns whether the strips now reach the far side. */
  add(box: Box, wholeLength: number, wholeDepth: number): boolean {
    if (!this.fits(box)) return false;
    // A pixel that two boxes share is not hidden by either.
    this.length = Math.floor(box[this.axis + 2]!);
    this.depth = Math.min(this.depth, Math.floor(box[3 - this.axis]!));
    if (this.length < wholeLength) return false;
    const { depth } = this;
    this.restart();
    if (depth < wholeDepth) this.done = depth;
    return depth >= wholeDepth;
  }
}

export class Tiling {
  private readonly rows = new Sweep(0);
  private readonly columns = new Sweep(1);

  restart(): void {
    this.rows.restart();
    this.columns.restart();
  }

  /** Whether this box goes on from those before it, or starts from the corner. */
  fits(box: Box): boolean {
    return (box[0] <= 0 && box[1] <= 0) || this.rows.fits(box) || this.columns.fits(box);
  }

  /** Returns whether the canvas is now covered. */
  add(box: Box, size: { width: number; height: number }): boolean {
    const { width, height } = size;
    return isWhole(box, size) || this.rows.add(box, width, height) || this.columns.add(box, height, width);
  }
}

export function isWhole(box: Box, size: { width: number; height: number }): boolean {
  return box[0] <= 0 && box[1] <= 0 && box[2] >= size.width && box[3] >= size.height;
}
