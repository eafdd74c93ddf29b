import { isWithin, moveToward } from 'retick/kit';
import { CORAZON } from '../data/bosses.ts';
import { damageOf } from '../enemies/figures.ts';
import { hurtPlayer } from '../player.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import type { Context, World } from '../world.ts';
import type { Fighter } from './fights.ts';
import { arriving, fight, fireRing, markBlast, start, threeStages, withBoss } from './parts.ts';

const BLAST_MS = 1200;

/** On every tick: its aura burns whoever is near, and while it pulls, the player slides toward it. */
export function driveCorazon(world: World, { boss, stage, move }: Fighter, context: Context): void {
  const { player } = world;
  if (move === 'pulling') moveToward(player, boss, CORAZON.pull[stage]! / TICKS_PER_SECOND);
  if (!isWithin(player, boss, CORAZON.auraRadius[stage]!)) return;
  hurtPlayer(world, context, damageOf(boss, world.playTicks) * CORAZON.auraDamage, { enemy: boss.kind, by: 'aura' });
}

/** Draws the player in and then bursts; between pulls it beats out a ring of bolts. */
export const corazon = fight
  .extend({
    actions: {
      markBlast: withBoss((world, { boss, stage }) => markBlast(world, boss, CORAZON.blastRadius[stage]!, BLAST_MS)),
      beat: withBoss((world, { boss, stage }) => fireRing(world, 'void', boss, CORAZON.bolts[stage]!)),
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
                    { guard: { type: 'isTurn', params: { turn: 0, of: 2 } }, target: 'gathering' },
                    { target: 'swelling' },
                  ],
                },
              },
              gathering: { after: { 800: 'pulling' } },
              pulling: { after: { 2600: 'blasting' } },
              blasting: { entry: 'markBlast', after: { [BLAST_MS]: 'stalking' } },
              swelling: { after: { 700: { target: 'stalking', actions: 'beat' } } },
            },
          },
        },
      },
      defeated: { type: 'final' },
    },
  });
