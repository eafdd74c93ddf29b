import { type Point, polar } from 'retick/kit';
import { SPELL_RULES, SPELLS, type SpellName } from '../data/spells.ts';
import { bonus } from '../player.ts';
import { seconds } from '../time.ts';
import type { Player } from '../world.ts';

/** A spell as this player casts it. */
export interface Casting {
  readonly spell: SpellName;
  readonly damage: number;
  readonly count: number;
  readonly radius: number;
  readonly cooldownTicks: number;
}

export function castingOf(player: Player, spell: SpellName, level: number): Casting {
  const { damage, count, moreAt, radius, cooldownSeconds } = SPELLS[spell];
  return {
    spell,
    damage: damage * (1 + SPELL_RULES.damagePerLevel * (level - 1)) * (1 + bonus(player, 'power')),
    count: count + moreAt.filter((at) => at <= level).length,
    radius: radius * (1 + bonus(player, 'area')),
    cooldownTicks: seconds(cooldownSeconds / (1 + bonus(player, 'haste'))),
  };
}

export function orbPlaces(player: Player, count: number, now: number): Point[] {
  const { radius, turnPerTick } = SPELL_RULES.orbit;
  const places: Point[] = [];
  for (let orb = 0; orb < count; orb++)
    places.push(polar(now * turnPerTick + (Math.PI * 2 * orb) / count, radius, player));
  return places;
}
