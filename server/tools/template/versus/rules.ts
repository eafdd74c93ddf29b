import { math, type TickContext } from 'retick';
import type { Charts } from './scene.ts';

export const FLOE_RADIUS = 130;
export const PENGUIN_RADIUS = 14;
export const WINS_NEEDED = 3;
export const DASH_REST_TICKS = 70;
const MELT_A_TICK = 0.06;
const PUSH = 0.11;
const GLIDE = 0.96;
const DASH_SPEED = 3.6;
/** Above 1, a bump gives back more speed than it took. */
const BOUNCE = 1.15;

/** Places are counted from the middle of the floe. */
export interface Penguin {
  x: number;
  y: number;
  speedX: number;
  speedY: number;
  /** Where it looks, as a step of length 1. */
  faceX: number;
  faceY: number;
  restTicks: number;
  /** The tick on which it fell in, or null while it is on the ice. */
  fellAt: number | null;
  wins: number;
  isAway: boolean;
}

/** Everything that changes lives here, as plain data. */
export interface World {
  /** By player. */
  penguins: [Penguin, Penguin];
  radius: number;
  round: number;
}

export type Context = TickContext<'up' | 'down' | 'left' | 'right' | 'dash', never, Charts>;

export function newWorld(): World {
  const penguin = (player: number): Penguin => ({ ...startOf(player), wins: 0, isAway: false });
  return { penguins: [penguin(0), penguin(1)], radius: FLOE_RADIUS, round: 0 };
}

export function beginRound(world: World): void {
  for (const [player, penguin] of world.penguins.entries()) Object.assign(penguin, startOf(player));
  world.radius = FLOE_RADIUS;
  world.round += 1;
}

function startOf(player: number): Omit<Penguin, 'wins' | 'isAway'> {
  const side = player === 0 ? -1 : 1;
  return { x: side * 70, y: 0, speedX: 0, speedY: 0, faceX: -side, faceY: 0, restTicks: 0, fellAt: null };
}

/** `inputs` and `pressed` have one entry for each player. */
export function skate(world: World, { inputs, pressed, emit }: Context): void {
  for (const [player, penguin] of world.penguins.entries()) {
    const { up, down, left, right } = inputs[player]!;
    const [x, y] = [Number(right) - Number(left), Number(down) - Number(up)];
    const length = math.hypot(x, y);
    if (length > 0) Object.assign(penguin, { faceX: x / length, faceY: y / length });
    let push = length > 0 ? PUSH : 0;
    penguin.restTicks = Math.max(0, penguin.restTicks - 1);
    if (pressed[player]!.dash && penguin.restTicks === 0) {
      push = DASH_SPEED;
      penguin.restTicks = DASH_REST_TICKS;
      emit({ type: 'dashed', player });
    }
    penguin.speedX = penguin.speedX * GLIDE + penguin.faceX * push;
    penguin.speedY = penguin.speedY * GLIDE + penguin.faceY * push;
    penguin.x += penguin.speedX;
    penguin.y += penguin.speedY;
  }
}

/** Treats both alike, so that neither seat is the better one. */
export function bump({ penguins: [a, b] }: World, { emit }: Context): void {
  const distance = math.hypot(b.x - a.x, b.y - a.y);
  if (distance >= 2 * PENGUIN_RADIUS || distance === 0) return;
  const [x, y] = [(b.x - a.x) / distance, (b.y - a.y) / distance];
  const closing = Math.max(0, (a.speedX - b.speedX) * x + (a.speedY - b.speedY) * y);
  const overlap = PENGUIN_RADIUS - distance / 2;
  for (const penguin of [a, b]) {
    const away = penguin === a ? -1 : 1;
    penguin.x += away * x * overlap;
    penguin.y += away * y * overlap;
    penguin.speedX += away * x * closing * BOUNCE;
    penguin.speedY += away * y * closing * BOUNCE;
  }
  if (closing > 1) emit({ type: 'bumped', x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
}

export function meltFloe(world: World): void {
  world.radius = Math.max(0, world.radius - MELT_A_TICK);
}

export function findFallen({ penguins, radius }: World, { tick, emit, machines }: Context): void {
  const fallen = penguins.filter(({ x, y }) => math.hypot(x, y) > radius);
  if (fallen.length === 0) return;
  for (const penguin of fallen) penguin.fellAt = tick;
  emit({ type: 'fell' });
  machines.send('match', 'FALL');
}

export function scoreRound({ penguins }: World, { emit }: Context): void {
  // Nobody wins a round against a player who is away.
  const isFair = penguins.every(({ fellAt, isAway }) => fellAt === null || !isAway);
  const winner = isFair ? penguins.find(({ fellAt }) => fellAt === null) : undefined;
  if (winner) winner.wins += 1;
  emit({ type: 'round_ended', winner: winner ? penguins.indexOf(winner) : null });
}

/** The player who has won the match, or null. */
export function winnerOf({ penguins }: World): number | null {
  const player = penguins.findIndex(({ wins }) => wins >= WINS_NEEDED);
  return player < 0 ? null : player;
}
