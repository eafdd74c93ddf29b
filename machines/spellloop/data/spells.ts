import { deepFreeze } from 'retick';
import type { StatName } from './player.ts';

export interface Spell {
  readonly damage: number;
  /** For the orbs, the time between their hits. */
  readonly cooldownSeconds: number;
  /** How many shots, strikes, jumps or orbs it has at level 1. */
  readonly count: number;
  /** The levels that add one more. */
  readonly moreAt: readonly number[];
  /** The radius of a shot, or of the area that it strikes. */
  readonly radius: number;
  /** A shot's units a tick. */
  readonly speed: number;
}

export const SPELLS = deepFreeze({
  ice_wand: { damage: 14, cooldownSeconds: 1.4, count: 1, moreAt: [4, 8], radius: 7, speed: 6.5 },
  fire_wand: { damage: 12, cooldownSeconds: 1.6, count: 1, moreAt: [4, 8], radius: 8, speed: 5.5 },
  lightning: { damage: 15, cooldownSeconds: 1.8, count: 2, moreAt: [3, 5, 8], radius: 130, speed: 0 },
  arcane_orbs: { damage: 8, cooldownSeconds: 0.15, count: 3, moreAt: [3, 6, 8], radius: 13, speed: 0 },
  shadow_dagger: { damage: 7, cooldownSeconds: 1, count: 1, moreAt: [3, 7], radius: 7, speed: 9 },
  nature_staff: { damage: 9, cooldownSeconds: 1, count: 1, moreAt: [3, 7], radius: 7, speed: 4.2 },
  wind_blades: { damage: 8, cooldownSeconds: 1.2, count: 3, moreAt: [4, 8], radius: 11, speed: 6 },
  earth_spike: { damage: 20, cooldownSeconds: 1.8, count: 1, moreAt: [8], radius: 38, speed: 0 },
  light_beam: { damage: 20, cooldownSeconds: 2.3, count: 1, moreAt: [4, 8], radius: 10, speed: 0 },
  void_pulse: { damage: 18, cooldownSeconds: 2.5, count: 1, moreAt: [8], radius: 60, speed: 0 },
} satisfies Record<string, Spell>);

export type SpellName = keyof typeof SPELLS;

export const SPELL_NAMES = deepFreeze(Object.keys(SPELLS)) as readonly SpellName[];

/** The title screen's choice. */
export const FIRST_SPELLS: readonly SpellName[] = deepFreeze([
  'ice_wand',
  'fire_wand',
  'lightning',
  'shadow_dagger',
  'wind_blades',
]);

/** A spell can evolve once it has `spellLevel`, and its partner has `statLevel`. */
export const EVOLVES_AT = deepFreeze({ spellLevel: 6, statLevel: 2 });

export const PARTNERS: Readonly<Record<SpellName, StatName>> = deepFreeze({
  ice_wand: 'armour',
  fire_wand: 'power',
  lightning: 'haste',
  arcane_orbs: 'vitality',
  shadow_dagger: 'swiftness',
  nature_staff: 'recovery',
  wind_blades: 'haste',
  earth_spike: 'area',
  light_beam: 'power',
  void_pulse: 'magnet',
});

/** The figures of the evolved spells. A `share` is of the spell's damage. */
export const EVOLVED = deepFreeze({
  ice: { freezeTicks: 50, splinters: 5, share: 0.5, lastsTicks: 16 },
  fire: { spreadRadius: 34, share: 0.4 },
  lightning: { forks: 2, moreLeaps: 6 },
  orbs: { swing: 70, swingPerTick: 0.04, wards: 2.5 },
  dagger: { outTicks: 30, lastsTicks: 90 },
  nature: { hops: 4 },
  wind: { moreBlades: 3, turnPerTick: 0.035, lastsTicks: 50 },
  earth: { spikes: 4, gap: 62 },
  light: { rays: 5, length: 150, share: 0.6 },
  void: { lastsTicks: 100, share: 2 },
});

export const SPELL_RULES = deepFreeze({
  maxSpells: 6,
  maxLevels: 8,
  /** As a share of the damage at level 1. */
  damagePerLevel: 0.1,
  range: 200,
  slowTicks: 120,
  /** A burn takes `share` of the fire wand's damage each time. */
  burn: { lastsTicks: 150, everyTicks: 30, share: 0.2, splashRadius: 24 },
  orbit: { radius: 68, turnPerTick: 0.055 },
  daggerStrikes: 4,
  homingTurn: 0.09,
  wind: { gap: 0.28, lastsTicks: 40, knockback: 10 },
  stunTicks: 55,
  beamLength: 340,
  vortex: { lastsTicks: 50, pullPerTick: 1.5, reach: 1.4 },
});
