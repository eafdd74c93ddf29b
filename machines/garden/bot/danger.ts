import type { MachineReader } from 'retick';
import { distance, distanceToSegment, isWithin, type Point } from 'retick/kit';
import { GARDENER } from '../data/gardener.ts';
import { SAW_RADIUS } from '../data/levels.ts';
import { isBoss, PESTS } from '../data/pests.ts';
import { HAZARD_REACH, SHOT_REACH } from '../hazards.ts';
import { distanceToBox } from '../level/ground.ts';
import { bossState } from '../pests/boss.ts';
import { isExposed } from '../pests/spawn.ts';
import type { Charts, Player, World } from '../world.ts';

/** How bad it would be to stand at a place so many ticks from now. About 1 is a hit. */
export type Danger = (place: Point, ticks: number, isDashing: boolean) => number;

const SIGHT = 260;
const MARGIN = 10;

/** 1 within `reach`, fading to 0 over the margin. */
const closeness = (apart: number, reach: number, margin = MARGIN): number =>
  apart < reach ? 1 + (reach - apart) / 100 : Math.max(0, 0.5 * (1 - (apart - reach) / margin));

/** Uses only what a player could see: bodies, shots and warnings. */
export function senseDanger(
  world: World,
  player: Player,
  machines: MachineReader<Charts>,
  notices: (id: number) => boolean,
): Danger {
  const { clock } = world;
  const isSeen = (thing: Point & { id: number }): boolean => isWithin(thing, player, SIGHT) && notices(thing.id);
  const { move } = bossState(machines);
  const fliers = [
    ...world.shots.filter(isSeen).map(({ x, y, vx, vy }) => ({ x, y, vx, vy, reach: SHOT_REACH })),
    ...world.saws.filter(isSeen).map(({ x, y, vx, vy }) => ({ x, y, vx, vy, reach: SAW_RADIUS + 7 })),
  ];
  const hazards = world.hazards.filter((hazard) => distanceToBox(player, hazard) < SIGHT / 2 && notices(hazard.id));
  const bodies = world.pests
    .filter((pest) => isExposed(pest) || pest.doingUntil < clock + 20)
    .map((pest) => {
      const { x, y, kind, aim, doing } = pest;
      const isCharging = isBoss(kind)
        ? move === 'aiming' || move === 'charging'
        : kind === 'beetle' && doing !== 'moving' && doing !== 'resting';
      const speed = doing === 'moving' ? PESTS[kind].speed : 0;
      const laneEnd = isCharging ? { x: x + aim.x * 420, y: y + aim.y * 420 } : undefined;
      return { x, y, aim, speed, laneEnd, reach: PESTS[kind].radius + GARDENER.radius };
    });
  return (place, ticks, isDashing) => {
    let danger = 0;
    for (const body of bodies) {
      const ahead = { x: body.x + body.aim.x * body.speed * ticks, y: body.y + body.aim.y * body.speed * ticks };
      danger += closeness(distance(place, ahead), body.reach, 22);
      if (body.laneEnd) danger += 0.7 * closeness(distanceToSegment(place, body, body.laneEnd), body.reach);
    }
    if (isDashing) return danger;
    for (const { x, y, vx, vy, reach } of fliers) {
      danger += closeness(distance(place, { x: x + vx * ticks, y: y + vy * ticks }), reach + 2);
    }
    for (const hazard of hazards) {
      if (clock + ticks > hazard.endsAt) continue;
      const weight = hazard.kind === 'slime' ? 0.03 : clock + ticks + 6 >= hazard.armedAt ? 1 : 0.25;
      danger += weight * closeness(distanceToBox(place, hazard), hazard.radius + HAZARD_REACH + 1);
    }
    return danger;
  };
}
