import { fromWorld, type MachineCall, worldAction } from 'retick';
import { and, setup, stateIn } from 'xstate';
import { hasLivingBoss } from '../bosses/fights.ts';
import { PHASES, type PhaseName, SPECIALS, type SpecialName, type WaveName } from '../data/schedule.ts';
import type { Context, Region, World } from '../world.ts';
import { isBossOverdue, planFirstBoss, spawnScheduledBoss, warnOfBoss } from './bosses.ts';
import { areElitesSpent, planFirstElite, spawnScheduledElite, waitForMoreElites } from './elites.ts';
import { beginPhase, isPhaseStart } from './phases.ts';
import {
  catchBreath,
  endSpecial,
  planSpecial,
  sendFirstSurgeElite,
  sendSecondSurgeElite,
  startSpecial,
  upcomingSpecial,
} from './specials.ts';
import { planFirstWave, startScheduledWave, startWave } from './waves.ts';

type ForceWave = { type: 'FORCE_WAVE'; wave: WaveName };
type DirectorEvent =
  { type: `${Uppercase<Region>}_DUE` | 'SKIP' | 'BOSSES_DEFEATED' | 'ELITE_DEFEATED' | 'WAVES_DONE' } | ForceWave;

const phase = (name: PhaseName) => ({ entry: { type: 'beginPhase', params: name } }) as const;

const special = (name: SpecialName) =>
  ({
    entry: { type: 'startSpecial', params: name },
    exit: { type: 'endSpecial', params: name },
    on: { EVENT_DUE: 'calm', SKIP: 'calm' },
  }) as const;

const afterBreather = (region: Region) =>
  ({ guard: 'inBreather', actions: { type: 'waitOutBreather', params: region } }) as const;

const dueAgain = (region: Region) => ({ type: 'ringNow', params: region }) as const;

/**
 * Decides what comes when. Each region sets its own alarm in `world.agenda`, and `runDirector` rings the alarms
 * in the regions' order. `after` could not do that: its timers fire in the order in which they were set,
 * and a skip in time would not move them.
 */
export const director = setup({
  types: { events: {} as DirectorEvent },
  actions: {
    beginPhase: worldAction(beginPhase),
    planSpecial: worldAction(planSpecial),
    startSpecial: worldAction(startSpecial),
    endSpecial: worldAction(endSpecial),
    catchBreath: worldAction(catchBreath),
    sendFirstSurgeElite: worldAction(sendFirstSurgeElite),
    sendSecondSurgeElite: worldAction(sendSecondSurgeElite),
    planFirstBoss: worldAction(planFirstBoss),
    warnOfBoss: worldAction(warnOfBoss),
    spawnBoss: worldAction(spawnScheduledBoss),
    planFirstElite: worldAction(planFirstElite),
    spawnElite: worldAction(spawnScheduledElite),
    waitForMoreElites: worldAction(waitForMoreElites),
    planFirstWave: worldAction(planFirstWave),
    startWave: worldAction(startScheduledWave),
    forceWave: worldAction((world: World, context: Context, _: unknown, { event }: MachineCall<unknown, ForceWave>) =>
      startWave(world, context, event.wave, 'command'),
    ),
    waitOutBreather: worldAction(({ agenda }: World, _: Context, region: Region) => {
      agenda.alarms[region] = agenda.alarms.event;
    }),
    ringNow: worldAction((world: World, _: Context, region: Region) => {
      world.agenda.alarms[region] = world.clockTicks;
    }),
  },
  guards: {
    isPhaseStart: fromWorld(isPhaseStart),
    isSpecial: fromWorld(
      (world: World, _: Context, name: SpecialName) => upcomingSpecial(world.clockTicks).special === name,
    ),
    inBreather: stateIn({ event: 'breather' }),
    bossLives: fromWorld((_: World, { machines }: Context): boolean => hasLivingBoss(machines)),
    bossOverdue: fromWorld(isBossOverdue),
    elitesSpent: fromWorld(areElitesSpent),
  },
}).createMachine({
  type: 'parallel',
  states: {
    phase: {
      initial: 'introduction',
      on: {
        SKIP: (Object.keys(PHASES) as PhaseName[]).map((name) => ({
          guard: { type: 'isPhaseStart', params: name } as const,
          target: `.${name}`,
        })),
      },
      states: {
        introduction: { ...phase('introduction'), on: { PHASE_DUE: 'escalation' } },
        escalation: { ...phase('escalation'), on: { PHASE_DUE: 'challenge' } },
        challenge: { ...phase('challenge'), on: { PHASE_DUE: 'chaos' } },
        chaos: { ...phase('chaos'), on: { PHASE_DUE: 'infinite' } },
        infinite: phase('infinite'),
      },
    },
    event: {
      initial: 'calm',
      states: {
        calm: {
          entry: 'planSpecial',
          on: {
            EVENT_DUE: (Object.keys(SPECIALS) as SpecialName[]).map((name) => ({
              guard: { type: 'isSpecial', params: name } as const,
              target: name,
            })),
            SKIP: { actions: 'planSpecial' },
          },
        },
        breather: { ...special('breather'), entry: [special('breather').entry, 'catchBreath'] },
        swarm_event: special('swarm_event'),
        elite_surge: {
          ...special('elite_surge'),
          initial: 'first',
          states: {
            first: { entry: 'sendFirstSurgeElite', on: { EVENT_DUE: 'second' } },
            second: { entry: 'sendSecondSurgeElite' },
          },
        },
        death_wave: special('death_wave'),
      },
    },
    boss: {
      entry: 'planFirstBoss',
      initial: 'quiet',
      on: { SKIP: { target: '.quiet', actions: 'planFirstBoss' } },
      states: {
        quiet: { on: { BOSS_DUE: 'warning' } },
        warning: {
          entry: 'warnOfBoss',
          on: {
            BOSS_DUE: [
              { guard: 'bossLives', target: 'waiting' },
              afterBreather('boss'),
              { target: 'fighting', actions: 'spawnBoss' },
            ],
          },
        },
        fighting: {
          on: {
            BOSSES_DEFEATED: 'quiet',
            BOSS_DUE: [{ guard: and(['bossLives', 'bossOverdue']), target: 'waiting' }, { target: 'warning' }],
          },
        },
        waiting: { on: { BOSSES_DEFEATED: 'warning' } },
      },
    },
    elite: {
      entry: 'planFirstElite',
      initial: 'resting',
      on: {
        SKIP: { actions: 'planFirstElite' },
        ELITE_DUE: [
          { guard: 'elitesSpent', target: '.spent' },
          afterBreather('elite'),
          { target: '.roaming', actions: 'spawnElite' },
        ],
      },
      states: {
        resting: {},
        roaming: { on: { ELITE_DEFEATED: 'resting', ELITE_DUE: 'waiting' } },
        waiting: {
          on: {
            ELITE_DEFEATED: { target: 'resting', actions: dueAgain('elite') },
            SKIP: { target: 'roaming', actions: 'planFirstElite' },
          },
        },
        spent: { entry: 'waitForMoreElites' },
      },
    },
    wave: {
      entry: 'planFirstWave',
      initial: 'resting',
      on: {
        SKIP: { actions: 'planFirstWave' },
        WAVE_DUE: [
          { ...afterBreather('wave'), target: '.held' },
          { target: '.marching', actions: 'startWave' },
        ],
        FORCE_WAVE: { target: '.marching', actions: 'forceWave' },
      },
      states: {
        resting: {},
        held: { on: { SKIP: { target: 'resting', actions: 'planFirstWave' } } },
        marching: { on: { WAVES_DONE: 'resting' } },
      },
    },
  },
});
