import { fromWorld } from 'retick';
import { setup } from 'xstate';
import type { World } from './world.ts';

export const scene = setup({
  types: { events: {} as { type: 'START' | 'PAUSE' | 'RESUME' | 'LEVEL_UP' | 'CHOOSE' | 'WIN' | 'END' } },
  guards: { skipsTitle: fromWorld((world: World) => world.autoplayMenus) },
}).createMachine({
  initial: 'title',
  states: {
    title: { always: { guard: 'skipsTitle', target: 'playing' }, on: { START: 'playing' } },
    playing: { on: { PAUSE: 'paused', LEVEL_UP: 'levelUp', WIN: 'victory', END: 'gameOver' } },
    levelUp: { on: { CHOOSE: 'playing' } },
    victory: { on: { CHOOSE: 'playing', END: 'gameOver' } },
    paused: { on: { RESUME: 'playing' } },
    gameOver: { type: 'final' },
  },
});
