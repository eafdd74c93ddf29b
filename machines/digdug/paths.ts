import { FIELD } from './data.ts';
import type { Cell, World } from './world.ts';

/** The steps to the player along tunnels, or Infinity where no tunnel leads there. */
export type StepsToPlayer = (cell: Cell) => number;

const BLOCKED = -1;

/** The search runs only when first needed, because on most ticks no enemy has a step to choose. */
export function findPaths(world: World): StepsToPlayer {
  let visits: Int16Array | undefined;
  return ({ x, y }) => {
    visits ??= flood(world);
    const visit = visits[y * FIELD.columns + x]!;
    return visit > 0 ? visit - 1 : Infinity;
  };
}

function flood({ earth, rocks, player }: World): Int16Array {
  const { columns, rows, top } = FIELD;
  const lines = [...earth];
  const visits = new Int16Array(columns * rows);
  for (const { x, y } of rocks) visits[y * columns + x] = BLOCKED;
  const queue = [player.y * columns + player.x];
  visits[queue[0]!] = 1;
  const enter = (x: number, y: number, visit: number): void => {
    const index = y * columns + x;
    if (lines[y - top]?.[x] !== ' ' || visits[index] !== 0) return;
    visits[index] = visit;
    queue.push(index);
  };
  for (const index of queue) {
    const x = index % columns;
    const y = (index - x) / columns;
    const visit = visits[index]! + 1;
    enter(x, y - 1, visit);
    enter(x, y + 1, visit);
    enter(x - 1, y, visit);
    enter(x + 1, y, visit);
  }
  return visits;
}
