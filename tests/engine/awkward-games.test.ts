import fc from 'fast-check';
import { applyPatches, enablePatches } from 'immer';
import { describe, expect, test } from 'vitest';
import { createMachine } from 'xstate';
import { pack, unpack } from '../../engine/base/index.ts';
import { advance, defineGame, record, seal, start, step, Timeline, verify } from '../../engine/index.ts';
import { Playback, Recorder } from '../../engine/run/index.ts';
import { Simulation } from '../../engine/tick/index.ts';
import { AWKWARD_TICKS, awkwardGame, awkwardPlans, awkwardRules, SOUND, show, UNSOUND } from '../support/awkward.ts';
import { emptyScript, SEEDED } from '../support/scripts.ts';

const repeat = (first, next) => Array.from({ length: AWKWARD_TICKS }).reduce(next, first);
const first = (game) => start(game, { seed: 1 }).state;
const script = (game) => emptyScript(game, AWKWARD_TICKS);
const unlessFault = (result) => {
  if (result.fault) throw result.fault;
  return result;
};
const endOf = (game, { replay }) => {
  expect(unlessFault(verify(game, replay)).ok).toBe(true);
  return new Timeline(game, replay).seek(AWKWARD_TICKS).world;
};

/** Each gives the last world, or throws. */
const WAYS = {
  step: (game) => repeat(first(game), (state) => step(game, state).state).world,
  advance: (game) => advance(game, first(game), [{ ticks: AWKWARD_TICKS }]).state.world,
  'advance by single ticks': (game) => repeat(first(game), (state) => advance(game, state, [{ ticks: 1 }]).state).world,
  'a restore on every tick': (game) =>
    repeat(Simulation.start(game, { seed: 1 }), (last) => {
      const simulation = new Simulation(game, unpack(structuredClone(pack(last.peekKeyframe()))));
      simulation.next(simulation.inputs, []);
      simulation.check();
      return simulation;
    }).world,
  'a seek in a script': (game) => new Timeline(game, script(game)).seek(AWKWARD_TICKS).world,
  'verify of a script': (game) => unlessFault(verify(game, script(game))) && endOf(game, seal(game, script(game))),
  'a recording': (game) =>
    endOf(game, record(game, { seed: 1, ticks: AWKWARD_TICKS, bot: 'random', checkEveryTick: false })),
  'live play'(game) {
    const recorder = Recorder.start(game, { seed: 1 });
    repeat(null, (_, __, done) => (done === 12 && recorder.takeFastPath()) || recorder.tick([]));
    return endOf(game, recorder);
  },
};

/** The worlds of the rules alone, with no engine. */
function bareWorlds(rules) {
  const world = rules.init();
  const resources = { tape: rules.resources?.tape.create({ seed: 1 }) };
  return Array.from({ length: AWKWARD_TICKS + 1 }, (_, tick) => {
    if (tick > 0) rules.tick(world, { tick, resources });
    return show(world);
  });
}

function expectOneAnswer(plan, seeks = []) {
  const rules = awkwardRules(plan);
  const game = awkwardGame(rules);
  const worlds = bareWorlds(rules);
  const messages = new Set();
  for (const [way, play] of Object.entries(WAYS)) {
    if (!plan.flaw) expect(show(play(game)), way).toBe(worlds.at(-1));
    else {
      expect(() => play(game), way).toThrow(
        expect.toSatisfy(
          ({ message }) => messages.add(message) && message.includes(`tick ${plan.flaw.tick}: world.spare`),
        ),
      );
    }
  }
  expect(messages.size).toBeLessThan(2);
  const { replay } = seal(game, script(game));
  const timeline = new Timeline(game, replay);
  for (const tick of seeks.map((pick) => pick % (replay.ticks + 1)))
    expect(show(timeline.seek(tick).world)).toBe(worlds[tick]);
  expect(timeline.desync).toBeUndefined();
}

test('every way to play an awkward game gives what its bare rules give, or all refuse it in the same words', () => {
  fc.assert(fc.property(awkwardPlans, fc.array(fc.nat()), expectOneAnswer), { ...SEEDED, numRuns: 40 });
});

test.each(Object.keys(SOUND))('%s survives', (value) => expectOneAnswer({ first: value }, [9, 3, 17]));

describe.each(Object.keys(UNSOUND))('%s is refused', (value) => {
  test.each([false, true])('even if it is gone by the next checkpoint (large world: %s)', (isLarge) =>
    expectOneAnswer({ first: 'a Set', isLarge, flaw: { tick: 2, ticks: 2, value } }),
  );

  // What init returns is copied, so it may hand out a table.
  if (/frozen|sealed/.test(value)) return;
  test('in what init returns, and in a state that a caller made', () => {
    const world = { seen: 0, spare: UNSOUND[value]() };
    const game = awkwardGame(awkwardRules({ first: 'a Set' }));
    expect(() => first(awkwardGame({ init: () => world, tick() {} }))).toThrow('tick 0: world.spare');
    expect(() => step(game, { ...first(game), world })).toThrow('world.spare');
    expect(() => advance(game, { ...first(game), world }, [])).toThrow('world.spare');
  });
});

test.each([
  ['a stray key of a list, for two ticks', 200, 2, (world) => [world.list, -1], 1],
  ['an object at two paths, for two ticks', 200, 2, (world) => [world.hero, 'bag'], 'list'],
  ['a stray key of a Map, for two ticks', 200, 2, (world) => [world.hero.map, 'ann'], 1],
  ['a stray key of a typed array, for two ticks', 200, 2, (world) => [world.hero.cells, 'dirty'], 1],
  ['a symbol, for two ticks of a small world', 1, 2, (world) => [world.hero, Symbol.for('id')], 1],
  ['a symbol that stays in a large world', 200, 99, (world) => [world.hero, Symbol.for('id')], 1],
])('%s is refused on its tick, though its object is an old one', (_, size, ticks, place, value) => {
  const game = awkwardGame({
    init: () => ({ seen: 0, list: Array(size).fill(0), hero: { map: new Map(), cells: new Uint8Array(size) } }),
    tick(world, { tick }) {
      const [object, key] = place(world);
      if (tick === 10) object[key] = world[value] ?? value;
      if (tick === 10 + ticks) delete object[key];
    },
  });
  for (const [way, play] of Object.entries(WAYS)) expect(() => play(game), way).toThrow(/tick 10: world\.(list|hero)/);
});

test('a replay that no recorder checked is still refused, on the tick where a lasting flaw came', () => {
  const [clean, flawed] = [undefined, { tick: 5, ticks: 99, value: 'a symbol key' }].map((flaw) =>
    awkwardGame(awkwardRules({ first: 'a Set', flaw })),
  );
  expect(verify(flawed, seal(clean, script(clean)).replay).fault.message).toContain('tick 5: world.spare has the key');
});

test('such a replay is refused if an object stands at two paths in a keyframe, where a seek would split it', () => {
  const [clean, flawed] = [(hero) => ({ ...hero }), (hero) => hero].map((take) =>
    awkwardGame({
      init: () => ({ seen: 0, hero: {} }),
      tick(world, { tick }) {
        world.target = tick >= clean.tickRate - 1 && tick <= clean.tickRate + 1 ? take(world.hero) : null;
      },
    }),
  );
  const { replay } = seal(clean, emptyScript(clean, 90));
  const message = `tick ${clean.tickRate - 1}: world.target and world.hero are one object`;
  expect(verify(flawed, replay).fault.message).toContain(message);
  expect(() => new Timeline(flawed, replay).seek(80)).toThrow(message);
});

describe('what the rules are lent does not carry over to the next tick', () => {
  const gameThat = (tick) =>
    defineGame({
      ...awkwardGame({ init: () => ({ seen: 0 }), tick }),
      machines: { left: createMachine({}), right: createMachine({}) },
    });

  test.each([
    ['the keys of the machines', ({ machines }) => Number(machines.keys().reverse()[0] === 'right')],
    ['a field that they add to the context', (context) => Object.assign(context, { n: (context.n ?? 0) + 1 }).n],
    ['the tick number', (context) => Object.assign(context, { tick: 1 }).tick],
  ])('%s', (_, one) => {
    const game = gameThat((world, context) => {
      world.seen += one(context);
    });
    for (const [way, play] of Object.entries(WAYS)) expect(play(game).seen, way).toBe(AWKWARD_TICKS);
  });

  test.each([
    ['a field on random', ({ random }) => Object.assign(random, { spare: 1 }), 'spare'],
    ['a number as the key of a machine', ({ machines }) => machines.start('left', { key: 9 }), 'must be text; got 9'],
  ])('%s is refused', (_, rule, words) => {
    const game = gameThat((_, context) => rule(context));
    for (const [way, play] of Object.entries(WAYS)) expect(() => play(game), way).toThrow(words);
  });
});

test('a zero keeps its sign within the tick that reverses it', () => {
  const game = awkwardGame({
    init: () => ({ seen: 0, speed: 0 }),
    tick(world) {
      world.seen += 1;
      world.speed = -world.speed;
      world.seen += Math.sign(1 / world.speed) < 0 ? 100 : 0;
    },
  });
  for (const play of Object.values(WAYS)) expect(play(game).seen).toBe(AWKWARD_TICKS * 51);
});

describe('step', () => {
  const game = awkwardGame({
    init: () => ({ seen: 0, level: { walls: [1] }, list: [1, 2], cells: new Uint8Array(2), tags: new Map([['a', 1]]) }),
    tick(world) {
      world.cells[0] += 1;
      world.list.pop();
    },
  });

  test('shares what did not change, but nothing that a caller could write to', () => {
    const before = first(game);
    const { world } = step(game, before).state;
    expect(world.level).toBe(before.world.level);
    world.tags.clear();
    expect(before.world).toMatchObject({ cells: Uint8Array.of(0, 0), tags: new Map([['a', 1]]) });
  });

  test('and advance take a state that a caller made from parts of another, as init may', () => {
    const before = first(game);
    const made = { ...before, world: { ...before.world, list: [before.world.level, before.world.level] } };
    expect(step(game, made).state.world.list).toEqual([{ walls: [1] }]);
    expect(advance(game, made, [{ ticks: 1 }]).state).toEqual(step(game, made).state);
  });

  test('gives patches for what changed, and for nothing else', () => {
    enablePatches();
    const before = first(game);
    const { state, patches } = step(game, before, [], { patches: true });
    expect(patches.map(({ path }) => path.join('.')).sort()).toEqual(['world.cells', 'world.list.1']);
    expect(applyPatches({ world: { ...before.world, tags: null } }, patches).world).toEqual({
      ...state.world,
      tags: null,
    });
  });
});

describe('engine 1 stays as it was', () => {
  const inEngine1 = (game) => ({ ...script(game), engine: 1 });

  test('it refuses a Map', () => {
    const game = awkwardGame(awkwardRules({ first: 'a Map' }));
    expect(verify(game, inEngine1(game)).fault.message).toContain('world.slots.a is a Map, which JSON would lose');
  });

  test('it plays past a hidden key, and past a flaw between two checkpoints', () => {
    for (const flaw of [
      { tick: 2, ticks: 99, value: 'a stray key' },
      { tick: 2, ticks: 2, value: 'an object at two paths' },
    ]) {
      const game = awkwardGame(awkwardRules({ first: 'a long list', flaw }));
      expect(verify(game, seal(game, inEngine1(game), { checkEveryTick: false }).replay).ticks).toBe(AWKWARD_TICKS);
    }
  });

  test("it makes init's dictionary a plain object", () => {
    const game = awkwardGame(awkwardRules({ first: 'a dictionary' }));
    expect('toString' in Playback.start(game, inEngine1(game)).simulation.world.slots.a).toBe(true);
  });
});
