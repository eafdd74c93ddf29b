import { TRAITS } from '../data/abilities.ts';
import { RANKS, speciesOf } from '../data/enemies.ts';
import { damageScale, hpScale, xpScale } from '../director/scaling.ts';
import type { Enemy } from '../world.ts';

export function fullHpOf({ kind, rank, step }: Pick<Enemy, 'kind' | 'rank' | 'step'>): number {
  return speciesOf(kind).hp * RANKS[rank].hp * hpScale(step);
}

export function damageOf({ kind, rank, step, strongUntil }: Enemy, now: number): number {
  return (
    speciesOf(kind).damage * RANKS[rank].damage * damageScale(step) * (strongUntil > now ? TRAITS.strong.damage : 1)
  );
}

export function xpOf({ kind, rank, step }: Enemy): number {
  return speciesOf(kind).xp * RANKS[rank].xp * xpScale(step);
}

export function radiusOf({ kind, rank }: Pick<Enemy, 'kind' | 'rank'>): number {
  return speciesOf(kind).radius * RANKS[rank].size;
}

/** A shade that has phased out can neither hurt nor be hurt. */
export function isPhasedOut(enemy: Enemy, now: number): boolean {
  const { everyTicks, lastsTicks } = TRAITS.phasing;
  return (now + enemy.id * 37) % everyTicks < lastsTicks && speciesOf(enemy.kind).trait === 'phases';
}

export function hasShieldUp(enemy: Enemy, now: number): boolean {
  return speciesOf(enemy.kind).trait === 'blocks' && now - enemy.actedAt >= TRAITS.blockEveryTicks;
}

export function canBeStruck(enemy: Enemy, now: number): boolean {
  return enemy.hp > 0 && !isPhasedOut(enemy, now);
}
