import { deepFreeze } from 'retick';

export interface WeaponStats {
  readonly name: string;
  readonly description: string;
  readonly maxCopies: number;
  readonly damage: number;
  readonly cooldownTicks: number;
  /** Its reach, its orbit, or the radius that it covers. */
  readonly range: number;
}

const BASIC = deepFreeze({
  machete: {
    name: 'Machete',
    description: 'Slashes whatever comes close.',
    maxCopies: 4,
    damage: 12,
    cooldownTicks: 32,
    range: 76,
  },
  spinningBlade: {
    name: 'Spinning blade',
    description: 'Sweeps round you and cuts shots down.',
    maxCopies: 1,
    damage: 30,
    cooldownTicks: 110,
    range: 112,
  },
  cuttingOrbital: {
    name: 'Cutting orbital',
    description: 'A saw-leaf circles you and cuts.',
    maxCopies: 2,
    damage: 13,
    cooldownTicks: 12,
    range: 68,
  },
  shootingOrbital: {
    name: 'Shooting orbital',
    description: 'A pea pod circles you and shoots.',
    maxCopies: 2,
    damage: 9,
    cooldownTicks: 40,
    range: 42,
  },
  rippingArm: {
    name: 'Ripping arm',
    description: 'A vine holds the nearest pest and tears it.',
    maxCopies: 2,
    damage: 9,
    cooldownTicks: 84,
    range: 170,
  },
  randomArm: {
    name: 'Random-fire arm',
    description: 'Sprays piercing thorns every which way.',
    maxCopies: 2,
    damage: 14,
    cooldownTicks: 10,
    range: 0,
  },
  homingArm: {
    name: 'Homing arm',
    description: 'Looses winged seeds that steer.',
    maxCopies: 2,
    damage: 15,
    cooldownTicks: 62,
    range: 0,
  },
  lightningRod: {
    name: 'Lightning rod',
    description: 'Draws lightning onto pests anywhere.',
    maxCopies: 4,
    damage: 26,
    cooldownTicks: 135,
    range: 28,
  },
  poisonCloud: {
    name: 'Poison cloud',
    description: 'Leaves a lingering cloud of pesticide.',
    maxCopies: 1,
    damage: 4,
    cooldownTicks: 130,
    range: 78,
  },
} satisfies Record<string, WeaponStats>);
export type BasicKind = keyof typeof BASIC;

/** Crosses of two weapons, which only chests hold. */
export const HYBRIDS = deepFreeze({
  stormScythe: {
    name: 'Storm scythe',
    description: 'Its slash chains lightning to three more.',
    maxCopies: 1,
    damage: 18,
    cooldownTicks: 70,
    range: 96,
    parents: ['machete', 'lightningRod'],
  },
  thornWheel: {
    name: 'Thorn wheel',
    description: 'Flings a ring of piercing thorns.',
    maxCopies: 1,
    damage: 18,
    cooldownTicks: 90,
    range: 260,
    parents: ['spinningBlade', 'randomArm'],
  },
  sporeMortar: {
    name: 'Spore mortar',
    description: 'Lobs poison clouds from afar.',
    maxCopies: 1,
    damage: 5,
    cooldownTicks: 170,
    range: 340,
    parents: ['shootingOrbital', 'poisonCloud'],
  },
  seekerLeaf: {
    name: 'Seeker leaf',
    description: 'A saw-leaf hunts pest after pest.',
    maxCopies: 1,
    damage: 26,
    cooldownTicks: 100,
    range: 0,
    parents: ['cuttingOrbital', 'homingArm'],
  },
  bindweed: {
    name: 'Bindweed',
    description: 'Ties down every pest around you.',
    maxCopies: 1,
    damage: 24,
    cooldownTicks: 150,
    range: 140,
    parents: ['rippingArm', 'spinningBlade'],
  },
} satisfies Record<string, WeaponStats & { parents: [BasicKind, BasicKind] }>);
export type HybridKind = keyof typeof HYBRIDS;

export const WEAPONS = deepFreeze({ ...BASIC, ...HYBRIDS });
export type WeaponKind = BasicKind | HybridKind;
export const WEAPON_KINDS = deepFreeze(Object.keys(WEAPONS) as WeaponKind[]);
export const HYBRID_KINDS = deepFreeze(Object.keys(HYBRIDS) as HybridKind[]);

export function isHybrid(kind: WeaponKind): kind is HybridKind {
  return kind in HYBRIDS;
}

/**
 * Each damage upgrade adds `damageShare` of the base damage. Each cooldown upgrade removes `cooldownShare` of the base
 * cooldown.
 */
export const UPGRADES = deepFreeze({ max: 4, damageShare: 0.4, cooldownShare: 0.15 });

export const SWEEP_TICKS = 24;
export const GRIP_TICKS = 36;
export const CLOUD_TICKS = 240;
