import { FIELD } from '../data.ts';
import { ahead, DIRECTIONS, inField } from '../grid.ts';
import type { Cell, Direction } from '../world.ts';

const TURN_COST = 3;
const MAX_COST = 600;
const WAYS = DIRECTIONS.length;

/** A cell and a facing, as one number. */
export function stopOf(cell: Cell, facing: Direction): number {
  return inField(cell) ? (cell.y * FIELD.columns + cell.x) * WAYS + DIRECTIONS.indexOf(facing) : -1;
}

/** The first step of the cheapest way to a goal. Turns cost extra, which keeps the key presses few. */
export function firstStep(
  from: Cell & { facing: Direction },
  isGoal: (stop: number, stepCost: number) => boolean,
  costOf: (cell: Cell) => number,
): Direction | undefined {
  const costs = new Uint16Array(FIELD.columns * FIELD.rows * WAYS).fill(MAX_COST);
  const firsts = new Uint8Array(costs.length);
  const stopsByCost: number[][] = [[stopOf(from, from.facing)]];
  for (let cost = 0; cost < stopsByCost.length; cost++) {
    for (const stop of stopsByCost[cost] ?? []) {
      if (costs[stop]! < cost) continue;
      const index = Math.floor(stop / WAYS);
      const cell = { x: index % FIELD.columns, y: Math.floor(index / FIELD.columns) };
      if (cost > 0 && isGoal(stop, costOf(cell))) return DIRECTIONS[firsts[stop]!];
      for (let way = 0; way < WAYS; way++) {
        const next = ahead(cell, DIRECTIONS[way]!);
        if (!inField(next)) continue;
        const nextStop = (next.y * FIELD.columns + next.x) * WAYS + way;
        const total = cost + costOf(next) + (way === stop % WAYS ? 0 : TURN_COST);
        if (total >= costs[nextStop]!) continue;
        costs[nextStop] = total;
        firsts[nextStop] = cost === 0 ? way : firsts[stop]!;
        stopsByCost[total] ??= [];
        stopsByCost[total].push(nextStop);
      }
    }
  }
  return undefined;
}
