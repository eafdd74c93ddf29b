import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findDivergence, unmatchedPaths, Walker } from '../../engine/diff/index.ts';
import { defineGame, diff, record, seal } from '../../engine/index.ts';
import arena from '../support/arena.ts';
import { arenaScripts, emptyScript, SEEDED, straightStates } from '../support/scripts.ts';

const herdThat = (rule = () => {}) =>
  defineGame({
    id: 'herd',
    version: 1,
    input: { buttons: ['go', 'wave'] },
    init: ({ setup }) => ({ x: setup.x ?? 0, cows: [1, 2, 3, 4].map((id) => ({ id, hp: id * 10 })) }),
    tick(world, context) {
      world.x = context.inputs[0].go ? 1 : 0;
      rule(world, context);
    },
    outcome: () => ({ score: 0, over: false }),
  });
const herd = herdThat();
const replay = emptyScript(herd, 500);
const base = { game: herd, replay };
const changedAt = (when, rule) => ({
  game: herdThat((world, context) => context.tick === when && rule(world, context)),
  replay,
});
const withLog = (more) => ({ game: herd, replay: { ...replay, ...more } });
const behaveAlike = (a, b, options = {}) => {
  const walker = new Walker(a, b, options);
  return walker.playOn(findDivergence(walker).tick).alike;
};

test('the first tick of difference is that of comparing every state of two straight runs', () => {
  fc.assert(
    fc.property(arenaScripts, fc.nat(), (a, pick) => {
      const b = { ...a, inputs: a.inputs.filter((_, index) => index !== pick % a.inputs.length) };
      const [left, right] = [a, b].map((script) =>
        straightStates(arena, script).map((state) => JSON.stringify({ ...state, previousInputs: null })),
      );
      const first = left.findIndex((state, tick) => state !== right[tick]);
      expect(diff({ game: arena, replay: a }, { game: arena, replay: b }).tick).toBe(first < 0 ? null : first);
    }),
    SEEDED,
  );
});

test('a difference that heals before the next checkpoint is found', () => {
  expect(
    diff(
      base,
      changedAt(433, (world) => (world.x = 9)),
    ),
  ).toMatchObject({
    tick: 433,
    cause: 'rules',
    changes: [{ path: 'world.x', a: 0, b: 9 }],
  });
});

test('one death is one change', () => {
  expect(
    diff(
      base,
      changedAt(7, (world) => world.cows.shift()),
    ).changes,
  ).toEqual([{ path: 'world.cows[0]', a: { id: 1, hp: 10 }, b: null, kind: 'item', only: 'a', id: 1 }]);
});

test.each([
  ['seed', 0, withLog({ seed: 2 })],
  ['setup', 0, withLog({ setup: { x: 4 } })],
  ['input', 300, withLog({ inputs: [{ tick: 300, player: 0, held: ['go'] }] })],
  ['length', 401, withLog({ ticks: 400 })],
  [null, null, withLog({ inputs: [{ tick: 300, player: 0, held: ['wave'] }] })],
])('the cause %s is named, at tick %s', (cause, tick, other) => {
  expect(diff(base, other)).toMatchObject({ cause, tick, same: cause === null });
});

describe('a harmless new field', () => {
  const glowing = changedAt(5, (world) => (world.cows[2].glow = 1));

  test('stands on one side only, and is a difference of state alone', () => {
    expect(diff(base, glowing).changes).toMatchObject([{ path: 'world.cows[2].glow', kind: 'field', only: 'b' }]);
    expect(behaveAlike(base, glowing)).toBe(true);
    expect(
      behaveAlike(
        base,
        changedAt(5, (_, { emit }) => emit({ type: 'moo' })),
      ),
    ).toBe(false);
  });

  test('can be ignored', () => {
    expect(diff(base, glowing, { ignore: ['world.cows[*].glow'] }).same).toBe(true);
    expect(diff(base, glowing, { ignore: ['world.cows[1].glow'] }).same).toBe(false);
    expect(() => diff(base, glowing, { ignore: ['cows'] })).toThrow('A path begins with world');
  });
});

test('a key that is a number is ignored however it is spelt', () => {
  const [a, b] = [1, 2].map((glow) => changedAt(5, (world) => (world.byId = { 7: { glow } })));
  for (const path of ['world.byId[7].glow', 'world.byId.7.glow', ' world.byId["7"].glow '])
    expect(diff(a, b, { ignore: [path] }).same, path).toBe(true);
  expect(
    diff(
      base,
      changedAt(5, (world) => world.cows[1].hp++),
      { ignore: ['world.cows.1.hp'] },
    ).same,
  ).toBe(true);
});

test('an ignored path is unmatched only if no tick has it', () => {
  const blink = {
    game: herdThat((world, { tick }) => (world.cows[1].mark = tick === 433 ? { glow: 0 } : null)),
    replay,
  };
  const matched = ['world.cows[*].mark.glow', 'world.cows.3', 'outcome.score', 'random', '*.x'];
  const unmatched = [
    'world.Cows',
    'world.cows[4]',
    'world.cows.hp',
    'world.cows.length',
    'world.x,world.cows',
    'events[*]',
  ];
  expect(unmatchedPaths(blink, [...matched, ...unmatched])).toEqual(unmatched);
});

test('a rule that fails on one side is reported with its side and tick', () => {
  const { fault } = diff(
    base,
    changedAt(90, (world) => world.bulls.push(1)),
  );
  expect(fault).toMatchObject({ side: 'b', error: { tick: 90 } });
});

test('an outcome that differs is found on the last tick, and can be ignored', () => {
  const scored = { game: { ...herd, outcome: () => ({ score: 10, over: false }) }, replay };
  const changes = [{ path: 'outcome.score', a: 0, b: 10 }];
  expect(diff(base, scored)).toMatchObject({ same: false, tick: 500, cause: 'rules', changes });
  expect(diff(base, scored, { ignore: ['outcome.score'] }).same).toBe(true);
});

test('a score that differs only on the way is found on its first tick, and can be ignored', () => {
  const counting = herdThat((world, { tick }) => Object.assign(world.cows[0], { hp: tick }));
  const scoring = (score) => ({
    game: { ...counting, outcome: ({ cows }) => ({ score: score(cows[0].hp), over: false }) },
    replay,
  });
  const [a, b] = [scoring(() => 0), scoring((tick) => (tick >= 77 && tick < 200 ? 5 : 0))];
  expect(diff(a, b)).toMatchObject({ tick: 77, cause: 'rules', changes: [{ path: 'outcome.score', a: 0, b: 5 }] });
  expect(diff(a, b, { ignore: ['outcome.score'] }).same).toBe(true);
});

test('other rules that keep an object at two paths for one tick fail there, though the values are equal', () => {
  const leading = (take) =>
    herdThat((world, { tick }) => Object.assign(world, { leader: tick === 77 ? take(world.cows[0]) : null }));
  const game = leading((cow) => ({ ...cow }));
  const sealed = record(game, { seed: 1, ticks: 100, bot: 'random' }).replay;
  const { fault } = diff({ game, replay: sealed }, { game: leading((cow) => cow), replay: sealed });
  expect(fault).toMatchObject({ side: 'b', error: { tick: 77, message: expect.stringContaining('are one object') } });
});

test('a recorded fault is no difference while it stays, and is one once mended', () => {
  const { game } = changedAt(90, (world) => world.bulls.push(1));
  const crash = { game, replay: record(game, { seed: 1, ticks: 200, bot: 'random' }).replay };
  expect(diff(crash, crash).same).toBe(true);
  expect(diff(crash, { ...crash, game: { ...game } }).same).toBe(true);
  expect(diff(crash, { ...crash, game: herd })).toMatchObject({ tick: 90, cause: 'rules', fault: { side: 'a' } });
});

test('each side runs once, and one runs for both while the logs agree', () => {
  let ticks = 0;
  const counting = () => herdThat(() => ticks++);
  const game = counting();
  const late = { ...replay, inputs: [{ tick: 491, player: 0, held: ['go'] }] };
  const ticksRun = (b, options = {}) => {
    ticks = 0;
    expect(behaveAlike({ game, replay }, b, options)).toBe(true);
    return ticks;
  };
  expect(ticksRun({ game: counting(), replay: { ...late, seed: 2 } })).toBe(1000);
  expect(ticksRun({ game, replay: late })).toBe(510);
  expect(ticksRun({ game: counting(), replay: late }, { sameRules: true })).toBe(510);
});

test('replays of different games are refused', () => {
  expect(() => diff(base, { game: arena, replay: emptyScript(arena, 1) })).toThrow('different games, herd and arena');
});

describe.each([true, false])('under other rules, on a large world, with mayCompile %s', (mayCompile) => {
  const crowd = (change = (_world) => {}, more = {}) =>
    defineGame({
      id: 'crowd',
      version: 1,
      input: { buttons: ['go'] },
      init: () => ({
        people: Array.from({ length: 60 }, (_, id) => ({ id, x: 0, tags: ['a'], friend: null })),
        byId: Object.fromEntries(Array.from({ length: 90 }, (_, id) => [`n${id}`, { seen: 0 }])),
        doors: new Map([[1, { open: false }]]),
        grid: new Float64Array(4),
        'odd "key"\\\n': 1,
      }),
      tick(world, { tick }) {
        // Whatever was changed is whole again a tick later.
        if (tick === 101) Object.assign(world, crowd().init());
        if (tick === 100) change(world);
      },
      outcome: () => ({ score: 0, over: false }),
      ...more,
    });
  const { replay } = seal(crowd(), emptyScript(crowd(), 200));
  const against = (game) =>
    new Walker({ game: crowd(), replay }, { game, replay }, { mayCompile }).once(findDivergence);

  test.each([
    ['world.people[7].x', ({ people }) => (people[7].x = 1e-300)],
    ['world.people[7].x', ({ people }) => (people[7].x = -0)],
    ['world.people[7].x', ({ people }) => (people[7].x = '0')],
    ['world.people[7].hat', ({ people }) => (people[7].hat = true)],
    ['world.people[7].friend', ({ people }) => delete people[7].friend],
    ['world.people[7].friend', ({ people }) => (people[7].friend = {})],
    ['world.people[7].tags', ({ people }) => people[7].tags.push('b')],
    ['world.people[7].tags', ({ people }) => (people[7].tags = { 0: 'a', length: 1 })],
    ['world.people[7]', ({ people }) => delete people[7].x && Object.assign(people[7], { x: 0 })],
    ['world.byId.n80.seen', ({ byId }) => byId.n80.seen++],
    ['world.doors', ({ doors }) => (doors.get(1).open = true)],
    ['world.grid', ({ grid }) => (grid[3] = -0)],
  ])('a change to %s that lasts one tick is found on it', (path, change) => {
    const { tick, changes } = against(crowd(change));
    expect([tick, changes[0].path.slice(0, path.length)]).toEqual([100, path]);
  });

  test.each([
    ['are one object', ({ people }) => (people[7].tags = people[8].tags)],
    ['frozen', ({ people }) => Object.freeze(people[7])],
    ['has the key -1', ({ people }) => (people[7].tags[-1] = 0)],
    ['is NaN', ({ people }) => (people[7].x = Number.NaN)],
  ])('a flaw of one tick is a fault on it: %s', (words, change) => {
    const { tick, fault } = against(crowd(change));
    expect([tick, fault?.side, fault?.error.message]).toEqual([100, 'b', expect.stringContaining(words)]);
  });

  test('an outcome that writes is a fault, and the same rules are no difference', () => {
    const asking = (ask) => ({ outcome: (world) => ask(world) ?? { score: 0, over: false } });
    const compare = (a, b) =>
      new Walker({ game: a, replay }, { game: b, replay }, { mayCompile }).once(findDivergence).fault?.error.message;
    let calls = 0;
    const writeLater = ({ people }) => void Object.assign(people[7], { x: Number(++calls > 150) });
    const [before, after] = [() => {}, writeLater].map((ask) => crowd(undefined, asking(ask)));
    expect(compare(before, after)).toContain('outcome changed the world');

    const countTags = ({ people }) => void Object.assign(people[7], { x: people[7].tags.length - 1 });
    const addTag = ({ people }) => people[7].tags.push('b');
    const inTick = crowd((world) => addTag(world) && countTags(world));
    expect(compare(inTick, crowd(addTag, asking(countTags)))).toContain('tick 100: outcome changed the world');
    expect(against(crowd()).same).toBe(true);
  });
});
