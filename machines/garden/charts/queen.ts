import { bossSetup } from './boss-setup.ts';

/** The Wasp Queen shoots fans of stings, then calls her swarm and drops hot honey, and at last dives. */
export const queen = bossSetup.createMachine({
  id: 'queen',
  initial: 'arriving',
  on: { KILLED: '.defeated' },
  states: {
    arriving: { after: { 1500: 'regal' } },
    regal: {
      entry: { type: 'startStage', params: { stage: 1 } },
      on: { WEAKENED: 'swarming' },
      initial: 'circling',
      states: {
        circling: { after: { 1400: 'swelling' } },
        swelling: { entry: 'takeAim', after: { 650: 'stinging' } },
        stinging: {
          entry: { type: 'fire', params: { kind: 'sting', count: 5, gap: 0.36, speed: 3.6 } },
          after: { 400: 'stingingAgain' },
        },
        stingingAgain: {
          entry: { type: 'fire', params: { kind: 'sting', count: 4, gap: 0.36, speed: 3.6 } },
          after: { 700: 'circling' },
        },
      },
    },
    swarming: {
      entry: { type: 'startStage', params: { stage: 2 } },
      on: { WEAKENED: 'furious' },
      initial: 'calling',
      states: {
        calling: { entry: { type: 'call', params: { kind: 'wasp', count: 2 } }, after: { 900: 'circling' } },
        circling: { after: { 1800: 'dripping' } },
        dripping: { entry: { type: 'dropHoney', params: { count: 6 } }, after: { 2400: 'calling' } },
      },
    },
    furious: {
      entry: { type: 'startStage', params: { stage: 3 } },
      initial: 'circling',
      states: {
        circling: { entry: { type: 'dropHoney', params: { count: 3 } }, after: { 1400: 'aiming' } },
        aiming: { entry: 'takeAim', after: { 650: 'charging' } },
        charging: { on: { HIT_WALL: 'dazed' } },
        dazed: {
          entry: ['thud', { type: 'fire', params: { kind: 'sting', count: 18, speed: 2.9 } }],
          after: { 1500: 'circling' },
        },
      },
    },
    defeated: { type: 'final', entry: { type: 'defeat', params: { boss: 'queen' } } },
  },
});
