import { FIELD, POINTS, SCENE } from './data.ts';
import { cellOf, placeOf, sameCell } from './grid.ts';
import { type Cell, type Context, type Effect, type Enemy, enemyKey, type Rock, type World } from './world.ts';

export function award(
  world: World,
  { tick }: Context,
  kind: Effect['kind'],
  { x, y }: Cell,
  points: number,
  chain = 0,
): void {
  world.score += points;
  world.statistics.points += points;
  world.effects.push({ id: world.nextId++, kind, x, y, tick, points, chain });
}

export function fadeEffects(world: World, { tick }: Context): void {
  while (world.effects[0] && tick - world.effects[0].tick >= SCENE.effectTicks) world.effects.shift();
}

/** What points are multiplied by in a row: in the endless mode the number of its layer, from 1 to 4. */
export function depthFactor({ mode }: World, row: number): number {
  return mode === 'endless' ? 1 + Math.floor((row - FIELD.top) / FIELD.layerRows) : 1;
}

export function pop(world: World, context: Context, enemy: Enemy): void {
  const { id, kind } = enemy;
  const cell = cellOf(enemy);
  const points = POINTS[kind] * depthFactor(world, cell.y);
  award(world, context, 'burst', placeOf(enemy), points);
  context.emit({ type: 'enemy_popped', id, kind, points, ...cell });
  remove(world, context, enemy, 'popped');
}

/** In the endless mode a rock's second enemy is worth twice its first, its third three times, and so on. */
export function crush(world: World, context: Context, enemy: Enemy, rock: Rock): void {
  const { id, kind } = enemy;
  const cell = cellOf(enemy);
  rock.chain += 1;
  const { chain } = rock;
  const points = POINTS.crush * depthFactor(world, cell.y) * (world.mode === 'endless' ? chain : 1);
  world.longestChain = Math.max(world.longestChain, chain);
  award(world, context, 'crush', placeOf(enemy), points, chain);
  context.emit({ type: 'enemy_crushed', id, kind, points, chain, ...cell });
  remove(world, context, enemy, 'crushed');
}

function remove(world: World, context: Context, enemy: Enemy, way: 'popped' | 'crushed'): void {
  const { id } = enemy;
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
  const points = POINTS[kind] * depthFactor(world, cell.y);
  award(world, context, 'pickup', pickup, points);
  context.emit({ type: 'pickup_collected', kind, points, ...cell });
  world.statistics.pickups += 1;
  world.pickups = world.pickups.filter((other) => other.id !== id);
}
