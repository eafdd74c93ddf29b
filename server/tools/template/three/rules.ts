import type { Random, TickContext } from 'retick';

export const EDGE = 4;
export const FINISH = 800;
export const SIGHT = 84;
export const ROW_GAP = 14;
const LANES = [-4, -2, 0, 2, 4];
const STEER_SPEED = 0.22;
const REACH = 1;
const DAZE_TICKS = 40;

export interface Thing {
  kind: 'ring' | 'spire';
  x: number;
  /** How far along the track it stands. */
  distance: number;
}

/** Everything that changes lives here, as plain data. Even the glider's lean does, which lets a seek show it. */
export interface World {
  isFlying: boolean;
  x: number;
  drift: number;
  distance: number;
  things: Thing[];
  nextRow: number;
  dazeTicks: number;
  lives: number;
  score: number;
}

type Context = TickContext<'left' | 'right' | 'confirm'>;

export function newWorld({ random }: { random: Random }): World {
  const glider = { isFlying: false, x: 0, drift: 0, distance: 0, dazeTicks: 0 };
  const world = { ...glider, things: [], nextRow: 2 * ROW_GAP, lives: 3, score: 0 };
  layTrack(world, random);
  return world;
}

export function isOver({ lives, distance }: World): boolean {
  return lives === 0 || distance >= FINISH;
}

export function fly(world: World, { inputs: [input] }: Context): void {
  world.drift += ((Number(input.right) - Number(input.left)) * STEER_SPEED - world.drift) / 4;
  world.x = Math.max(-EDGE, Math.min(EDGE, world.x + world.drift));
  world.distance += 0.22 + (0.14 * world.distance) / FINISH;
  world.dazeTicks = Math.max(0, world.dazeTicks - 1);
}

/** Each row has a ring and two spires. Draw from `random`, never from Math.random: the seed decides every draw. */
export function layTrack(world: World, random: Random): void {
  for (; world.nextRow < Math.min(FINISH, world.distance + SIGHT); world.nextRow += ROW_GAP) {
    const lanes = [...LANES];
    for (const kind of ['ring', 'spire', 'spire'] as const) {
      const [x = 0] = lanes.splice(random.int(0, lanes.length - 1), 1);
      world.things.push({ kind, x, distance: world.nextRow });
    }
  }
}

export function meetThings(world: World, { emit }: Context): void {
  const isMet = ({ x, distance }: Thing): boolean =>
    Math.abs(distance - world.distance) < 0.5 && Math.abs(x - world.x) < REACH;
  const met = world.things.find(isMet);
  world.things = world.things.filter((thing) => !isMet(thing) && thing.distance > world.distance - ROW_GAP / 2);
  if (met?.kind === 'ring') {
    world.score += 1;
    emit({ type: 'ring_taken', score: world.score });
  } else if (met) {
    world.lives -= 1;
    world.dazeTicks = DAZE_TICKS;
    emit({ type: 'spire_hit', lives: world.lives });
  }
}
