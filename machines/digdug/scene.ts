import { fromWorld, worldAction } from 'retick';
import { setup } from 'xstate';
import { MENUS, type Mode, ROUNDS, SCENE } from './data.ts';
import { returnToStarts, startRound } from './rounds.ts';
import type { Context, World } from './world.ts';

type MenuEvent = (typeof MENUS)[keyof typeof MENUS][number]['event'];

function begin(world: World, context: Context, mode: Mode): void {
  world.mode = mode;
  startRound(world, context, 1);
}

export const scene = setup({
  types: { events: {} as { type: MenuEvent | 'PAUSE' | 'HIT' | 'CLEARED' | 'SKIP' } },
  actions: {
    enter: worldAction((world: World, { tick }: Context) => {
      world.sceneTick = tick;
      world.cursor = 0;
    }),
    offerMode: worldAction((world: World) => {
      if (world.mode === 'endless') world.cursor = MENUS.menu.findIndex(({ event }) => event === 'ENDLESS');
    }),
    switchLook: worldAction((world: World) => {
      world.letters = !world.letters;
    }),
    beginClassic: worldAction((world: World, context: Context) => begin(world, context, 'classic')),
    beginEndless: worldAction((world: World, context: Context) => begin(world, context, 'endless')),
    nextRound: worldAction((world: World, context: Context) => startRound(world, context, world.round + 1)),
    restart: worldAction(returnToStarts),
    reportClear: worldAction(({ round, statistics }: World, { emit }: Context) =>
      emit({ type: 'round_cleared', round, ...statistics }),
    ),
    reportGameOver: worldAction(({ round, score }: World, { emit }: Context) =>
      emit({ type: 'game_over', round, score }),
    ),
    reportVictory: worldAction(({ lives, score }: World, { emit }: Context) => emit({ type: 'victory', lives, score })),
  },
  guards: {
    autoplay: fromWorld((world: World) => world.autoplayMenus),
    noLives: fromWorld((world: World) => world.lives === 0),
    noEnemies: fromWorld((world: World) => world.enemies.length === 0),
    lastRound: fromWorld((world: World) => world.mode === 'classic' && world.round === ROUNDS.length),
  },
  delays: { ready: SCENE.readyMs, lifeLost: SCENE.lifeLostMs, roundClear: SCENE.roundClearMs },
}).createMachine({
  id: 'scene',
  initial: 'menu',
  on: { SKIP: '.ready' },
  states: {
    menu: {
      entry: ['enter', 'offerMode'],
      always: { guard: 'autoplay', target: 'ready', actions: 'nextRound' },
      on: {
        START: { target: 'ready', actions: 'beginClassic' },
        ENDLESS: { target: 'ready', actions: 'beginEndless' },
        SWITCH_LOOK: { actions: 'switchLook' },
        CREDITS: 'credits',
      },
    },
    credits: { entry: 'enter', on: { BACK: 'menu' } },
    ready: { entry: 'enter', after: { ready: 'playing' } },
    playing: { entry: 'enter', on: { PAUSE: 'paused', HIT: 'lifeLost', CLEARED: 'roundClear' } },
    paused: { entry: 'enter', on: { BACK: 'playing', SWITCH_LOOK: { actions: 'switchLook' }, GIVE_UP: 'gameOver' } },
    lifeLost: {
      entry: 'enter',
      after: {
        lifeLost: [
          { guard: 'noLives', target: 'gameOver' },
          { guard: 'noEnemies', target: 'roundClear' },
          { target: 'ready', actions: 'restart' },
        ],
      },
    },
    roundClear: {
      entry: ['enter', 'reportClear'],
      after: {
        roundClear: [
          { guard: 'lastRound', target: 'victory' },
          { target: 'ready', actions: 'nextRound' },
        ],
      },
    },
    gameOver: { type: 'final', entry: ['enter', 'reportGameOver'] },
    victory: { type: 'final', entry: ['enter', 'reportVictory'] },
  },
});
