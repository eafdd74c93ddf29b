import type { TickContext } from 'retick';

export const WIDTH = 480;
export const HEIGHT = 360;
export const CEILING = 36;
export const PADDLE_Y = 332;
export const PADDLE_REACH = 36;
export const BALL_RADIUS = 5;
export const GEM_WIDTH = 44;
export const GEM_HEIGHT = 20;
export const SPARK_TICKS = 30;
const ROWS = 5;
const COLUMNS = 9;
const PADDLE_SPEED = 5;
const BALL_SPEED = 3.5;

export interface Gem {
  id: number;
  row: number;
  x: number;
  y: number;
}

/** Everything that changes lives here, as plain data. So do the sparks, which lets a seek show them. */
export interface World {
  paddleX: number;
  ball: { x: number; y: number; dx: number; dy: number };
  isServed: boolean;
  gems: Gem[];
  sparks: (Gem & { ageTicks: number })[];
  streak: number;
  lives: number;
  score: number;
}

type Context = TickContext<'left' | 'right' | 'confirm'>;

const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

export function newWorld(): World {
  const gems = Array.from({ length: ROWS * COLUMNS }, (_, id) => {
    const [row, column] = [Math.floor(id / COLUMNS), id % COLUMNS];
    return { id, row, x: 48 + column * (GEM_WIDTH + 4), y: 80 + row * (GEM_HEIGHT + 4) };
  });
  const ball = { x: WIDTH / 2, y: PADDLE_Y - BALL_RADIUS, dx: 0, dy: 0 };
  return { paddleX: WIDTH / 2, ball, isServed: false, gems, sparks: [], streak: 0, lives: 3, score: 0 };
}

export function isOver({ lives, gems }: World): boolean {
  return lives === 0 || gems.length === 0;
}

export function movePaddle(world: World, { inputs: [input] }: Context): void {
  const step = (Number(input.right) - Number(input.left)) * PADDLE_SPEED;
  world.paddleX = clamp(world.paddleX + step, PADDLE_REACH, WIDTH - PADDLE_REACH);
}

export function fadeSparks(world: World): void {
  for (const spark of world.sparks) spark.ageTicks += 1;
  world.sparks = world.sparks.filter(({ ageTicks }) => ageTicks < SPARK_TICKS);
}

/** The ball rides on the paddle until it is served. */
export function serve(world: World, { pressed: [pressed], random }: Context): void {
  world.ball = { x: world.paddleX, y: PADDLE_Y - BALL_RADIUS, dx: 0, dy: 0 };
  if (!pressed.confirm) return;
  // Draw from `random`, never from Math.random: the seed in the replay decides every draw.
  world.ball.dx = random.pick([-2, -1.25, 1.25, 2]);
  world.ball.dy = -BALL_SPEED;
  world.isServed = true;
}

export function moveBall(world: World, { emit }: Context): void {
  const { ball } = world;
  ball.x = clamp(ball.x + ball.dx, BALL_RADIUS, WIDTH - BALL_RADIUS);
  ball.y += ball.dy;
  if (ball.x === BALL_RADIUS || ball.x === WIDTH - BALL_RADIUS) ball.dx = -ball.dx;
  if (ball.y <= CEILING + BALL_RADIUS) ball.dy = BALL_SPEED;
  const offset = (ball.x - world.paddleX) / (PADDLE_REACH + BALL_RADIUS);
  if (ball.dy > 0 && Math.abs(ball.y - PADDLE_Y) <= BALL_RADIUS && Math.abs(offset) <= 1) {
    ball.dx = offset * 4;
    ball.dy = -BALL_SPEED;
    world.streak = 0;
    emit({ type: 'ball_returned' });
  } else if (ball.y > HEIGHT + BALL_RADIUS) {
    world.lives -= 1;
    world.streak = 0;
    world.isServed = false;
    emit({ type: 'ball_lost', lives: world.lives });
  }
}

export function breakGems(world: World, { emit }: Context): void {
  const { ball } = world;
  const depthX = (gem: Gem): number => GEM_WIDTH / 2 + BALL_RADIUS - Math.abs(ball.x - gem.x);
  const depthY = (gem: Gem): number => GEM_HEIGHT / 2 + BALL_RADIUS - Math.abs(ball.y - gem.y);
  const gem = world.gems.find((gem) => depthX(gem) > 0 && depthY(gem) > 0);
  if (!gem) return;
  if (depthX(gem) < depthY(gem)) ball.dx = Math.abs(ball.dx) * Math.sign(ball.x - gem.x);
  else ball.dy = ball.y < gem.y ? -BALL_SPEED : BALL_SPEED;
  world.gems = world.gems.filter(({ id }) => id !== gem.id);
  world.sparks.push({ ...gem, ageTicks: 0 });
  world.streak += 1;
  world.score += 10 * world.streak;
  emit({ type: 'gem_broken', streak: world.streak });
  if (world.gems.length === 0) emit({ type: 'wall_cleared', score: world.score });
}
