import type { MachineReader } from 'retick';
import { type Point, polar } from 'retick/kit';
import { GUARDIAN } from '../data/bosses.ts';
import type { Charts, World } from '../world.ts';
import { type Fighter, fighters } from './fights.ts';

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
