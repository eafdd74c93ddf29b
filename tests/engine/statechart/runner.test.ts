import { describe, expect, test } from 'vitest';
import { createMachine, spawnChild } from 'xstate';
import { advance, defineGame, start } from '../../../engine/index.ts';

const gameOf = (machines, tick = () => {}) =>
  defineGame({
    id: 'charts',
    version: 1,
    tickRate: 50,
    input: {},
    init: () => ({ clock: 0 }),
    machines,
    tick,
    outcome: () => ({ score: 0, over: false }),
  });
describe('machines in a game', () => {
  const blinker = createMachine({ initial: 'on', states: { on: { after: { 100: 'off' } }, off: {} } });
  const run = (game, ticks) => advance(game, start(game, { seed: 1 }).state, [{ ticks }]);

  test('a delay runs on the machine’s own clock, so a pause stops it', () => {
    const game = gameOf({ chart: { machine: blinker, clock: (world) => world.clock } }, (world, { tick }) => {
      if (tick > 10) world.clock += 1;
    });
    expect(run(game, 30).events).toMatchObject([{ tick: 16, type: 'machine.transition', from: 'on', to: 'off' }]);
  });

  test('fireTimers fires on the tick that raises the clock, and breaks a tie by the order of the chart', () => {
    const regions = createMachine({
      type: 'parallel',
      states: {
        // Its second timer is set after the other region's, and falls due with it.
        upper: { initial: 'a', states: { a: { after: { 40: 'b' } }, b: { after: { 60: 'c' } }, c: {} } },
        lower: { initial: 'a', states: { a: { after: { 100: 'b' } }, b: {} } },
      },
    });
    const game = gameOf({ chart: { machine: regions, clock: (world) => world.clock } }, (world, { machines }) => {
      world.clock += 1;
      machines.fireTimers('chart');
    });
    expect(run(game, 9).events.map(({ tick, to }) => [tick, to.upper, to.lower])).toEqual([
      [2, 'b', 'a'],
      [5, 'c', 'a'],
      [5, 'c', 'b'],
    ]);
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
      () =>
        run(gameOf({ chart: createMachine({ initial: 'a', states: { a: { always: 'b' }, b: { always: 'a' } } }) }), 1),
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
