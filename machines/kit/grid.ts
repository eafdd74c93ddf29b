// The cells wrap round, so the world has no edge. Far bodies may share a cell; the distance test tells them apart.
const SIDE_BITS = 6;
const SIDE = 1 << SIDE_BITS;
const MASK = SIDE - 1;
const NONE = -1;
const FIRST_CAPACITY = 256;

function cellAt(column: number, row: number): number {
  return ((row & MASK) << SIDE_BITS) | (column & MASK);
}

/**
 * Finds circles near a place, and pushes overlapping ones apart. It is scratch, not state: keep one at module
 * level, and `clear` and refill it in each tick before asking it anything. Bodies are known by the order in which
 * they were added, which is their index in your list.
 *
 * @example
 * const grid = new Grid(32);
 * grid.clear();
 * for (const enemy of world.enemies) grid.add(enemy.x, enemy.y, 12);
 * for (const index of grid.touching(shot.x, shot.y, 4)) world.enemies[index].hp -= 1;
 */
export class Grid {
  /** How many bodies it holds. */
  count = 0;
  /** Each body's place and size, by index. Reading these is much cheaper than reading a draft. */
  x: Float64Array = new Float64Array(FIRST_CAPACITY);
  y: Float64Array = new Float64Array(FIRST_CAPACITY);
  radius: Float64Array = new Float64Array(FIRST_CAPACITY);
  /** How far `separate` wants each body moved. */
  pushX: Float64Array = new Float64Array(FIRST_CAPACITY);
  pushY: Float64Array = new Float64Array(FIRST_CAPACITY);

  private readonly cellSize: number;
  private readonly cellsPerUnit: number;
  /** The last body added to each cell, and for each body the one added to its cell before it. */
  private readonly heads = new Int32Array(SIDE * SIDE).fill(NONE);
  private next: Int32Array = new Int32Array(FIRST_CAPACITY);
  /** Bodies wider than a cell form one list of their own, which every search reads. */
  private largeHead = NONE;

  /** A cell should be about as wide as the widest common body. A few wider ones are fine. */
  constructor(cellSize: number) {
    if (!(cellSize > 0)) throw new RangeError(`A grid needs a cell size above zero; got ${cellSize}.`);
    this.cellSize = cellSize;
    this.cellsPerUnit = 1 / cellSize;
  }

  /** Forgets every body. */
  clear(): void {
    this.heads.fill(NONE);
    this.largeHead = NONE;
    this.count = 0;
  }

  /** Adds a circle, and returns its index. */
  add(x: number, y: number, radius: number): number {
    if (this.count === this.next.length) this.grow();
    const index = this.count++;
    this.x[index] = x;
    this.y[index] = y;
    this.radius[index] = radius;
    if (radius * 2 > this.cellSize) {
      this.next[index] = this.largeHead;
      this.largeHead = index;
    } else {
      const cell = cellAt(this.lineOf(x), this.lineOf(y));
      this.next[index] = this.heads[cell]!;
      this.heads[cell] = index;
    }
    return index;
  }

  /** The indexes of the bodies that overlap a circle, in rising order. */
  touching(x: number, y: number, radius: number): readonly number[] {
    const reach = radius + this.cellSize / 2;
    const left = this.lineOf(x - reach);
    const top = this.lineOf(y - reach);
    const right = Math.min(this.lineOf(x + reach), left + MASK);
    const bottom = Math.min(this.lineOf(y + reach), top + MASK);
    let found = this.collect(this.largeHead, x, y, radius, undefined);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const head = this.heads[cellAt(column, row)]!;
        if (head !== NONE) found = this.collect(head, x, y, radius, found);
      }
    }
    return found ?? [];
  }

  /** The index of the body whose centre is nearest and within range, among those that `accept` allows; else -1. */
  nearest(x: number, y: number, range: number, accept?: (index: number) => boolean): number {
    const { x: xs, y: ys, count } = this;
    let best = NONE;
    let bestSquared = range * range;
    for (let index = 0; index < count; index++) {
      const dx = xs[index]! - x;
      const dy = ys[index]! - y;
      const squared = dx * dx + dy * dy;
      if (squared < bestSquared && (!accept || accept(index))) {
        best = index;
        bestSquared = squared;
      }
    }
    return best;
  }

  /**
   * Works out `pushX` and `pushY`, for you to add to your bodies. Each overlapping pair is parted by `strength`
   * (0 to 1) of its overlap, and the smaller body gives way more.
   */
  separate(strength: number): void {
    const { x, y, radius, heads, next, count, cellSize } = this;
    this.pushX.fill(0, 0, count);
    this.pushY.fill(0, 0, count);
    for (let index = 0; index < count; index++) {
      // Its own list from here on, and half of the cells around it: the other half come to it.
      this.partFromList(index, next[index]!, strength);
      if (radius[index]! * 2 > cellSize) continue;
      const column = this.lineOf(x[index]!);
      const row = this.lineOf(y[index]!);
      this.partFromList(index, heads[cellAt(column + 1, row)]!, strength);
      for (let side = -1; side <= 1; side++) this.partFromList(index, heads[cellAt(column + side, row + 1)]!, strength);
      this.partFromList(index, this.largeHead, strength);
    }
  }

  private partFromList(index: number, head: number, strength: number): void {
    const { x, y, radius, next, pushX, pushY } = this;
    const ownX = x[index]!;
    const ownY = y[index]!;
    const ownRadius = radius[index]!;
    for (let other = head; other !== NONE; other = next[other]!) {
      let dx = x[other]! - ownX;
      const dy = y[other]! - ownY;
      const reach = ownRadius + radius[other]!;
      const squared = dx * dx + dy * dy;
      if (squared >= reach * reach) continue;
      // Two bodies on one spot have no line between them, so they part sideways.
      if (squared === 0) dx = reach / 100;
      const apart = squared === 0 ? dx : Math.sqrt(squared);
      const share = (strength * (reach - apart)) / (apart * reach);
      const own = share * radius[other]!;
      const others = share * ownRadius;
      pushX[index]! -= dx * own;
      pushY[index]! -= dy * own;
      pushX[other]! += dx * others;
      pushY[other]! += dy * others;
    }
  }

  private collect(head: number, x: number, y: number, radius: number, into?: number[]): number[] | undefined {
    let found = into;
    for (let index = head; index !== NONE; index = this.next[index]!) {
      const dx = this.x[index]! - x;
      const dy = this.y[index]! - y;
      const reach = radius + this.radius[index]!;
      if (dx * dx + dy * dy >= reach * reach) continue;
      found ??= [];
      let place = found.length;
      for (; place > 0 && found[place - 1]! > index; place--) found[place] = found[place - 1]!;
      found[place] = index;
    }
    return found;
  }

  private lineOf(coordinate: number): number {
    return Math.floor(coordinate * this.cellsPerUnit) | 0;
  }

  private grow(): void {
    const capacity = this.count * 2;
    for (const name of ['x', 'y', 'radius', 'pushX', 'pushY'] as const) {
      const larger = new Float64Array(capacity);
      larger.set(this[name]);
      this[name] = larger;
    }
    const next = new Int32Array(capacity);
    next.set(this.next);
    this.next = next;
  }
}
