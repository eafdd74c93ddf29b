import type { MachineReader } from 'retick';
import { type Point, polar } from 'retick/kit';
import { GUARDIAN } from '../data/bosses.ts';
import { anyBearing } from '../director/patterns.ts';
import { markGround } from '../hazards.ts';
import { aheadOf } from '../player.ts';
import type { Charts, World } from '../world.ts';
import { type Fighter, fighters } from './fights.ts';
import { arriving, fight, fireRing, markBlast, start, threeStages, ticksOf, withBoss } from './parts.ts';

const RUNE_MS = 1000;
const RUNE_STAGGER_TICKS = 6;
const BLAST_MS = 1200;

/** Where a guardian's shields are. They drop while it blasts, which is the moment to strike. */
export function shieldsOf({ boss, stage, move }: Fighter, now: number): Point[] {
  if (boss.kind !== 'el_guardian_de_runas' || move === 'blasting') return [];
  const count = GUARDIAN.shields[stage]!;
  return Array.from({ length: count }, (_, shield) =>
    polar(now * GUARDIAN.shieldTurnPerTick + (Math.PI * 2 * shield) / count, GUARDIAN.shieldOrbit, boss),
  );
}

export function livingShields(world: World, machines: MachineReader<Charts>): Point[] {
  const shields: Point[] = [];
  for (const fighter of fighters(world, machines)) shields.push(...shieldsOf(fighter, world.playTicks));
  return shields;
}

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
