import type { TickContext } from 'retick';
import type { Charts } from './scene.ts';

export const WIDTH = 320;
export const HEIGHT = 240;
export const BASKET_Y = 212;
export const BASKET_REACH = 22;
const BASKET_SPEED = 3;
const MAX_GAP_TICKS = 80;
const MIN_GAP_TICKS = 20;

export interface Star {
  id: number;
  x: number;
  y: number;
  speed: number;
}

/** Everything that changes lives here, as plain data. */
export interface World {
  basketX: number;
  stars: Star[];
  nextId: number;
  nextStarTicks: number;
  lives: number;
  score: number;
}

export type Context = TickContext<'left' | 'right' | 'confirm', never, Charts>;

export function newWorld(): World {
  return { basketX: WIDTH / 2, stars: [], nextId: 1, nextStarTicks: 0, lives: 3, score: 0 };
}

export function moveBasket(world: World, { inputs: [input] }: Context): void {
  const step = (Number(input.right) - Number(input.left)) * BASKET_SPEED;
  world.basketX = Math.max(BASKET_REACH, Math.min(WIDTH - BASKET_REACH, world.basketX + step));
}

export function dropStars(world: World, { random }: Context): void {
  for (const star of world.stars) star.y += star.speed;
  world.nextStarTicks -= 1;
  if (world.nextStarTicks > 0) return;
  // Draw from `random`, never from Math.random: the seed in the replay decides every draw.
  world.stars.push({ id: world.nextId++, x: random.int(16, WIDTH - 16), y: -8, speed: random.int(4, 6) / 4 });
  world.nextStarTicks = Math.max(MIN_GAP_TICKS, MAX_GAP_TICKS - 2 * world.score);
}

export function catchStars(world: World, { emit, machines }: Context): void {
  const star = world.stars.find(({ y }) => y >= BASKET_Y);
  if (!star) return;
  world.stars = world.stars.filter(({ id }) => id !== star.id);
  if (Math.abs(star.x - world.basketX) <= BASKET_REACH) {
    world.score += 1;
    emit({ type: 'star_caught', score: world.score });
  } else {
    world.lives -= 1;
    emit({ type: 'star_missed', lives: world.lives });
    machines.send('scene', 'MISS');
  }
}
