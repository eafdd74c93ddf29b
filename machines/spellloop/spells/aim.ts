import type { Point } from 'retick/kit';
import { crowd } from '../enemies/crowd.ts';
import { canBeStruck } from '../enemies/figures.ts';
import type { Enemy, World } from '../world.ts';

/** The nearest enemy that can be struck, leaving out those at the indexes in `taken`, to which it is added. */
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
