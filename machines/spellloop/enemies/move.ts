import { math } from 'retick';
import { TRAITS } from '../data/abilities.ts';
import { RANKS, type Species } from '../data/enemies.ts';
import { RING } from '../data/schedule.ts';
import { onRing } from '../director/patterns.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import type { Context, Enemy, World } from '../world.ts';
import { crowd, speciesAt } from './crowd.ts';
import { isPhasedOut } from './figures.ts';

const LEASH_EVERY_TICKS = 30;
/** How far to either side of the player's course a straggler comes back, in radians. */
const AHEAD_SPREAD = 1;
/** An enemy that is pushed back by this many units a tick stops walking. */
const STOPPING_DRIFT = 0.1;

/** Moves every enemy, and fills the crowd's grid on the way so that each is read only once. */
export function moveEnemies(world: World): void {
  const { enemies, playTicks: now } = world;
  const { x, y } = world.player;
  crowd.clear();
  for (let index = 0, count = enemies.length; index < count; index++) {
    const enemy = enemies[index]!;
    const species = speciesAt(index, enemy.kind);
    const rank = enemy.rank === 'common' ? RANKS.common : RANKS[enemy.rank];
    if (species.gait !== 'boss' && enemy.stunUntil <= now) {
      const sinceActed = now - enemy.actedAt;
      if (sinceActed >= species.busyTicks) walk(enemy, species, speedOf(enemy, species, now) * rank.speed, x, y, now);
      else if (sinceActed >= species.windUpTicks) rush(enemy);
    }
    crowd.add(enemy.x, enemy.y, species.radius * rank.size);
  }
}

function speedOf(enemy: Enemy, species: Species, now: number): number {
  let speed = species.speed / TICKS_PER_SECOND;
  if (enemy.slowUntil > now) speed *= TRAITS.slowedSpeed;
  if (enemy.strongUntil > now) speed *= TRAITS.strong.speed;
  if (species.trait === 'phases' && isPhasedOut(enemy, now)) speed *= TRAITS.phasing.speed;
  return speed;
}

function walk(enemy: Enemy, { gait }: Species, speed: number, toX: number, toY: number, now: number): void {
  const { x, y, driftX, driftY } = enemy;
  const dx = toX - x;
  const dy = toY - y;
  const apart = Math.sqrt(dx * dx + dy * dy);
  if (apart === 0) return;
  // Shares of its speed, toward the player and across that line.
  let forward = 1;
  let sideways = 0;
  if (gait === 'zigzag') {
    forward = 0.8;
    sideways = (now + enemy.id * 11) & 32 ? 0.6 : -0.6;
  } else if (gait === 'flit') {
    const beat = now + enemy.id * 7;
    forward = beat & 16 ? 1.7 : 0.2;
    sideways = beat & 16 ? (((beat >> 5) * 3) % 5) * 0.5 - 1 : 0;
  } else if (gait === 'keep_away' && apart < TRAITS.keepsDistance) {
    forward = 0;
    sideways = enemy.id & 1 ? 0.6 : -0.6;
  }
  // Those held up by a neighbour ease off, or a crowd would squeeze itself into a heap.
  const heldUp = Math.max(0, -(driftX * dx + driftY * dy) / apart);
  const scale = (speed / apart) * Math.max(0, 1 - heldUp / STOPPING_DRIFT);
  enemy.x = x + driftX + (dx * forward - dy * sideways) * scale;
  enemy.y = y + driftY + (dy * forward + dx * sideways) * scale;
}

function rush(enemy: Enemy): void {
  enemy.x += enemy.aimX;
  enemy.y += enemy.aimY;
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
