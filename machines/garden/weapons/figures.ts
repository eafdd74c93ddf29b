import { type Point, polar } from 'retick/kit';
import { damageFactor } from '../data/gardener.ts';
import { UPGRADES, WEAPONS } from '../data/weapons.ts';
import type { Player, Weapon } from '../world.ts';

export function damageOf({ genes }: Pick<Player, 'genes'>, { kind, damage }: Pick<Weapon, 'kind' | 'damage'>): number {
  return Math.round(WEAPONS[kind].damage * (1 + UPGRADES.damageShare * damage) * damageFactor(genes));
}

export function cooldownTicksOf({ kind, cooldown }: Pick<Weapon, 'kind' | 'cooldown'>): number {
  return Math.round(WEAPONS[kind].cooldownTicks * (1 - UPGRADES.cooldownShare * cooldown));
}

/** Where a copy of an orbital is now. The two kinds turn opposite ways. */
export function orbitalPlace(clock: number, player: Point, { kind, copies }: Weapon, index: number): Point {
  const turned = clock * (kind === 'cuttingOrbital' ? 0.075 : -0.04);
  return polar(turned + (index * 2 * Math.PI) / copies.length, WEAPONS[kind].range, player);
}
