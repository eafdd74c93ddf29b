import { fromWorld, type MachineCall, worldAction } from 'retick';
import { and, not, setup, stateIn } from 'xstate';
import { BOSS_SCHEDULE, PHASES, type PhaseName, SPECIALS, type SpecialName, type WaveName } from '../data/schedule.ts';
import { millisecondsOf } from '../time.ts';
import type { Context, World } from '../world.ts';
import {
  hasBossesLeft,
  isBossOverdue,
  mustBossWait,
  nextWarningTicks,
  planFirstBoss,
  spawnScheduledBoss,
  warnOfBoss,
} from './bosses.ts';
import { areElitesSpent, isEliteAlive, nextEliteTicks, spawnAnyElite, spawnScheduledElite } from './elites.ts';
import { beginPhase, isPhaseStart, nextPhaseTicks } from './phases.ts';
import { nextStepTicks } from './scaling.ts';
import { catchBreath, endSpecial, startSpecial, upcomingSpecial } from './specials.ts';
import { nextWaveTicks, startScheduledWave, startWave } from './waves.ts';

type ForceWave = { type: 'FORCE_WAVE'; wave: WaveName };
type DirectorEvent = { type: 'SKIP' | 'BOSSES_DEFEATED' | 'ELITE_DEFEATED' | 'WAVES_DONE' } | ForceWave;

/** A delay that ends at a time on the run clock. */
const until = (clockTicks: (world: World, context: Context) => number) =>
  fromWorld((world: World, context: Context): number =>
    millisecondsOf(Math.max(1, clockTicks(world, context) - world.clockTicks)),
  );

const phase = (name: PhaseName) => ({ entry: { type: 'beginPhase', params: name } }) as const;

const special = (name: SpecialName) =>
  ({
    entry: { type: 'startSpecial', params: name },
    exit: { type: 'endSpecial', params: name },
    after: { [SPECIALS[name].lastsSeconds * 1000]: 'calm' },
  }) as const;

/**
 * Decides what comes when. Timers that fall on one tick fire in the order of the regions. A state named `due` holds its
 * spawn until a breather is over. `SKIP` enters each region again, which sets its timer from the new time.
 */
export const director = setup({
  types: { events: {} as DirectorEvent },
  actions: {
    beginPhase: worldAction(beginPhase),
    startSpecial: worldAction(startSpecial),
    endSpecial: worldAction(endSpecial),
    catchBreath: worldAction(catchBreath),
    sendSurgeElite: worldAction((world: World, context: Context) => void spawnAnyElite(world, context, 'elite')),
    planFirstBoss: worldAction(planFirstBoss),
    warnOfBoss: worldAction(warnOfBoss),
    spawnBoss: worldAction(spawnScheduledBoss),
    spawnElite: worldAction(spawnScheduledElite),
    startWave: worldAction(startScheduledWave),
    forceWave: worldAction((world: World, context: Context, _: unknown, { event }: MachineCall<unknown, ForceWave>) =>
      startWave(world, context, event.wave, 'command'),
    ),
  },
  guards: {
    isRunStart: fromWorld((world: World) => world.clockTicks === 0),
    isPhaseStart: fromWorld(isPhaseStart),
    isSpecial: fromWorld((world: World, _: Context, name: SpecialName) => upcomingSpecial(world).special === name),
    maySpawn: not(stateIn({ event: 'breather' })),
    // What a breather held back comes in the order of the regions.
    bossHasCome: not(stateIn({ boss: 'due' })),
    eliteHasCome: not(stateIn({ elite: 'due' })),
    bossesLeft: fromWorld(hasBossesLeft),
    bossMustWait: fromWorld((world: World, { machines }: Context): boolean => mustBossWait(world, machines)),
    bossOverdue: fromWorld(isBossOverdue),
    eliteLives: fromWorld(isEliteAlive),
    elitesSpent: fromWorld(areElitesSpent),
  },
  delays: {
    nextPhase: until(nextPhaseTicks),
    nextSpecial: until((world) => upcomingSpecial(world).ticks),
    nextWarning: until(nextWarningTicks),
    nextElite: until(nextEliteTicks),
    nextStep: until((world) => nextStepTicks(world.clockTicks)),
    nextWave: until(nextWaveTicks),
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
        introduction: { ...phase('introduction'), after: { nextPhase: 'escalation' } },
        escalation: { ...phase('escalation'), after: { nextPhase: 'challenge' } },
        challenge: { ...phase('challenge'), after: { nextPhase: 'chaos' } },
        chaos: { ...phase('chaos'), after: { nextPhase: 'infinite' } },
        infinite: phase('infinite'),
      },
    },
    event: {
      initial: 'calm',
      on: { SKIP: '.calm' },
      states: {
        calm: {
          after: {
            nextSpecial: (Object.keys(SPECIALS) as SpecialName[]).map((name) => ({
              guard: { type: 'isSpecial', params: name } as const,
              target: name,
            })),
          },
        },
        breather: { ...special('breather'), entry: [special('breather').entry, 'catchBreath'] },
        swarm_event: special('swarm_event'),
        elite_surge: {
          ...special('elite_surge'),
          initial: 'first',
          states: {
            first: { entry: 'sendSurgeElite', after: { [SPECIALS.elite_surge.secondsBetween * 1000]: 'second' } },
            second: { entry: 'sendSurgeElite' },
          },
        },
        death_wave: special('death_wave'),
      },
    },
    boss: {
      initial: 'quiet',
      on: {
        SKIP: [
          { guard: 'isRunStart', target: '.quiet', actions: 'planFirstBoss' },
          { target: '.warning', actions: 'planFirstBoss' },
        ],
      },
      states: {
        quiet: { after: { nextWarning: { guard: 'bossesLeft', target: 'warning' } } },
        warning: { entry: 'warnOfBoss', after: { [BOSS_SCHEDULE.warningSeconds * 1000]: 'due' } },
        due: {
          always: [
            { guard: 'bossMustWait', target: 'waiting' },
            { guard: 'maySpawn', target: 'fighting', actions: 'spawnBoss' },
          ],
        },
        fighting: {
          on: { BOSSES_DEFEATED: 'quiet' },
          after: {
            nextWarning: [
              { guard: and(['bossMustWait', 'bossOverdue']), target: 'waiting' },
              { guard: 'bossesLeft', target: 'warning' },
            ],
          },
        },
        waiting: { on: { BOSSES_DEFEATED: 'warning' } },
      },
    },
    elite: {
      initial: 'counting',
      on: { SKIP: '.counting' },
      states: {
        counting: { after: { nextElite: 'due' } },
        due: {
          always: [
            { guard: 'eliteLives', target: 'waiting' },
            { guard: 'elitesSpent', target: 'spent' },
            { guard: and(['maySpawn', 'bossHasCome']), target: 'counting', actions: 'spawnElite' },
          ],
        },
        waiting: { on: { ELITE_DEFEATED: 'due' } },
        spent: { after: { nextStep: 'due' } },
      },
    },
    wave: {
      initial: 'resting',
      on: {
        SKIP: [{ guard: 'isRunStart', target: '.resting' }, { target: '.due' }],
        FORCE_WAVE: { actions: 'forceWave' },
      },
      states: {
        resting: { after: { nextWave: 'due' }, on: { FORCE_WAVE: { target: 'marching', actions: 'forceWave' } } },
        due: {
          always: { guard: and(['maySpawn', 'bossHasCome', 'eliteHasCome']), target: 'marching', actions: 'startWave' },
        },
        marching: { after: { nextWave: 'due' }, on: { WAVES_DONE: 'resting' } },
      },
    },
  },
});
