import { deepFreeze } from 'retick';
import { PHASES, type Phase, type PhaseName, SPECIAL_TIMES, type SpecialTime } from './schedule.ts';

export interface Mode {
  /** Null for a run without an end. */
  readonly lastsMinutes: number | null;
  readonly phases: Readonly<Record<PhaseName, Phase>>;
  readonly specials: readonly SpecialTime[];
  readonly waveEverySeconds: number;
  readonly bosses: {
    readonly everyMinutes: number;
    /** Whether one that is due waits for the last one to fall. */
    readonly waits: boolean;
    readonly trickleFactor: number;
    /** What the damage that they take is multiplied by. A crowd stops most of the shots that are meant for one. */
    readonly frailty: number;
  };
  readonly elites: { readonly firstSeconds: number; readonly everySeconds: number; readonly giveOrTakeSeconds: number };
  /** How many enemies are on their way from the first tick. */
  readonly openingCrowd: number;
  readonly firstSpellLevel: number;
  /** What every spell's damage is multiplied by. */
  readonly might: number;
  /** How many levels one card adds. */
  readonly levelsPerCard: number;
  /** Leaving level L costs this many times L squared more XP, so that a crowd's gems do not open a menu each second. */
  readonly xpSteepness: number;
  readonly heartChance: number;
}

function rushPhase(name: PhaseName, mostEnemies: number, spawnsPerSecond: number, tierShares: number[]): Phase {
  const phase = PHASES[name];
  const title = name === 'infinite' ? 'Last stand' : phase.name;
  return { ...phase, name: title, startMinute: phase.number - 1, mostEnemies, spawnsPerSecond, tierShares };
}

export type ModeName = 'classic' | 'rush';

export const MODES: Readonly<Record<ModeName, Mode>> = deepFreeze({
  classic: {
    lastsMinutes: null,
    phases: PHASES,
    specials: SPECIAL_TIMES,
    waveEverySeconds: 30,
    bosses: { everyMinutes: 5, waits: true, trickleFactor: 0.3, frailty: 1 },
    elites: { firstSeconds: 120, everySeconds: 150, giveOrTakeSeconds: 30 },
    openingCrowd: 0,
    firstSpellLevel: 1,
    might: 1,
    levelsPerCard: 1,
    xpSteepness: 0,
    heartChance: 0.02,
  },
  rush: {
    lastsMinutes: 5,
    phases: {
      introduction: rushPhase('introduction', 90, 5, [100, 0, 0, 0]),
      escalation: rushPhase('escalation', 120, 8, [88, 12, 0, 0]),
      challenge: rushPhase('challenge', 150, 11, [78, 18, 4, 0]),
      chaos: rushPhase('chaos', 170, 13, [66, 24, 8, 2]),
      infinite: rushPhase('infinite', 185, 15, [54, 27, 14, 5]),
    },
    specials: [
      { minute: 1.5, special: 'swarm_event' },
      { minute: 2.4, special: 'elite_surge' },
      { minute: 3.5, special: 'swarm_event' },
      { minute: 4.75, special: 'death_wave' },
    ],
    waveEverySeconds: 15,
    bosses: { everyMinutes: 1, waits: false, trickleFactor: 1, frailty: 4 },
    elites: { firstSeconds: 25, everySeconds: 30, giveOrTakeSeconds: 6 },
    openingCrowd: 40,
    firstSpellLevel: 4,
    might: 2.25,
    levelsPerCard: 2,
    xpSteepness: 0.5,
    heartChance: 0.006,
  },
});

export const MODE_NAMES = deepFreeze(Object.keys(MODES)) as readonly ModeName[];

/** The score of a rush: for each XP that a defeated enemy is worth, and for each HP that the mage has at dawn. */
export const POINTS = deepFreeze({ perXp: 10, perHpAtDawn: 100 });
