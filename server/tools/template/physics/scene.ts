import { fromWorld, worldAction } from 'retick';
import { setup } from 'xstate';
import { type Context, cutRope, hangHouse, scoreHouse } from './rules.ts';
import { HOUSES, type World } from './world.ts';

/** The game's machines, by name. With this, a mistyped key, state or event does not compile. */
export interface Charts {
  scene: typeof scene;
}

/** Decides which scene holds. Its `after` delays run on ticks, so they replay exactly. */
export const scene = setup({
  types: { events: {} as { type: 'START' | 'DROP' | 'STILL' } },
  guards: { isDone: fromWorld((world: World) => world.lives === 0 || world.built === HOUSES) },
  actions: {
    hangHouse: worldAction(hangHouse),
    cutRope: worldAction(cutRope),
    scoreHouse: worldAction(scoreHouse),
    endDay: worldAction((world: World, { emit }: Context) => emit({ type: 'day_ended', score: world.score })),
  },
}).createMachine({
  id: 'scene',
  initial: 'title',
  states: {
    title: { on: { START: 'playing' } },
    playing: {
      initial: 'aiming',
      states: {
        aiming: { entry: 'hangHouse', on: { DROP: 'falling' } },
        // A tall town may never stop swaying.
        falling: { entry: 'cutRope', on: { STILL: 'scoring' }, after: { 3000: 'scoring' } },
        scoring: {
          entry: 'scoreHouse',
          after: { 800: [{ guard: 'isDone', target: '#scene.over' }, { target: 'aiming' }] },
        },
      },
    },
    over: { type: 'final', entry: 'endDay' },
  },
});
