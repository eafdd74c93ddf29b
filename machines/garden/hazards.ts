import { fan, flyShots, isWithin, type Point, removeWhere } from 'retick/kit';
import { seasonOf } from './data/seasons.ts';
import { distanceToBox, stopsShot } from './level/ground.ts';
import { hurtPlayer, isInHarmsWay } from './player.ts';
import { type Context, currentRoom, type Hazard, type Pest, type PestShot, type World } from './world.ts';

/** Smaller than the gardener's body, so that a near miss is a miss. */
export const SHOT_REACH = 12;
export const HAZARD_REACH = 4;
const SHOT_RANGE = 900;

export interface HazardPlan extends Pick<Hazard, 'kind' | 'from' | 'radius'> {
  readonly halfWidth?: number;
  readonly halfHeight?: number;
  readonly warningTicks: number;
  readonly ticks: number;
}

export interface Volley {
  readonly kind: PestShot['kind'];
  readonly count: number;
  readonly speed: number;
  /** Radians between shots. Without it they form a ring. */
  readonly gap?: number;
  readonly range?: number;
}

export function addHazard(world: World, { x, y }: Point, plan: HazardPlan): void {
  const { kind, from, radius, halfWidth = 0, halfHeight = 0 } = plan;
  const armedAt = world.clock + plan.warningTicks;
  const times = { madeAt: world.clock, armedAt, endsAt: armedAt + plan.ticks };
  world.hazards.push({ id: world.nextId++, kind, from, x, y, radius, halfWidth, halfHeight, ...times });
}

export function runHazards(world: World, context: Context): void {
  const { clock, players } = world;
  removeWhere(world.hazards, (hazard) => {
    const isLive = clock >= hazard.armedAt && hazard.kind !== 'slime';
    for (const player of players) {
      if (isLive && isInHarmsWay(world, player) && distanceToBox(player, hazard) < hazard.radius + HAZARD_REACH)
        hurtPlayer(world, context, player, hazard.from);
    }
    return clock >= hazard.endsAt;
  });
}

/** Fires along `aim`, a unit vector. */
export function fireVolley(world: World, pest: Pest, volley: Volley, aim: Point = pest.aim): void {
  const { kind, count, gap = (2 * Math.PI) / count, range = SHOT_RANGE } = volley;
  const speed = volley.speed * seasonOf(world).shotSpeed;
  const { x, y, kind: from } = pest;
  const ticksLeft = Math.round(range / speed);
  for (const way of fan(aim, count, gap)) {
    world.shots.push({ id: world.nextId++, kind, from, x, y, vx: way.x * speed, vy: way.y * speed, ticksLeft });
  }
}

export function flyPestShots(world: World, context: Context): void {
  const { layout } = currentRoom(world);
  if (world.shots.length === 0) return;
  const exposed = world.players.filter((player) => isInHarmsWay(world, player));
  flyShots(world.shots, (shot) => {
    const struck = exposed.find((player) => isWithin(shot, player, SHOT_REACH));
    if (!struck) return stopsShot(layout, shot);
    hurtPlayer(world, context, struck, shot.from, shot);
    return true;
  });
}
