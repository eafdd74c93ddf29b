import { math } from 'retick';
import { type Point, polar } from 'retick/kit';
import { MODES } from '../data/modes.ts';
import { EVOLVED, SPELL_RULES, SPELLS, type SpellName } from '../data/spells.ts';
import { bonus } from '../player.ts';
import { seconds } from '../time.ts';
import type { KnownSpell, World } from '../world.ts';

/** A spell as this player casts it. */
export interface Casting {
  readonly spell: SpellName;
  readonly isEvolved: boolean;
  readonly damage: number;
  readonly count: number;
  readonly radius: number;
  readonly cooldownTicks: number;
}

export function castingOf({ player, mode }: World, { name: spell, level, isEvolved }: KnownSpell): Casting {
  const { damage, count, moreAt, radius, cooldownSeconds } = SPELLS[spell];
  return {
    spell,
    isEvolved,
    damage: damage * (1 + SPELL_RULES.damagePerLevel * (level - 1)) * (1 + bonus(player, 'power')) * MODES[mode].might,
    count: count + moreAt.filter((at) => at <= level).length,
    radius: radius * (1 + bonus(player, 'area')),
    cooldownTicks: seconds(cooldownSeconds / (1 + bonus(player, 'haste'))),
  };
}

export function orbPlaces({ player, playTicks: now }: World, { count, isEvolved }: Casting): Point[] {
  const { turnPerTick } = SPELL_RULES.orbit;
  const { swing, swingPerTick } = EVOLVED.orbs;
  const radius = SPELL_RULES.orbit.radius + (isEvolved ? (swing * (1 - math.cos(now * swingPerTick))) / 2 : 0);
  const places: Point[] = [];
  for (let orb = 0; orb < count; orb++)
    places.push(polar(now * turnPerTick + (Math.PI * 2 * orb) / count, radius, player));
  return places;
}
