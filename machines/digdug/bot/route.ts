import { FIELD } from '../data.ts';
import { ahead, DIRECTIONS, inField } from '../grid.ts';
import type { Cell, Direction } from '../world.ts';

interface Stop extends Cell {
  readonly facing: Direction;
  readonly first: Direction | undefined;
}

const TURN_COST = 3;
const MOST_COST = 600;

/** The first step of the cheapest way to a goal. Turns cost extra, which keeps the key presses few. */
export function firstStep(
  from: Cell & { facing: Direction },
  isGoal: (cell: Cell, facing: Direction) => boolean,
  costOf: (cell: Cell) => number,
): Direction | undefined {
  const seen = new Uint8Array(FIELD.columns * FIELD.rows * DIRECTIONS.length);
  const stopsByCost: Stop[][] = [[{ x: from.x, y: from.y, facing: from.facing, first: undefined }]];
  for (let cost = 0; cost < Math.min(stopsByCost.length, MOST_COST); cost++) {
    for (const stop of stopsByCost[cost] ?? []) {
      const index = (stop.y * FIELD.columns + stop.x) * DIRECTIONS.length + DIRECTIONS.indexOf(stop.facing);
      if (seen[index]) continue;
      seen[index] = 1;
      if (stop.first && isGoal(stop, stop.facing)) return stop.first;
      for (const facing of DIRECTIONS) {
        const cell = ahead(stop, facing);
        if (!inField(cell)) continue;
        const total = cost + costOf(cell) + (facing === stop.facing ? 0 : TURN_COST);
        if (total >= MOST_COST) continue;
        stopsByCost[total] ??= [];
        stopsByCost[total].push({ x: cell.x, y: cell.y, facing, first: stop.first ?? facing });
      }
    }
  }
  return undefined;
}
