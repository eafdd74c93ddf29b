import { polar } from 'retick/kit';
import { GUARDIAN } from '../data/bosses.ts';
import { anyBearing } from '../director/patterns.ts';
import { markGround } from '../hazards.ts';
import { aheadOf } from '../player.ts';
import { arriving, fight, fireRing, markBlast, start, threeStages, ticksOf, withBoss } from './parts.ts';

const RUNE_MS = 1000;
const RUNE_STAGGER_TICKS = 6;
const BLAST_MS = 1200;

/** Hides behind its shields and writes runes under the player; every third turn it blasts. */
export const guardian = fight
  .extend({
    actions: {
      inscribe: withBoss((world, { boss, stage }, { random }) => {
        const centre = aheadOf(world.player, 30);
        for (let rune = 0; rune < GUARDIAN.runes[stage]!; rune++) {
          const place = rune === 0 ? centre : polar(anyBearing(random), random.range(80, 180), centre);
          markGround(world, 'blast', place, GUARDIAN.runeRadius, ticksOf(RUNE_MS) + rune * RUNE_STAGGER_TICKS, {
            owner: boss,
          });
        }
      }),
      markBlast: withBoss((world, { boss }) => markBlast(world, boss, GUARDIAN.blastRadius, BLAST_MS)),
      scatter: withBoss((world, { boss, stage }) => fireRing(world, 'rune', boss, GUARDIAN.bolts[stage]!)),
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
                    { guard: { type: 'isTurn', params: { turn: 2, of: 3 } }, target: 'blasting' },
                    { target: 'inscribing' },
                  ],
                },
              },
              inscribing: { entry: 'inscribe', after: { [RUNE_MS]: 'stalking' } },
              blasting: { entry: 'markBlast', after: { [BLAST_MS]: { target: 'stalking', actions: 'scatter' } } },
            },
          },
        },
      },
      defeated: { type: 'final' },
    },
  });
