import { type Bodies, cellAt, createBodies, LARGE, MASK, NONE } from './bodies.ts';
import { createParting, type Parting } from './parting.ts';

const FIRST_CAPACITY = 256;
/** Sorting the bodies into cells costs about as much as this many searches that read them all. */
const SEARCHES_BEFORE_SORTING = 3;
/** Looking into a cell costs about as much as reading this many bodies. */
const BODIES_A_CELL = 8;

/**
 * Finds circles near a point, and pushes overlapping ones apart. Keep the grid at module level, not in the world. In
 * each tick, `clear` and refill it before you search it. A body's index is the order in which you added it, so it
 * matches its index in your list.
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

  private readonly cellSize: number;
  private readonly cellsPerUnit: number;
  private bodies: Bodies = createBodies(FIRST_CAPACITY);
  private part: Parting = createParting(this.bodies);
  /**
   * How many bodies have been sorted into cells. Sorting is put off, because many ticks search too little to need it.
   */
  private sorted = 0;
  private searches = 0;

  /** A cell should be about as wide as the widest common body. A few wider ones are fine. */
  constructor(cellSize: number) {
    if (!(cellSize > 0)) throw new RangeError(`A grid needs a cell size above zero; got ${cellSize}.`);
    this.cellSize = cellSize;
    this.cellsPerUnit = 1 / cellSize;
  }

  /** Each body's place and size, by index. Reading these is much cheaper than reading a draft. */
  get x(): Float64Array {
    return this.bodies.x;
  }

  get y(): Float64Array {
    return this.bodies.y;
  }

  get radius(): Float64Array {
    return this.bodies.radius;
  }

  /** How far `separate` wants each body moved. */
  get pushX(): Float64Array {
    return this.bodies.pushX;
  }

  get pushY(): Float64Array {
    return this.bodies.pushY;
  }

  /** Forgets every body. */
  clear(): void {
    const { heads, cells } = this.bodies;
    for (let index = 0; index < this.sorted; index++) heads[cells[index]!] = NONE;
    this.count = 0;
    this.sorted = 0;
    this.searches = 0;
  }

  /** Adds a circle, and returns its index. */
  add(x: number, y: number, radius: number): number {
    if (this.count === this.x.length) this.grow();
    const index = this.count++;
    this.x[index] = x;
    this.y[index] = y;
    this.radius[index] = radius;
    return index;
  }

  /** The indexes of the bodies that overlap a circle, in ascending order. */
  touching(x: number, y: number, radius: number): readonly number[] {
    const reach = radius + this.cellSize / 2;
    const across = 2 * reach * this.cellsPerUnit + 1;
    const isWide = across >= MASK || across * across * BODIES_A_CELL > this.count;
    if (isWide || (this.sorted === 0 && this.searches++ < SEARCHES_BEFORE_SORTING)) return this.readAll(x, y, radius);
    this.sortIntoCells();
    const found: number[] = [];
    const left = this.lineOf(x - reach);
    const right = this.lineOf(x + reach);
    this.collect(LARGE, x, y, radius, found);
    for (let row = this.lineOf(y - reach), bottom = this.lineOf(y + reach); row <= bottom; row++) {
      for (let column = left; column <= right; column++) this.collect(cellAt(column, row), x, y, radius, found);
    }
    return found;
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
   * Computes `pushX` and `pushY`, for you to add to your bodies' positions. Each overlapping pair is pushed apart by
   * `strength` (0 to 1) times its overlap. The smaller body moves more.
   */
  separate(strength: number): void {
    this.sortIntoCells();
    this.part(this.count, strength);
  }

  private sortIntoCells(): void {
    const { count, cellSize } = this;
    const { x, y, radius, heads, cells, next } = this.bodies;
    for (let index = this.sorted; index < count; index++) {
      const cell = radius[index]! * 2 > cellSize ? LARGE : cellAt(this.lineOf(x[index]!), this.lineOf(y[index]!));
      cells[index] = cell;
      next[index] = heads[cell]!;
      heads[cell] = index;
    }
    this.sorted = count;
  }

  private readAll(x: number, y: number, radius: number): number[] {
    const { x: xs, y: ys, radius: radii, count } = this;
    const found: number[] = [];
    for (let index = 0; index < count; index++) {
      const dx = xs[index]! - x;
      const dy = ys[index]! - y;
      const reach = radius + radii[index]!;
      if (dx * dx + dy * dy < reach * reach) found.push(index);
    }
    return found;
  }

  private collect(cell: number, x: number, y: number, radius: number, found: number[]): void {
    const { heads, next } = this.bodies;
    for (let index = heads[cell]!; index !== NONE; index = next[index]!) {
      const dx = this.x[index]! - x;
      const dy = this.y[index]! - y;
      const reach = radius + this.radius[index]!;
      if (dx * dx + dy * dy >= reach * reach) continue;
      let place = found.length;
      for (; place > 0 && found[place - 1]! > index; place--) found[place] = found[place - 1]!;
      found[place] = index;
    }
  }

  private lineOf(coordinate: number): number {
    return Math.floor(coordinate * this.cellsPerUnit) | 0;
  }

  private grow(): void {
    const larger = createBodies(this.count * 2);
    for (const name of Object.keys(larger) as (keyof Bodies)[]) larger[name].set(this.bodies[name]);
    this.bodies = larger;
    this.part = createParting(larger);
  }
}
