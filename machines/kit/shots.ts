import { removeWhere } from './lists.ts';
import { direction, type Point, rotate } from './steering.ts';

/** Something that flies straight for a while. A game adds its own fields, such as `id` and `damage`. */
export interface Shot extends Point {
  /** In units a tick. */
  vx: number;
  vy: number;
  ticksLeft: number;
}

/**
 * Moves each shot one tick, then lets `strike` resolve what it touches. A shot is removed when `strike`
 * returns true or its time is up.
 *
 * @example flyShots(world.shots, (shot) => isWithin(shot, world.player, 10) && hurt(world, shot.damage))
 */
export function flyShots<Item extends Shot>(shots: Item[], strike: (shot: Item) => boolean): void {
  removeWhere(shots, (shot) => {
    shot.x += shot.vx;
    shot.y += shot.vy;
    shot.ticksLeft -= 1;
    return strike(shot) || shot.ticksLeft <= 0;
  });
}

/** Turns a shot toward a target and keeps its speed. `rate` is the largest turn, roughly in radians per tick. */
export function turnToward(shot: Shot, target: Readonly<Point>, rate: number): void {
  const { vx, vy } = shot;
  const speed = Math.sqrt(vx * vx + vy * vy);
  if (speed === 0) return;
  const wanted = direction(shot, target);
  const across = (vx * wanted.y - vy * wanted.x) / speed;
  const isAhead = vx * wanted.x + vy * wanted.y > 0;
  const turn = isAhead && Math.abs(across) < rate ? across : across < 0 ? -rate : rate;
  const scale = 1 / Math.sqrt(1 + turn * turn);
  shot.vx = (vx - vy * turn) * scale;
  shot.vy = (vy + vx * turn) * scale;
}

/**
 * `count` copies of a vector, `gap` radians apart and centred on it.
 *
 * @example for (const { x, y } of fan(direction(player, enemy, 5), 3, 0.2)) shoot(x, y)
 */
export function fan(centre: Readonly<Point>, count: number, gap: number): Point[] {
  const vectors: Point[] = [];
  for (let index = 0; index < count; index++) vectors.push(rotate(centre, (index - (count - 1) / 2) * gap));
  return vectors;
}
