import type { Point } from 'retick/kit';
import { Grid } from 'retick/kit';
import type { Enemy, World } from '../world.ts';
import { canBeStruck } from './figures.ts';

const CELL_SIZE = 40;
/**
 * Finding overlaps is the slowest part of a tick. So it runs only this often, and each push is spread over the ticks
 * between.
 */
const PART_EVERY_TICKS = 8;
const PARTING_STRENGTH = 0.7;

/**
 * The enemies' places, by their index in `world.enemies`. `moveEnemies` refills it on every tick, and it holds
 * until the dead are cleared. Commands and machine timers run before that, so they must not read it.
 */
export const crowd = new Grid(CELL_SIZE);

export function partCrowd(world: World): void {
  if (world.playTicks % PART_EVERY_TICKS !== 0) return;
  crowd.separate(PARTING_STRENGTH);
  const { enemies } = world;
  const { count, pushX, pushY } = crowd;
  for (let index = 0; index < count; index++) {
    const enemy = enemies[index]!;
    enemy.driftX = pushX[index]! / PART_EVERY_TICKS;
    enemy.driftY = pushY[index]! / PART_EVERY_TICKS;
  }
}

/** The nearest enemy that can be hit and whose index is not in `taken`. Its index is then added to `taken`. */
export function takeNearest(world: World, from: Point, range: number, taken: number[] = []): Enemy | undefined {
  const { enemies, playTicks: now } = world;
  const index = crowd.nearest(from.x, from.y, range, (at) => !taken.includes(at) && canBeStruck(enemies[at]!, now));
  if (index < 0) return undefined;
  taken.push(index);
  return enemies[index];
}

/** Up to `count` different enemies, the nearest first. */
export function nearestEnemies(world: World, from: Point, range: number, count: number): Enemy[] {
  const taken: number[] = [];
  const found: Enemy[] = [];
  while (found.length < count) {
    const enemy = takeNearest(world, from, range, taken);
    if (!enemy) break;
    found.push(enemy);
  }
  return found;
}

export function enemiesIn({ enemies }: World, { x, y }: Point, radius: number): Enemy[] {
  return crowd.touching(x, y, radius).map((index) => enemies[index]!);
}
