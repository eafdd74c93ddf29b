import { describe, expect, test } from 'vitest';
import { assign, createMachine, enqueueActions, sendParent, sendTo, spawnChild } from 'xstate';
import { HOST_MODULES, openRules, readMachines } from '../../../engine/game/index.ts';
import { defineGame, fromWorld, record, verify, worldAction } from '../../../engine/index.ts';
import { Playback } from '../../../engine/run/index.ts';

const definition = (chart, sends = []) => ({
  id: 'charts',
  version: 1,
  input: {},
  init: () => ({ hp: 5, clock: 100, notes: [] }),
  machines: { chart },
  tick(world, { tick, machines }) {
    const send = sends[tick - 1];
    if (typeof send === 'function') send(world, machines);
    else if (send) machines.send('chart', send);
  },
  outcome: () => ({ score: 0, over: false }),
});

/** Sends one event on each tick. */
function play(engine, chart, ...sends) {
  const script = { game: 'charts', engine, seed: 1, setup: {}, ticks: sends.length, inputs: [], commands: [] };
  const playback = Playback.start(defineGame(definition(chart, sends)), script);
  const events = sends.flatMap(() => playback.next());
  const { machines, world } = playback.simulation.snapshot();
  return { ...machines.chart, machines, world, events };
}

const onGo = (actions, rest = {}) =>
  createMachine({
    initial: 'a',
    states: { a: { on: { GO: { target: 'b', actions } } }, b: { on: { NEXT: 'c' }, ...rest }, c: {} },
  });
const hit = worldAction((world) => {
  world.hp -= 5;
});
const noteState = worldAction((world, { machines }) => void world.notes.push(machines.value('chart')));

describe('engine 1 stays as it was released, and engine 2 follows XState', () => {
  test('an always guard after an action', () => {
    const chart = onGo(hit, { always: { guard: fromWorld((world) => world.hp === 0), target: 'c' } });
    expect([1, 2].map((engine) => play(engine, chart, 'GO').value)).toEqual(['b', 'c']);
  });

  test('a timer after an action that sets the clock', () => {
    const machine = onGo(
      worldAction((world) => {
        world.clock = 0;
      }),
      { after: { 1000: 'c' } },
    );
    const chart = { machine, clock: (world) => world.clock };
    expect([1, 2].map((engine) => play(engine, chart, 'GO').timers[0].due)).toEqual([160, 60]);
  });

  test.each([
    ['a state', 'scene', 'level 1.5'],
    ['a machine', 'game.scene', 'level'],
  ])('history under %s with a dot in its name', (_, id, name) => {
    const level = {
      initial: 'a',
      on: { PAUSE: 'paused' },
      states: { a: { on: { NEXT: 'b' } }, b: {}, back: { id: 'back', type: 'history' } },
    };
    const chart = createMachine({ id, initial: name, states: { [name]: level, paused: { on: { PAUSE: '#back' } } } });
    expect(() => play(1, chart, 'NEXT', 'PAUSE', 'PAUSE')).toThrow(/tick 3: Child state/);
    expect(play(2, chart, 'NEXT', 'PAUSE', 'PAUSE').value).toEqual({ [name]: 'b' });
  });

  test.each([
    ['self.send', ({ self }) => self.send({ type: 'NEXT' }), /send is not a function/],
    ['sendTo itself', sendTo(({ self }) => self, { type: 'NEXT' }), /uses xstate.sendTo/],
  ])('%s', (_, action, message) => {
    expect(() => play(1, onGo(action), 'GO')).toThrow(message);
    expect(play(2, onGo(action), 'GO').value).toBe('c');
  });

  test('a field of the context that is cleared with undefined', () => {
    const chart = onGo([assign({ target: 3, kept: 1 }), assign({ target: undefined })]);
    expect(() => play(1, chart, 'GO')).toThrow(/context.target is undefined/);
    expect(play(2, chart, 'GO').context).toStrictEqual({ kept: 1 });
  });
});

describe.each([1, 2])('under engine %i', (engine) => {
  test('an action sees the state that it leads to, and its events follow the transition’s', () => {
    const shout = worldAction((_, { emit }) => emit({ type: 'shouted' }));
    const { world, events } = play(engine, onGo([noteState, shout], { after: { 50: 'c' }, entry: noteState }), 'GO');
    expect(world.notes).toEqual(['b', 'b']);
    expect(events).toMatchObject([
      { type: 'machine.transition', from: 'a', to: 'b', taken: ['a: GO'] },
      { type: 'shouted' },
    ]);
  });

  test('an action that stops its own instance leaves nothing of it', () => {
    const stop = worldAction((_, { machines }) => machines.stop('chart'));
    const { machines, world } = play(engine, onGo([stop, hit], { always: 'c' }), 'GO');
    expect([machines, world.hp]).toEqual([{}, 0]);
  });

  test('an action that restarts its own instance leaves the new one alone', () => {
    const restart = worldAction((_, { machines }) => machines.start('chart'));
    expect(play(engine, onGo(restart, { after: { 50: 'c' } }), 'GO')).toMatchObject({ value: 'a', timers: [] });
  });

  test('actions that send without end are stopped', () => {
    const again = worldAction((_, { machines }) => machines.send('chart', 'GO'));
    expect(() => play(engine, createMachine({ on: { GO: { actions: again } } }), 'GO')).toThrow(
      /send it GO without end/,
    );
  });
});

test('a transition whose error the game catches leaves the machine as it was', () => {
  const fail = worldAction(() => JSON.parse('?'));
  const attempt = (_, machines) => expect(() => machines.send('chart', 'GO')).toThrow(SyntaxError);
  expect(play(2, onGo(fail), attempt).value).toBe('a');
});

test('an action that changes its context in place does not change the next run', () => {
  const chart = createMachine({ context: { list: [] }, entry: ({ context }) => context.list.push(1) });
  expect([play(2, chart).context, play(2, chart).context]).toEqual([{ list: [1] }, { list: [1] }]);
});

test('a view finds a state with a dot in its name', () => {
  const { matches } = readMachines({ chart: { value: { 'level 1.5': 'a.b' } } });
  const paths = ['level 1.5', 'level 1.5.a.b', 'level 1', 'level 1.5.a', 'constructor'];
  expect(paths.map((path) => matches('chart', path))).toEqual([true, true, false, false, false]);
});

describe('what a replay cannot hold', () => {
  const child = createMachine({});

  describe.each([
    ['spawnChild', onGo(spawnChild(child)), /chart spawns an actor in "a".*machines\.start/],
    ['a named spawnChild', onGo('make').provide({ actions: { make: spawnChild(child) } }), /spawns an actor in "a"/],
    ['sendTo another actor', onGo([], { exit: sendTo('boss', { type: 'HI' }) }), /sends to the actor "boss" in "b"/],
    ['sendParent', onGo(sendParent({ type: 'HI' })), /sends to the actor "#_parent"/],
    ['an action that does not exist', onGo({ type: 'hael' }), /chart has no action "hael"/],
  ])('%s', (_, chart, message) => {
    test('is refused when the game is defined', () => {
      expect(() => defineGame(definition(chart))).toThrow(message);
    });

    test('does not keep a cartridge from playing its old replays, and is refused when a new run starts', () => {
      const game = openRules(
        (require) => ({ default: require('retick').defineGame(definition(chart)) }),
        'old',
        HOST_MODULES,
      );
      const options = { seed: 1, ticks: 70, bot: 'random' };
      expect(verify(game, record(game, { ...options, engine: 1 }).replay)).toMatchObject({ ok: true, ticks: 70 });
      expect(() => record(game, options)).toThrow(message);
    });
  });

  test.each([
    ['spawn in assign', assign({ child: ({ spawn }) => spawn(child) }), /spawns an actor/],
    ['an enqueued spawnChild', enqueueActions(({ enqueue }) => enqueue.spawnChild(child)), /spawns an actor/],
    ['sendTo a computed actor', sendTo(() => ({}), { type: 'HI' }), /sends to another actor/],
    ['self.subscribe', ({ self }) => self.subscribe(() => {}), /listens to an actor/],
  ])('%s, which is hidden in a function, is refused when it runs', (_, action, message) => {
    expect(() => play(2, onGo(action), 'GO')).toThrow(message);
  });
});
