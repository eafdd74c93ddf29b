import type { Random } from 'retick';
import { clamp, direction, distance, type Point, polar } from 'retick/kit';
import { RING, WAVES } from '../data/schedule.ts';
import type { Wave } from '../world.ts';

const FULL_TURN = Math.PI * 2;
const DIRECTIONAL_SPREAD = Math.PI / 8;
const CLUSTER_RADIUS = 40;
// Just inside the ring, so that rounding never puts an enemy outside it.
const NEAR = RING.near + 0.01;
const FAR = RING.far - 0.01;

export const RING_MIDDLE = (RING.near + RING.far) / 2;

export function anyBearing(random: Random): number {
  return random.range(0, FULL_TURN);
}

/** The `random` pattern: anywhere on the ring. */
export function onRing(player: Point, random: Random, bearing = anyBearing(random)): Point {
  return polar(bearing, random.range(NEAR, FAR), player);
}

/** Where a wave's next enemy appears. */
export function placeInWave({ name, bearing, origin, spawned }: Wave, player: Point, random: Random): Point {
  const { pattern, enemies } = WAVES[name];
  switch (pattern) {
    case 'directional':
      return onRing(player, random, bearing + random.range(-DIRECTIONAL_SPREAD, DIRECTIONAL_SPREAD));
    case 'surround':
      return polar(bearing + (FULL_TURN * spawned) / enemies, RING_MIDDLE, player);
    case 'cluster':
      return keepOnRing(polar(anyBearing(random), random.range(0, CLUSTER_RADIUS), origin), player);
    case 'line':
      return keepOnRing(origin, player);
  }
}

/** The player may have walked toward a wave's origin, or away from it, since the wave began. */
function keepOnRing(place: Point, player: Point): Point {
  const { x, y } = direction(player, place, clamp(distance(player, place), NEAR, FAR));
  return { x: player.x + x, y: player.y + y };
}
