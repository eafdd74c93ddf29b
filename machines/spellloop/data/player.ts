import { deepFreeze } from 'retick';

export const PLAYER = deepFreeze({
  hp: 100,
  /** Units a second. */
  speed: 120,
  radius: 9,
  /** After a hit, nothing else hurts for this long. */
  graceTicks: 40,
  pickupRadius: 65,
  slow: { lastsTicks: 90, speed: 0.6 },
  poison: { lastsTicks: 180, everyTicks: 30, damage: 1 },
  choices: 4,
});

/** What each level of a stat adds: HP for vitality, HP a second for recovery, and a share for the others. */
export const STATS = deepFreeze({
  power: { perLevel: 0.06, maxLevels: 15 },
  haste: { perLevel: 0.05, maxLevels: 10 },
  area: { perLevel: 0.08, maxLevels: 5 },
  vitality: { perLevel: 15, maxLevels: 15 },
  recovery: { perLevel: 0.1, maxLevels: 15 },
  armour: { perLevel: 0.08, maxLevels: 15 },
  swiftness: { perLevel: 0.05, maxLevels: 5 },
  magnet: { perLevel: 0.3, maxLevels: 5 },
});

export type StatName = keyof typeof STATS;

export const STAT_NAMES = deepFreeze(Object.keys(STATS)) as readonly StatName[];

export const PICKUPS = deepFreeze({
  max: 80,
  heartHeals: 25,
  magnetChance: 0.004,
  /** Units a tick. */
  flySpeed: 6,
});
