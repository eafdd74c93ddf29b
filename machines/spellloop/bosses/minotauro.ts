import { direction, polar } from 'retick/kit';
import { MINOTAURO } from '../data/bosses.ts';
import { radiusOf } from '../enemies/figures.ts';
import { markGround } from '../hazards.ts';
import { aheadOf } from '../player.ts';
import { seconds } from '../time.ts';
import type { World } from '../world.ts';
import type { Fighter } from './fights.ts';
import { arriving, fight, start, ticksOf, withBoss } from './parts.ts';

const STOMP_MS = 900;
const FIRE = { radius: 30, lastsTicks: 360, damage: 0.5, trailEveryTicks: 6 };

/** On every tick: it runs its charge, and once enraged it is strong and leaves the lane burning. */
export function driveMinotauro(world: World, { boss, stage, move }: Fighter): void {
  const now = world.playTicks;
  const isEnraged = stage > 0;
  if (isEnraged) boss.strongUntil = now + seconds(1);
  if (move !== 'charging') return;
  boss.x += boss.aimX;
  boss.y += boss.aimY;
  if (!isEnraged || now % FIRE.trailEveryTicks !== 0) return;
  markGround(world, 'fire', boss, FIRE.radius, 0, { owner: boss, share: FIRE.damage, lastsTicks: 150 });
}

/** Charges twice, then stomps. */
export const minotauro = fight
  .extend({
    actions: {
      takeAim: withBoss((world, { boss, stage }) => {
        const pawTicks = seconds(MINOTAURO.pawSeconds[stage]!);
        const lastsTicks = seconds(MINOTAURO.chargeSeconds);
        const { x, y } = direction(boss, aheadOf(world.player, pawTicks / 2), MINOTAURO.chargeSpeed[stage]!);
        boss.aimX = x;
        boss.aimY = y;
        markGround(world, 'lane', boss, radiusOf(boss), pawTicks, {
          reach: { x: x * lastsTicks, y: y * lastsTicks },
          lastsTicks,
        });
      }),
      markStomp: withBoss((world, { boss }) =>
        markGround(world, 'stomp', boss, MINOTAURO.stompRadius, ticksOf(STOMP_MS), {
          owner: boss,
        }),
      ),
      leaveFire: withBoss((world, { boss, stage }) => {
        const count = MINOTAURO.fires[stage]!;
        const options = { owner: boss, share: FIRE.damage, lastsTicks: FIRE.lastsTicks };
        for (let fire = 0; fire < count; fire++) {
          const place = polar((Math.PI * 2 * fire) / count, MINOTAURO.stompRadius - FIRE.radius, boss);
          markGround(world, 'fire', place, FIRE.radius, 0, options);
        }
      }),
    },
    delays: {
      paw: withBoss((_, { stage }) => MINOTAURO.pawSeconds[stage]! * 1000),
      charge: MINOTAURO.chargeSeconds * 1000,
    },
  })
  .createMachine({
    ...start,
    states: {
      arriving,
      fighting: {
        type: 'parallel',
        states: {
          stage: {
            initial: 'angry',
            states: {
              angry: { on: { WOUNDED: 'enraged' } },
              enraged: { entry: { type: 'announceStage', params: 2 } },
            },
          },
          move: {
            initial: 'stalking',
            states: {
              stalking: { after: { rest: 'pawing' } },
              pawing: { entry: ['takeTurn', 'takeAim'], after: { paw: 'charging' } },
              charging: {
                after: {
                  charge: [
                    { guard: { type: 'isTurn', params: { turn: 1, of: 2 } }, target: 'pawing' },
                    { target: 'stomping' },
                  ],
                },
              },
              stomping: { entry: 'markStomp', after: { [STOMP_MS]: { target: 'stalking', actions: 'leaveFire' } } },
            },
          },
        },
      },
      defeated: { type: 'final' },
    },
  });
