import { describe, expect, test } from 'vitest';
import { createMachine } from 'xstate';
import {
  advance,
  defineGame,
  diff,
  prepare,
  record,
  seal,
  start,
  step,
  Timeline,
  verify,
  worldAction,
} from '../../engine/index.ts';
import { Recorder } from '../../engine/run/index.ts';
import { emptyScript } from '../support/scripts.ts';
import { tapeResource } from '../support/tape.ts';

function make(changes = {}, rules = {}) {
  const { tape, live, counts } = tapeResource(changes);
  const game = defineGame({
    id: 'tape',
    version: 1,
    tickRate: 10,
    input: { buttons: ['go'] },
    resources: { tape },
    init: ({ resources }) => ({ first: resources.tape.cells[0] }),
    tick: (_, { tick, resources }) => void resources.tape.turn(tick),
    outcome: () => ({ score: 0, over: false }),
    ...rules,
  });
  return { game, live, counts, script: emptyScript(game, 45) };
}

/** Plays as usual, and on tick 12 also does something else. */
const onTick12 = (act) => ({
  tick(_, { tick, resources }) {
    resources.tape.turn(tick);
    if (tick === 12) act(resources.tape, resources);
  },
});
const fail = () => {
  throw new Error('boom');
};
const faultOf = (run) => {
  try {
    return run().fault;
  } catch (error) {
    return error;
  }
};

const WAYS = {
  step: ({ game }) => Array.from({ length: 15 }).reduce(({ state }) => step(game, state), start(game, { seed: 1 })),
  advance: ({ game }) => advance(game, start(game, { seed: 1 }).state, [{ ticks: 45 }]),
  record: ({ game }) => record(game, { seed: 1, ticks: 45, bot: 'random' }),
  verify: ({ game, script }) => verify(game, script),
  'verify in the immer mode': ({ game, script }) => verify(game, script, { engine: 'immer' }),
  diff({ game, script }) {
    const later = { ...script, inputs: [{ tick: 40, player: 0, held: ['go'] }] };
    return { fault: diff({ game, replay: script }, { game, replay: later }).fault?.error };
  },
  seeks({ game, script }) {
    const timeline = new Timeline(game, script);
    try {
      return [33, 2, 45, 0, 21].map((tick) => timeline.seek(tick));
    } finally {
      timeline.dispose();
    }
  },
};

describe.each(Object.entries(WAYS))('%s', (_, play) => {
  test('disposes of all that it made', () => {
    const made = make();
    expect(faultOf(() => play(made))).toBeUndefined();
    expect(made.counts.create).toBeGreaterThan(0);
    expect(made.live.size).toBe(0);
  });

  test.each([
    ['tick 12: boom', {}, onTick12(fail)],
    ['tick 0: boom', {}, { init: fail }],
    ['tick 0: resources.tape.create: boom', { create: fail }, {}],
    ['tick 0: resources.tape.save: boom', { save: fail }, {}],
  ])('and after the fault "%s"', (message, changes, rules) => {
    const made = make(changes, rules);
    expect(faultOf(() => play(made)).message).toContain(message);
    expect(made.live.size).toBe(0);
  });
});

test.each([
  [{ load: fail }, 'resources.tape.load: boom'],
  [{ load: () => null }, 'resources.tape.load: it returned null'],
  [{ create: async () => ({}) }, 'resources.tape.create: it returned a promise'],
  [{ save: () => [1] }, 'resources.tape.save: it must return a Uint8Array'],
  [{ inspect: fail }, 'resources.tape.inspect: boom'],
  [{ inspect: (tape) => tape.turn(1) }, 'resources.tape.inspect: it may only read'],
  [{ dispose: fail }, 'resources.tape.dispose: boom'],
  [{ load: undefined }, 'resources.tape.load must be a function'],
])('an error names the resource and the cause: %#', (changes, message) => {
  expect(() => WAYS.step(make(changes))).toThrow(message);
});

test('a dispose that fails after a fault does not hide it', () => {
  expect(WAYS.verify(make({ dispose: fail }, onTick12(fail))).fault.message).toBe('tape failed at tick 12: boom');
});

test('a rule cannot swap a resource for another', () => {
  const made = make(
    {},
    onTick12((_, resources) => Object.assign(resources, { tape: {} })),
  );
  expect(WAYS.verify(made).fault.message).toMatch(/tick 12: .*read only property 'tape'/);
});

test('prepare runs once, and nothing runs before it', async () => {
  let calls = 0;
  const made = make({ prepare: async () => void calls++ });
  for (const play of Object.values(WAYS)) expect(() => play(made)).toThrow('await prepare(game)');
  await Promise.all([prepare(made.game), prepare(made.game)]);
  expect([calls, WAYS.verify(made).ok]).toEqual([1, true]);
  await expect(prepare(make({ prepare: fail }).game)).rejects.toThrow('resources.tape.prepare: boom');
});

test('step is a pure function of its state', () => {
  const { game } = make();
  const { state } = start(game, { seed: 9 });
  expect(step(game, state).state).toEqual(step(game, state).state);
  expect(state).toMatchObject({ world: { first: 9 }, resources: { tape: { cells: [9, 2, 3, 4, 5] } } });
  expect(state.savedResources).toEqual({ tape: Uint8Array.of(9, 2, 3, 4, 5) });
});

test('live play saves only for checkpoints, never restores, and takes back a tick that failed', () => {
  const { game, counts, live } = make({}, onTick12(fail));
  const recorder = Recorder.start(game, { seed: 1 });
  for (let tick = 1; tick < 12; tick++) recorder.tick([]);
  expect(counts).toEqual({ create: 1, load: 0, save: 2 });
  expect(() => recorder.tick([])).toThrow('boom');
  expect(verify(make().game, recorder.replay)).toMatchObject({ ok: true, ticks: 11 });
  recorder.dispose();
  expect(live.size).toBe(0);
});

test('commands, moves and world actions get the resources', () => {
  const write =
    (cell) =>
    (_, { resources }) =>
      resources.tape.cells.set([99], cell);
  const { game } = make(
    {},
    {
      tick() {},
      commands: { poke: { run: write(1) } },
      moves: { poke: { run: write(2) } },
      machines: { once: createMachine({ entry: worldAction(write(3)) }) },
    },
  );
  const poke = [{ name: 'poke', args: [] }];
  const { state } = step(game, start(game, { seed: 1 }).state, [], { commands: poke, moves: poke });
  expect(state.resources.tape.cells).toEqual([1, 99, 99, 99, 5]);
});

test('an outcome and a bot may read a resource, but not change it', () => {
  const play = (rules) => record(make({}, rules).game, { seed: 7, ticks: 3, bot: rules.bots ? 'own' : 'random' });
  const scored = (score) => ({ tick() {}, outcome: (_, __, { tape }) => ({ score: score(tape), over: false }) });
  const bot = (go) => ({
    bots: {
      own:
        () =>
        (_, { resources }) => ({ go: go(resources.tape) > 0 }),
    },
  });
  expect(play(scored((tape) => tape.cells[0])).outcome.score).toBe(7);
  expect(play(bot((tape) => tape.cells[0])).replay.inputs).toMatchObject([{ held: ['go'] }]);
  expect(() => play(scored((tape) => tape.turn(1)))).toThrow('outcome changed resources.tape');
  expect(() => play(bot((tape) => tape.turn(1)))).toThrow('It changed resources.tape');
});

describe('a change within a resource', () => {
  const nudge = onTick12((tape) => tape.cells[3]++);
  const compare = (changes, options) => {
    const [a, b] = [make(changes), make(changes, nudge)];
    return diff({ game: a.game, replay: a.script }, { game: b.game, replay: a.script }, options);
  };

  test('fails the next checkpoint', () => {
    const { game, script } = make();
    expect(verify(make({}, nudge).game, seal(game, script).replay).desync).toEqual({ tick: 20, lastGoodTick: 10 });
  });

  test('is named by its path', () => {
    expect(compare({})).toMatchObject({ tick: 12, changes: [{ path: 'resources.tape.cells[3]' }] });
  });

  test.each([undefined, () => ({ cells: [] })])('is found on its tick where inspect does not show it', (inspect) => {
    const bytes = expect.stringMatching(/^5 saved bytes, hash \w{8}$/);
    expect(compare({ inspect })).toMatchObject({ tick: 12, changes: [{ path: 'resources.tape', a: bytes, b: bytes }] });
  });

  test.each(['resources', 'resources.tape', 'resources.tape.cells[*]'])('can be ignored as %s', (path) => {
    expect(compare({}, { ignore: [path] }).same).toBe(true);
  });
});
