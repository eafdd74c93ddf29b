import { bossSetup } from './boss-setup.ts';

/** Baron Slime spits, then charges down a marked lane. With his shell cracked, he bursts against the wall. */
export const snail = bossSetup.createMachine({
  id: 'snail',
  initial: 'arriving',
  on: { KILLED: '.defeated' },
  states: {
    arriving: { after: { 1500: 'shelled' } },
    shelled: {
      entry: { type: 'startStage', params: { stage: 1 } },
      on: { WEAKENED: 'cracked' },
      initial: 'crawling',
      states: {
        crawling: { after: { 1700: 'swelling' } },
        swelling: { entry: 'takeAim', after: { 700: 'spitting' } },
        spitting: {
          entry: { type: 'fire', params: { kind: 'slime', count: 3, gap: 0.5, speed: 2.6 } },
          after: { 900: 'aiming' },
        },
        aiming: { entry: 'takeAim', after: { 900: 'charging' } },
        charging: { on: { HIT_WALL: 'dazed' } },
        dazed: { entry: 'thud', after: { 2000: 'crawling' } },
      },
    },
    cracked: {
      entry: { type: 'startStage', params: { stage: 2 } },
      initial: 'calling',
      states: {
        calling: { entry: { type: 'call', params: { kind: 'aphid', count: 3 } }, after: { 700: 'crawling' } },
        crawling: { after: { 1500: 'aiming' } },
        aiming: { entry: 'takeAim', after: { 700: 'charging' } },
        charging: { on: { HIT_WALL: 'dazed' } },
        dazed: {
          entry: ['thud', { type: 'fire', params: { kind: 'slime', count: 14, speed: 2.2 } }],
          after: { 2200: 'calling' },
        },
      },
    },
    defeated: { type: 'final', entry: { type: 'defeat', params: { boss: 'snail' } } },
  },
});
