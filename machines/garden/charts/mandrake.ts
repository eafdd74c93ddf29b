import { LEAP_TICKS } from '../data/pests.ts';
import { bossSetup } from './boss-setup.ts';

/** The Old Mandrake strikes with its roots, then blooms in spirals of petals, and at last pulls itself up and leaps. */
export const mandrake = bossSetup.createMachine({
  id: 'mandrake',
  initial: 'arriving',
  on: { KILLED: '.defeated' },
  states: {
    arriving: { after: { 1500: 'rooted' } },
    rooted: {
      entry: { type: 'startStage', params: { stage: 1 } },
      on: { WEAKENED: 'blooming' },
      initial: 'rooting',
      states: {
        rooting: { entry: { type: 'sendRoots', params: { lines: 5 } }, after: { 1500: 'swelling' } },
        swelling: { entry: 'takeAim', after: { 700: 'shrieking' } },
        shrieking: {
          entry: { type: 'fire', params: { kind: 'spore', count: 15, speed: 2.3 } },
          after: { 900: 'rooting' },
        },
      },
    },
    blooming: {
      entry: { type: 'startStage', params: { stage: 2 } },
      on: { WEAKENED: 'uprooted' },
      initial: 'calling',
      states: {
        calling: { entry: { type: 'call', params: { kind: 'flytrap', count: 3 } }, after: { 600: 'swelling' } },
        swelling: { entry: 'takeAim', after: { 800: 'spiralling' } },
        spiralling: { after: { 3200: 'rooting' } },
        rooting: { entry: { type: 'sendRoots', params: { lines: 3 } }, after: { 1800: 'calling' } },
      },
    },
    uprooted: {
      entry: { type: 'startStage', params: { stage: 3 } },
      initial: 'crouching',
      states: {
        crouching: { entry: 'takeAim', after: { 600: 'leaping' } },
        leaping: { entry: 'leap', after: { [(LEAP_TICKS * 1000) / 60]: 'landing' } },
        landing: {
          entry: ['land', 'thud', { type: 'fire', params: { kind: 'petal', count: 16, speed: 2.6 } }],
          after: { 900: 'rooting' },
        },
        rooting: { entry: { type: 'sendRoots', params: { lines: 6 } }, after: { 1700: 'crouching' } },
      },
    },
    defeated: { type: 'final', entry: { type: 'defeat', params: { boss: 'mandrake' } } },
  },
});
