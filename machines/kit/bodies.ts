// Cell coordinates wrap around, so the world has no edge. Distant bodies may share a cell; the distance test filters
// them out.
export const SIDE_BITS = 6;
export const MASK: number = (1 << SIDE_BITS) - 1;
/** Bodies wider than a cell form one list of their own, which every search reads. */
export const LARGE: number = 1 << (2 * SIDE_BITS);
export const NONE = -1;

/** A grid's storage. Every array except `heads` is indexed by body. */
export interface Bodies {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly radius: Float64Array;
  readonly pushX: Float64Array;
  readonly pushY: Float64Array;
  readonly cells: Int32Array;
  /** The body that was put into the same cell just before. */
  readonly next: Int32Array;
  /** The last body put into each cell. */
  readonly heads: Int32Array;
}

export function createBodies(capacity: number): Bodies {
  return {
    x: new Float64Array(capacity),
    y: new Float64Array(capacity),
    radius: new Float64Array(capacity),
    pushX: new Float64Array(capacity),
    pushY: new Float64Array(capacity),
    cells: new Int32Array(capacity),
    next: new Int32Array(capacity),
    heads: new Int32Array(LARGE + 1).fill(NONE),
  };
}

export function cellAt(column: number, row: number): number {
  return ((row & MASK) << SIDE_BITS) | (column & MASK);
}
