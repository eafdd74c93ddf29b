import { deepFreeze } from 'retick';

export const WAVES = deepFreeze({
  normal: { enemies: 5, secondsBetween: 0.3, who: 'phase_mix', pattern: 'directional' },
  swarm: { enemies: 15, secondsBetween: 0.1, who: 'tier_1', pattern: 'cluster' },
  heavy: { enemies: 3, secondsBetween: 0.5, who: 'tier_up', pattern: 'line' },
  mixed: { enemies: 8, secondsBetween: 0.2, who: 'every_kind', pattern: 'directional' },
  ambush: { enemies: 10, secondsBetween: 0.05, who: 'phase_mix', pattern: 'surround' },
} as const);

export type WaveName = keyof typeof WAVES;

export interface Phase {
  readonly number: number;
  readonly name: string;
  readonly startMinute: number;
  /** The `phase_changed` event carries this name, so renaming it would change old replays. */
  readonly mostEnemies: number;
  readonly spawnsPerSecond: number;
  /** Percent for tiers 1 to 4. */
  readonly tierShares: readonly number[];
  readonly waves: readonly WaveName[];
}

/** By the name of the director's state. */
export const PHASES = deepFreeze({
  introduction: {
    number: 1,
    name: 'Introduction',
    startMinute: 0,
    mostEnemies: 25,
    spawnsPerSecond: 0.8,
    tierShares: [100, 0, 0, 0],
    waves: ['normal', 'normal', 'normal', 'mixed'],
  },
  escalation: {
    number: 2,
    name: 'Escalation',
    startMinute: 5,
    mostEnemies: 40,
    spawnsPerSecond: 1.2,
    tierShares: [70, 30, 0, 0],
    waves: ['normal', 'mixed', 'normal', 'swarm', 'heavy'],
  },
  challenge: {
    number: 3,
    name: 'Challenge',
    startMinute: 10,
    mostEnemies: 55,
    spawnsPerSecond: 1.6,
    tierShares: [50, 35, 15, 0],
    waves: ['mixed', 'heavy', 'swarm', 'normal', 'ambush', 'heavy'],
  },
  chaos: {
    number: 4,
    name: 'Chaos',
    startMinute: 15,
    mostEnemies: 70,
    spawnsPerSecond: 2,
    tierShares: [35, 30, 25, 10],
    waves: ['heavy', 'swarm', 'ambush', 'mixed', 'heavy', 'swarm', 'ambush'],
  },
  infinite: {
    number: 5,
    name: 'Infinite',
    startMinute: 20,
    mostEnemies: 100,
    spawnsPerSecond: 2.5,
    tierShares: [25, 30, 30, 15],
    waves: ['ambush', 'heavy', 'swarm', 'heavy', 'ambush', 'swarm', 'heavy', 'ambush'],
  },
} satisfies Record<string, Phase>);

export type PhaseName = keyof typeof PHASES;

export const PHASE_LIST: readonly Phase[] = deepFreeze(Object.values(PHASES));

export interface Special {
  readonly lastsSeconds: number;
  readonly trickleFactor: number;
  /** While the event lasts, ordinary spawns use these tier shares instead of the phase's. */
  readonly tierShares: readonly number[] | null;
}

export const SPECIALS = deepFreeze({
  breather: { lastsSeconds: 10, trickleFactor: 0, tierShares: null, healsShare: 0.1 },
  swarm_event: { lastsSeconds: 20, trickleFactor: 3, tierShares: [100, 0, 0, 0] },
  elite_surge: { lastsSeconds: 30, trickleFactor: 1, tierShares: null, elites: 2, secondsBetween: 10 },
  death_wave: { lastsSeconds: 15, trickleFactor: 5, tierShares: [25, 25, 25, 25] },
});

export type SpecialName = keyof typeof SPECIALS;

export interface SpecialTime {
  readonly minute: number;
  readonly special: SpecialName;
}

export const SPECIAL_TIMES: readonly SpecialTime[] = deepFreeze([
  { minute: 3, special: 'breather' },
  { minute: 7.5, special: 'swarm_event' },
  { minute: 12, special: 'elite_surge' },
  { minute: 17, special: 'swarm_event' },
  { minute: 19, special: 'breather' },
]);

export const DEATH_WAVES = deepFreeze({ firstMinute: 22.5, everyMinutes: 5 });

export const BOSS_SCHEDULE = deepFreeze({ warningSeconds: 5, distance: 400 });

export const ELITE_SCHEDULE = deepFreeze({ perRun: 8, morePerStep: 2 });

/** Each step multiplies by `factor`, up to `max`. */
export const SCALING = deepFreeze({
  firstStepMinute: 25,
  everyMinutes: 5,
  hp: { factor: 1.5, max: 10 },
  damage: { factor: 1.3, max: 5 },
  xpFactor: 1.4,
  spawnsPerSecond: { factor: 1.2, max: 8 },
  moreEnemies: 15,
});

export const MAX_ORDINARY_ENEMIES = 200;

/** Where enemies appear, as distances from the player. One left farther behind than `leash` is brought back. */
export const RING = deepFreeze({ near: 500, far: 700, leash: 1000 });
