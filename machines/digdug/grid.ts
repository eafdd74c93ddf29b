import { deepFreeze } from 'retick';
import { FIELD } from './data.ts';
import type { Cell, Direction, Mover, World } from './world.ts';

export const DIRECTIONS: readonly Direction[] = deepFreeze(['up', 'down', 'left', 'right']);
export const STEPS: Readonly<Record<Direction, Cell>> = deepFreeze({
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
});
export const OPPOSITES: Readonly<Record<Direction, Direction>> = deepFreeze({
  up: 'down',
  down: 'up',
  left: 'right',
  right: 'left',
});

export function ahead({ x, y }: Cell, direction: Direction, cells = 1): Cell {
  const step = STEPS[direction];
  return { x: x + step.x * cells, y: y + step.y * cells };
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

/** The number of steps between two places, were nothing in the way. */
export function distance(a: Cell, b: Cell): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

export function inField({ x, y }: Cell): boolean {
  return x >= 0 && x < FIELD.columns && y >= FIELD.top && y <= FIELD.bottom;
}

export function isTunnel(earth: readonly string[], { x, y }: Cell): boolean {
  return earth[y - FIELD.top]?.[x] === ' ';
}

export function dig(earth: string[], { x, y }: Cell): void {
  const row = earth[y - FIELD.top]!;
  earth[y - FIELD.top] = `${row.slice(0, x)} ${row.slice(x + 1)}`;
}

export function hasRock(world: World, cell: Cell): boolean {
  return world.rocks.some((rock) => sameCell(rock, cell));
}

export function isOpen(world: World, cell: Cell): boolean {
  return isTunnel(world.earth, cell) && !hasRock(world, cell);
}

/** How many open cells lie in a row ahead, up to `max`. */
export function reach(world: World, from: Cell, direction: Direction, max: number): number {
  let cells = 0;
  while (cells < max && isOpen(world, ahead(from, direction, cells + 1))) cells += 1;
  return cells;
}

/** How far ahead `to` lies, or -1 if it is behind or off the line. */
export function cellsAhead(from: Cell, direction: Direction, to: Cell): number {
  const cells = distance(from, to);
  return sameCell(ahead(from, direction, cells), to) ? cells : -1;
}

export function standing({ x, y }: Cell, facing: Direction): Mover {
  return { x, y, facing, waitTicks: 0, stepTicks: 1 };
}

export function beginStep(mover: Mover, direction: Direction, ticks: number): void {
  mover.x += STEPS[direction].x;
  mover.y += STEPS[direction].y;
  mover.facing = direction;
  mover.waitTicks = ticks;
  mover.stepTicks = ticks;
}

/** Advances the current step by one tick. Returns true once the mover has arrived in its cell. */
export function finishStep(mover: Mover): boolean {
  if (mover.waitTicks > 0) mover.waitTicks -= 1;
  return mover.waitTicks === 0;
}

/** Where it is drawn, between two cells. Hits are judged by this, so that they match the picture. */
export function placeOf(mover: Mover): Cell {
  return ahead(mover, mover.facing, -mover.waitTicks / mover.stepTicks);
}

/** The cell that most of it is in. */
export function cellOf(mover: Mover): Cell {
  return ahead(mover, mover.facing, mover.waitTicks * 2 > mover.stepTicks ? -1 : 0);
}
