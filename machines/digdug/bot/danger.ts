import type { MachineReader } from 'retick';
import { FIELD, FLAME } from '../data.ts';
import { ahead, inField, isTunnel } from '../grid.ts';
import { type Cell, type Charts, enemyKey, rockKey, type World } from '../world.ts';

export const DEADLY = 60;
const IMPASSABLE = 1000;
const NEAR_COSTS = [DEADLY, 40, 12];

/** What it costs to step into each cell: 1 where it is safe. */
export function mapDanger(world: World, machines: MachineReader<Charts>): (cell: Cell) => number {
  const costs = new Uint16Array(FIELD.columns * FIELD.rows).fill(1);
  const add = (cell: Cell, cost: number): void => {
    if (inField(cell)) costs[cell.y * FIELD.columns + cell.x]! += cost;
  };
  for (const rock of world.rocks) {
    add(rock, IMPASSABLE);
    const cost = machines.matches(rockKey(rock), 'resting') ? 8 : DEADLY;
    let below = ahead(rock, 'down');
    do {
      add(below, cost);
      below = ahead(below, 'down');
    } while (isTunnel(world.earth, below));
  }
  for (const enemy of world.enemies) {
    if (enemy.inflation > 1) continue;
    for (let down = -2; down <= 2; down++) {
      for (let across = -2; across <= 2; across++) {
        add({ x: enemy.x + across, y: enemy.y + down }, NEAR_COSTS[Math.abs(across) + Math.abs(down)] ?? 0);
      }
    }
    const state = machines.value(enemyKey(enemy));
    if (state !== 'warning' && state !== 'burning') continue;
    for (let cells = 1; cells <= FLAME.cells; cells++) add(ahead(enemy, enemy.facing, cells), DEADLY);
  }
  return ({ x, y }) => costs[y * FIELD.columns + x]!;
}
