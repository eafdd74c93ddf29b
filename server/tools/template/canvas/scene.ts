import { fromWorld, worldAction } from 'retick';
import { setup } from 'xstate';
import type { Context, World } from './rules.ts';

/** The game's machines, by name. With this, a mistyped key, state or event does not compile. */
export interface Charts {
  scene: typeof scene;
}

/** Decides which scene holds. Its `after` delays run on ticks, so they replay exactly. */
export const scene = setup({
  types: { events: {} as { type: 'START' | 'MISS' } },
  guards: { outOfLives: fromWorld((world: World) => world.lives === 0) },
  actions: {
    clearSky: worldAction((world: World) => {
      world.stars = [];
    }),
    endNight: worldAction((world: World, { emit }: Context) => emit({ type: 'night_ended', score: world.score })),
  },
}).createMachine({
  id: 'scene',
  initial: 'title',
  states: {
    title: { on: { START: 'playing' } },
    playing: {
      initial: 'falling',
      states: {
        falling: { on: { MISS: [{ guard: 'outOfLives', target: '#scene.over' }, { target: 'resting' }] } },
        resting: { entry: 'clearSky', after: { 1000: 'falling' } },
      },
    },
    over: { type: 'final', entry: 'endNight' },
  },
});
