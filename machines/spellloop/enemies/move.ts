import { math } from 'retick';
import { TRAITS } from '../data/abilities.ts';
import { RING } from '../data/schedule.ts';
import { onRing } from '../director/patterns.ts';
import type { Context, Enemy, World } from '../world.ts';
import { type Build, buildAt } from './builds.ts';
import { crowd } from './crowd.ts';
import { isPhasedOut } from './figures.ts';
import { STRAIGHT, strideOf } from './gaits.ts';

const LEASH_EVERY_TICKS = 30;
/** How far to either side of the player's course a straggler comes back, in radians. */
const AHEAD_SPREAD = 1;
/** An enemy that is pushed back by this many units a tick stops walking. */
const STOPPING_DRIFT = 0.1;

/**
 * Moves every enemy, and fills the crowd's grid in the same pass. This takes a quarter of a crowded tick, so the
 * walking code is written inline: passing its numbers to a function would allocate each of them.
 */
export function moveEnemies(world: World): void {
  const { enemies, playTicks: now } = world;
  const { x: toX, y: toY } = world.player;
  crowd.clear();
  for (let index = 0, count = enemies.length; index < count; index++) {
    const enemy = enemies[index]!;
    const build = buildAt(index, enemy);
    let { x, y } = enemy;
    const dx = toX - x;
    const dy = toY - y;
    const apart = Math.sqrt(dx * dx + dy * dy);
    const sinceActed = now - enemy.actedAt;
    const isFree = !build.isBoss && enemy.stunUntil <= now && sinceActed >= build.windUpTicks;
    if (isFree && sinceActed < build.busyTicks) {
      x += enemy.aimX;
      y += enemy.aimY;
    } else if (isFree && apart > 0) {
      const { driftX, driftY } = enemy;
      x += driftX;
      y += driftY;
      // Those held up by a neighbour ease off, or a crowd would squeeze itself into a heap.
      const pushedBack = -(driftX * dx + driftY * dy);
      const ease = pushedBack > 0 ? 1 - pushedBack / apart / STOPPING_DRIFT : 1;
      if (ease > 0) {
        const scale = (speedOf(enemy, build, now) / apart) * ease;
        const { forward, sideways } = build.walksStraight
          ? STRAIGHT
          : strideOf(build.gait, enemy.id, now, apart < TRAITS.keepsDistance);
        x += (dx * forward - dy * sideways) * scale;
        y += (dy * forward + dx * sideways) * scale;
      }
    }
    enemy.x = x;
    enemy.y = y;
    crowd.add(x, y, build.radius);
  }
}

function speedOf(enemy: Enemy, build: Build, now: number): number {
  let { speed } = build;
  if (enemy.slowUntil > now) speed *= TRAITS.slowedSpeed;
  if (enemy.strongUntil > now) speed *= TRAITS.strong.speed;
  if (build.phases && isPhasedOut(enemy, now)) speed *= TRAITS.phasing.speed;
  return speed * build.rankSpeed;
}

/** Enemies left far behind come back on the ring, ahead of the player, so that running is no way to win. */
export function recallStragglers(world: World, { random }: Context): void {
  if (world.playTicks % LEASH_EVERY_TICKS !== 0) return;
  const { player, enemies } = world;
  const { x, y, vx, vy } = player;
  for (let index = 0; index < crowd.count; index++) {
    if (math.hypot(crowd.x[index]! - x, crowd.y[index]! - y) <= RING.leash) continue;
    const ahead = vx === 0 && vy === 0 ? undefined : math.atan2(vy, vx) + random.range(-AHEAD_SPREAD, AHEAD_SPREAD);
    const place = onRing(player, random, ahead);
    enemies[index]!.x = place.x;
    enemies[index]!.y = place.y;
  }
}
