import { deepFreeze } from 'retick';

export interface PestStats {
  readonly name: string;
  readonly hp: number;
  readonly radius: number;
  /** In units a tick. */
  readonly speed: number;
  readonly xp: number;
  /** How far a blow moves it; 0 for what is rooted or huge. */
  readonly give: number;
  readonly flies?: boolean;
}

export const PESTS = deepFreeze({
  aphid: { name: 'an aphid', hp: 10, radius: 9, speed: 1.55, xp: 1, give: 1.2 },
  slug: { name: 'a slug', hp: 46, radius: 15, speed: 0.6, xp: 3, give: 0.4 },
  beetle: { name: 'a stag beetle', hp: 34, radius: 15, speed: 0.9, xp: 3, give: 0.6 },
  wasp: { name: 'a wasp', hp: 22, radius: 12, speed: 1.4, xp: 3, give: 1, flies: true },
  flytrap: { name: 'a flytrap', hp: 44, radius: 17, speed: 0, xp: 3, give: 0 },
  nightshade: { name: 'deadly nightshade', hp: 34, radius: 16, speed: 0, xp: 4, give: 0 },
  puffball: { name: 'a puffball', hp: 28, radius: 14, speed: 0, xp: 3, give: 0 },
  mole: { name: 'a mole', hp: 30, radius: 15, speed: 2, xp: 4, give: 0 },
  grasshopper: { name: 'a grasshopper', hp: 26, radius: 13, speed: 0, xp: 3, give: 0.8 },
  caterpillar: { name: 'a caterpillar', hp: 40, radius: 14, speed: 0.85, xp: 3, give: 0.5 },
  moth: { name: 'a moth', hp: 9, radius: 10, speed: 1.9, xp: 1, give: 1.3, flies: true },
  snail: { name: 'Baron Slime', hp: 1700, radius: 40, speed: 0.75, xp: 30, give: 0 },
  queen: { name: 'the Wasp Queen', hp: 5600, radius: 32, speed: 1.5, xp: 50, give: 0, flies: true },
  mandrake: { name: 'the Old Mandrake', hp: 13000, radius: 42, speed: 0, xp: 0, give: 0 },
} satisfies Record<string, PestStats>);
export type PestKind = keyof typeof PESTS;

/** The shares of its health at which each boss goes on to its next stage. */
export const BOSS_STAGES = deepFreeze({ snail: [0.55], queen: [0.68, 0.34], mandrake: [0.7, 0.35] });
export type BossKind = keyof typeof BOSS_STAGES;

export function isBoss(kind: PestKind): kind is BossKind {
  return kind in BOSS_STAGES;
}

export function statsOf(kind: PestKind): PestStats {
  return PESTS[kind];
}

/** A new pest can neither hurt nor be hurt for this long. */
export const SPROUT_TICKS = 50;

export const LEAP_TICKS = 54;
export const HOP_TICKS = 34;
export const CHARGE = deepFreeze({ speed: 5.4, ticks: 46 });
