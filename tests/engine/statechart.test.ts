import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assign, createActor, createMachine, raise, SimulatedClock, setup, spawnChild } from 'xstate';
import { advance, defineGame, start, step, worldAction } from '../../engine/index.ts';
import { SEEDED } from '../support/scripts.ts';

const TICK_MILLISECONDS = 20;
const count = assign({ count: ({ context }) => context.count + 1 });
const note = (text) => ({ type: 'note', params: text });
const noted = (name, config = {}) => ({ entry: note(`+${name}`), exit: note(`-${name}`), ...config });

const CONFIGS = {
  'parallel states with after and raise': {
    type: 'parallel',
    states: {
      light: {
        initial: 'green',
        states: {
          green: noted('green', { after: { 100: 'amber' }, on: { A: { target: 'green', reenter: true } } }),
          amber: noted('amber', { after: { 60: { target: 'red', actions: raise({ type: 'WALK' }) } } }),
          red: noted('red', { after: { 140: 'green' }, on: { B: 'green' } }),
        },
      },
      walker: {
        initial: 'waiting',
        states: {
          waiting: noted('waiting', { on: { WALK: 'walking', C: { actions: raise({ type: 'B' }, { delay: 40 }) } } }),
          walking: noted('walking', { after: { 140: { target: 'waiting', actions: count } }, on: { B: 'waiting' } }),
        },
      },
    },
  },
  'shallow and deep history': {
    initial: 'on',
    states: {
      on: noted('on', {
        initial: 'low',
        on: { A: 'off' },
        states: {
          shallow: { type: 'history' },
          deep: { type: 'history', history: 'deep' },
          low: noted('low', { after: { 80: 'high' } }),
          high: noted('high', {
            type: 'parallel',
            on: { C: 'low' },
            states: {
              fan: { initial: 'slow', states: { slow: noted('slow', { on: { B: 'fast' } }), fast: noted('fast') } },
              lamp: { initial: 'dim', states: { dim: noted('dim', { after: { 60: 'lit' } }), lit: noted('lit') } },
            },
          }),
        },
      }),
      off: noted('off', { on: { A: 'on', B: 'on.shallow', C: 'on.deep' } }),
    },
  },
  'always, guards and final states': {
    initial: 'round',
    on: { C: { actions: [count, note('root')] } },
    states: {
      round: noted('round', {
        initial: 'idle',
        onDone: 'judge',
        states: {
          idle: noted('idle', { on: { A: { target: 'check', actions: count } }, after: { 200: 'end' } }),
          check: noted('check', {
            always: [{ guard: ({ context }) => context.count % 3 === 0, target: 'end' }, { target: 'idle' }],
          }),
          end: { type: 'final' },
        },
      }),
      judge: { always: [{ guard: ({ context }) => context.count > 11, target: 'over' }, { target: 'round' }] },
      over: { type: 'final', entry: note('over') },
    },
  },
};

const gameOf = (machines, tick = () => {}) =>
  defineGame({
    id: 'charts',
    version: 1,
    tickRate: 1000 / TICK_MILLISECONDS,
    input: {},
    init: () => ({ notes: [], clock: 0 }),
    machines,
    commands: { send: { run: (_, { machines }, type) => machines.send('chart', type) } },
    tick,
    outcome: () => ({ score: 0, over: false }),
  });
const noteInWorld = worldAction((world, _, text) => void world.notes.push(text));
const machineOf = (config, action = noteInWorld) =>
  setup({ actions: { note: action } }).createMachine({ context: { count: 0 }, ...config });

describe('the runner agrees with createActor on a simulated clock', () => {
  const ticks = fc.array(fc.oneof(fc.constant([]), fc.array(fc.constantFrom('A', 'B', 'C'), { maxLength: 2 })), {
    maxLength: 80,
    size: 'max',
  });

  test.each(Object.entries(CONFIGS))('%s', (_, config) => {
    const game = gameOf({ chart: machineOf(config) });
    fc.assert(
      fc.property(ticks, (sequence) => {
        const notes = [];
        const clock = new SimulatedClock();
        const actor = createActor(
          machineOf(config, (_, text) => notes.push(text)),
          { clock },
        ).start();
        let { state } = start(game, { seed: 1 });
        for (const events of sequence) {
          // A tick's commands come before the timers that fall due on it.
          const due = [...clock.timeouts.values()];
          clock._now += TICK_MILLISECONDS;
          for (const type of events) if (actor.getSnapshot().status === 'active') actor.send({ type });
          if (due.length > 0) clock.increment(0);
          const commands = events.map((type) => ({ name: 'send', args: [type] }));
          state = step(game, JSON.parse(JSON.stringify(state)), [], { commands }).state;
          const { value, context, status } = actor.getSnapshot();
          expect(state.machines.chart).toMatchObject({ context, done: status === 'done' });
          expect([state.machines.chart.value, state.world.notes]).toEqual([value, notes]);
        }
      }),
      SEEDED,
    );
  });
});

describe('machines in a game', () => {
  const blinker = machineOf({ initial: 'on', states: { on: { after: { 100: 'off' } }, off: {} } });
  const run = (game, ticks) => advance(game, start(game, { seed: 1 }).state, [{ ticks }]);

  test('a delay runs on the machine’s own clock, so a pause stops it', () => {
    const game = gameOf({ chart: { machine: blinker, clock: (world) => world.clock } }, (world, { tick }) => {
      if (tick > 10) world.clock += 1;
    });
    expect(run(game, 30).events).toMatchObject([{ tick: 16, type: 'machine.transition', from: 'on', to: 'off' }]);
  });

  test('instances start and stop by key, and a stopped one loses its timers', () => {
    const game = gameOf({ boss: { machine: blinker, autostart: false } }, (_, { tick, machines }) => {
      if (tick <= 2) machines.start('boss', { key: `boss-${tick}` });
      if (tick === 4) machines.stop('boss-1');
    });
    expect(run(game, 20).events.map(({ tick, key, to }) => [tick, key, to])).toEqual([
      [1, 'boss-1', 'on'],
      [2, 'boss-2', 'on'],
      [4, 'boss-1', null],
      [7, 'boss-2', 'off'],
    ]);
  });

  test.each([
    ['an invoked actor', () => gameOf({ chart: createMachine({ invoke: { src: blinker } }) }), /invokes an actor/],
    ['a spawned child', () => run(gameOf({ chart: createMachine({ entry: spawnChild(blinker) }) }), 1), /cannot hold/],
    [
      'an endless always',
      () => run(gameOf({ chart: machineOf({ initial: 'a', states: { a: { always: 'b' }, b: { always: 'a' } } }) }), 1),
      /Infinite loop/,
    ],
    [
      'a misspelt state',
      () =>
        run(
          gameOf({ chart: blinker }, (_, { machines }) => machines.matches('chart', 'of')),
          1,
        ),
      /no state "of". It has: on, off/,
    ],
  ])('%s is refused', (_, call, message) => {
    expect(call).toThrow(message);
  });
});
