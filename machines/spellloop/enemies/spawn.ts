import { distance, type Point } from 'retick/kit';
import { type EnemyName, type Kind, type Rank, speciesOf } from '../data/enemies.ts';
import { MAX_ORDINARY_ENEMIES } from '../data/schedule.ts';
import { stepAt } from '../director/scaling.ts';
import { report } from '../signals.ts';
import { LONG_AGO } from '../time.ts';
import type { Context, Enemy, Source, World } from '../world.ts';
import { fullHpOf } from './figures.ts';

export function countOrdinary(enemies: readonly Enemy[]): number {
  let count = 0;
  for (const { rank } of enemies) if (rank !== 'elite' && rank !== 'boss') count++;
  return count;
}

export function hasRoom({ enemies }: World): boolean {
  return enemies.length < MAX_ORDINARY_ENEMIES || countOrdinary(enemies) < MAX_ORDINARY_ENEMIES;
}

/** False if the field is full. */
export function spawnOrdinary(world: World, context: Context, kind: EnemyName, at: Point, source: Source): boolean {
  if (!hasRoom(world)) return false;
  spawnEnemy(world, context, kind, 'common', at, source);
  return true;
}

/** Returns the new enemy's id. */
export function spawnEnemy(
  world: World,
  context: Context,
  kind: Kind,
  rank: Rank,
  at: Point,
  source: Source,
  step = stepAt(world.clockTicks),
): number {
  const id = world.nextId++;
  const { x, y } = at;
  const hp = fullHpOf({ kind, rank, step });
  world.enemies.push({
    id,
    kind,
    rank,
    step,
    x,
    y,
    hp,
    driftX: 0,
    driftY: 0,
    actedAt: LONG_AGO,
    aimX: 0,
    aimY: 0,
    hitAt: LONG_AGO,
    slowUntil: 0,
    burnUntil: 0,
    stunUntil: 0,
    strongUntil: 0,
  });
  // Rounded, so that the event gives a boss's distance as 400 and not as 399.99999999999994.
  const apart = Math.round(distance(world.player, at) * 1e6) / 1e6;
  report(world, context, 'enemy_spawned', {
    enemy: kind,
    tier: speciesOf(kind).tier,
    source,
    hp,
    distance: apart,
    id,
    x,
    y,
  });
  return id;
}
