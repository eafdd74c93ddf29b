import { POINTS, SCENE } from './data.ts';
import { cellOf, placeOf, sameCell } from './grid.ts';
import { type Cell, type Context, type Effect, type Enemy, enemyKey, type World } from './world.ts';

export function award(world: World, { tick }: Context, kind: Effect['kind'], { x, y }: Cell, points: number): void {
  world.score += points;
  world.statistics.points += points;
  world.effects.push({ id: world.nextId++, kind, x, y, tick, points });
}

export function fadeEffects(world: World, { tick }: Context): void {
  while (world.effects[0] && tick - world.effects[0].tick >= SCENE.effectTicks) world.effects.shift();
}

export function defeat(world: World, context: Context, enemy: Enemy, way: 'popped' | 'crushed'): void {
  const { id, kind } = enemy;
  const points = way === 'popped' ? POINTS[kind] : POINTS.crush;
  award(world, context, way === 'popped' ? 'burst' : 'crush', placeOf(enemy), points);
  context.emit({ type: `enemy_${way}`, id, kind, points, ...cellOf(enemy) });
  context.machines.stop(enemyKey(enemy));
  world.statistics[way] += 1;
  world.enemies = world.enemies.filter((other) => other.id !== id);
  if (world.hose?.target === id) world.hose = null;
}

export function collectPickups(world: World, context: Context): void {
  const cell = cellOf(world.player);
  const pickup = world.pickups.find((other) => sameCell(other, cell));
  if (!pickup) return;
  const { id, kind } = pickup;
  award(world, context, 'pickup', pickup, POINTS[kind]);
  context.emit({ type: 'pickup_collected', kind, points: POINTS[kind], ...cell });
  world.statistics.pickups += 1;
  world.pickups = world.pickups.filter((other) => other.id !== id);
}
