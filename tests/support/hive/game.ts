import { defineGame } from 'retick';
import { setup } from 'xstate';

export interface World {
  motto: string;
  queen: string;
  x: number;
  honey: number;
  spike: number;
  bees: { id: number; x: number; y: number }[];
}

export const DEATH_TICKS = 200;
export const SPIKE_TICK = 1777;

const day = setup({}).createMachine({
  type: 'parallel',
  states: {
    sky: { initial: 'light', states: { light: { after: { 10000: 'dark' } }, dark: { after: { 5000: 'light' } } } },
    door: { initial: 'shut', states: { shut: { on: { DOOR: 'open' } }, open: { on: { DOOR: 'shut' } }, burnt: {} } },
  },
});

/** A game for testing the replay page: hundreds of entities, parallel states, and text that the player chose. */
export default defineGame({
  id: 'hive',
  version: 1,
  title: 'Hive',
  input: { buttons: ['right', 'door', 'fail'] },
  machines: { day },
  milestones: ['bee_died'],
  init: ({ random, setup }): World => ({
    motto: String(setup.motto ?? 'buzz'),
    queen: String(setup.queen ?? ''),
    x: 0,
    honey: 0,
    spike: 0,
    bees: Array.from({ length: 250 }, (_, index) => ({ id: index + 1, x: random.int(0, 320), y: random.int(0, 180) })),
  }),
  tick(world, { tick, inputs: [input], pressed, random, machines, emit }) {
    if (input.fail) throw new Error('the comb fell');
    if (input.right) world.x += 1;
    if (pressed[0].door) machines.send('day', 'DOOR');
    world.spike = tick === SPIKE_TICK ? 99 : 0;
    world.bees[random.int(0, world.bees.length - 1)]!.x = random.int(0, 320);
    if (tick % 45 === 0) emit({ type: 'honey_made', jars: ++world.honey });
    if (tick % DEATH_TICKS === 0 && world.bees.length > 1)
      emit({ type: 'bee_died', id: world.bees.shift()!.id, last: world.motto });
  },
  outcome: (world) => ({ score: world.honey, over: false }),
});
