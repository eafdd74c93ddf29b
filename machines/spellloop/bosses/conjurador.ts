import { type Point, polar } from 'retick/kit';
import { CONJURADOR } from '../data/bosses.ts';
import { anyBearing } from '../director/patterns.ts';
import { damageOf, radiusOf } from '../enemies/figures.ts';
import { spawnOrdinary } from '../enemies/spawn.ts';
import { fireBolts, markGround } from '../hazards.ts';
import { aheadOf } from '../player.ts';
import type { Enemy } from '../world.ts';
import type { Fighter } from './fights.ts';
import { arriving, fight, start, threeStages, ticksOf, withBoss } from './parts.ts';

const SUMMON_MS = 1100;
const AIM_MS = 700;
const VANISH_MS = 800;

function mark(boss: Enemy, { x, y }: Point): void {
  boss.aimX = x;
  boss.aimY = y;
}

function graves({ boss, stage }: Fighter): Point[] {
  const count = CONJURADOR.skeletons[stage]!;
  const centre = { x: boss.aimX, y: boss.aimY };
  return Array.from({ length: count }, (_, grave) =>
    polar((Math.PI * 2 * grave) / count, CONJURADOR.circleRadius, centre),
  );
}

/** Raises a circle of skeletons round the player, shoots, and teleports, in turn. */
export const conjurador = fight
  .extend({
    actions: {
      markGraves: withBoss((world, fighter) => {
        mark(fighter.boss, aheadOf(world.player, 30));
        for (const grave of graves(fighter)) markGround(world, 'rift', grave, 20, ticksOf(SUMMON_MS));
      }),
      raiseSkeletons: withBoss((world, fighter, context) => {
        for (const grave of graves(fighter)) spawnOrdinary(world, context, 'esqueleto_aprendiz', grave, 'summon');
      }),
      shoot: withBoss((world, { boss, stage }) =>
        fireBolts(world, 'arcane', boss, world.player, damageOf(boss, world.playTicks), CONJURADOR.bolts[stage]!),
      ),
      markArrival: withBoss((world, { boss }, { random }) => {
        const place = polar(anyBearing(random), CONJURADOR.teleportsTo, world.player);
        mark(boss, place);
        markGround(world, 'rift', place, radiusOf(boss) * 1.5, ticksOf(VANISH_MS));
      }),
      teleport: withBoss((_, { boss }) => {
        boss.x = boss.aimX;
        boss.y = boss.aimY;
      }),
    },
  })
  .createMachine({
    ...start,
    states: {
      arriving,
      fighting: {
        type: 'parallel',
        states: {
          stage: threeStages,
          move: {
            initial: 'stalking',
            states: {
              stalking: {
                exit: 'takeTurn',
                after: {
                  rest: [
                    { guard: { type: 'isTurn', params: { turn: 0, of: 3 } }, target: 'summoning' },
                    { guard: { type: 'isTurn', params: { turn: 1, of: 3 } }, target: 'aiming' },
                    { target: 'vanishing' },
                  ],
                },
              },
              summoning: {
                entry: 'markGraves',
                after: { [SUMMON_MS]: { target: 'stalking', actions: 'raiseSkeletons' } },
              },
              aiming: { after: { [AIM_MS]: { target: 'stalking', actions: 'shoot' } } },
              vanishing: { entry: 'markArrival', after: { [VANISH_MS]: { target: 'aiming', actions: 'teleport' } } },
            },
          },
        },
      },
      defeated: { type: 'final' },
    },
  });
