import { describe, expect, test } from 'vitest';
import { createMachine, raise } from 'xstate';
import { unmatchedPaths } from '../../engine/diff/index.ts';
import { defineGame, diff, seal, verify } from '../../engine/index.ts';
import { hashExactly } from '../../engine/numbers/hash.ts';
import { SOUND } from '../support/awkward.ts';
import { emptyScript } from '../support/scripts.ts';

const gameWith = ({
  world = {},
  context = {},
  delay = 5000,
  state = 'waiting',
  alarm = 'ring',
  score = 120,
  over = false,
}) =>
  defineGame({
    id: 'seen',
    version: 1,
    input: { buttons: ['go'] },
    machines: {
      clock: createMachine({
        context,
        initial: state,
        states: { [state]: { entry: raise({ type: alarm }, { delay: 9000 }), after: { [delay]: 'late' } }, late: {} },
      }),
    },
    init: () => ({ value: world }),
    tick() {},
    outcome: () => ({ score, over }),
  });
const sideOf = (parts, engine) => {
  const game = gameWith(parts);
  return { game, replay: seal(game, { ...emptyScript(game, 10), engine }).replay };
};
const changesBetween = (a, b) =>
  diff(sideOf({ world: a }), sideOf({ world: b })).changes.map(({ path, a, b, kind }) => [
    path.slice('world.value'.length),
    a,
    b,
    kind,
  ]);

describe('engine 2 sees what engine 1 does not', () => {
  test.each([
    ['a key swapped with its value', { world: { p1: 'p2' } }, { world: { p2: 'p1' } }],
    ['key order', { world: { a: 1, b: 2 } }, { world: { b: 2, a: 1 } }],
    ['the sign of zero', { world: [0] }, { world: [-0] }],
    ["a machine's context", { context: { points: 120 } }, { context: { points: 120_000 } }],
    ['when a timer is due', { delay: 5000 }, { delay: 6000 }],
    ["a timer's event", { alarm: 'ring' }, { alarm: 'buzz' }],
    ['the score', { score: 120 }, { score: 120_000 }],
    ['a game that no longer ends', { over: true }, { over: false }],
  ])('%s', (_, recorded, changed) => {
    const holds = (engine) => verify(gameWith(changed), sideOf(recorded, engine).replay).ok;
    expect([holds(1), holds(2)]).toEqual([true, false]);
  });

  test('but a state may be renamed', () => {
    expect(verify(gameWith({ state: 'resting' }), sideOf({}).replay).ok).toBe(true);
  });
});

test('values that JSON would show alike hash apart', () => {
  const values = [
    ...[
      [],
      {},
      Object.create(null),
      new Map(),
      new Set(),
      new Uint8Array(),
      new Int8Array(),
      null,
      'null',
      true,
      'true',
    ],
    ...[[1, 2], new Set([1, 2]), new Set([2, 1]), new Map([[1, 2]]), new Map([[2, 1]]), new Map([['1', 2]]), [[1, 2]]],
    ...[[1, 2], [2, 1], [0], [-0], [0 / 0], [0.5], [0, 0]].map((numbers) => Float64Array.from(numbers)),
    ...[BigInt64Array.of(2n ** 60n), BigInt64Array.of(2n ** 60n + 1n), { a: { b: 1 }, c: 2 }, { a: { b: 1, c: 2 } }],
  ];
  expect(new Set(values.map((value) => hashExactly(value))).size).toBe(values.length);
});

test('every NaN in a typed array hashes alike, since runtimes differ in its bits', () => {
  const nanOf = (bits) => new Float64Array(BigUint64Array.of(bits).buffer);
  expect(hashExactly(nanOf(0x7ff8000000000000n))).toBe(hashExactly(nanOf(0xfff8000000000001n)));
});

// Stored checkpoints depend on these bits. A change here needs a new engine version.
test("engine 2's checkpoints are fixed", () => {
  const world = Object.values(SOUND).map((make) => make());
  expect(sideOf({ world, context: { n: 1 } }).replay.checkpoints).toMatchInlineSnapshot(`
    [
      2987717257,
      2090370069,
    ]
  `);
});

describe('a diff names what a checkpoint sees', () => {
  const hero = (hp) => ({ id: 'ann', hp });
  test.each([
    [Uint8Array.of(1, 2), Uint8Array.of(1, 3), ['[1]', 2, 3, 'value']],
    [Float32Array.of(0 / 0, 1), Float32Array.of(0 / 0, 1 / 0), ['[1]', 1, 'Infinity', 'value']],
    [BigInt64Array.of(1n), BigInt64Array.of(2n), ['[0]', '1', '2', 'value']],
    [new Map([['ann', hero(1)]]), new Map([['ann', hero(2)]]), ['.ann.hp', 1, 2, 'value']],
    [new Map([[7, new Set([1])]]), new Map(), ['[7]', [1], null, 'field']],
    [new Map([[-1, 1]]), new Map([[-1, 2]]), ['["-1"]', 1, 2, 'value']],
    [new Set([5, 6, 7]), new Set([6, 7]), ['[0]', 5, null, 'item']],
    [new Set([hero(1)]), new Set([hero(2)]), ['[0].hp', 1, 2, 'value']],
    [new Set([1, 2]), new Set([2, 1]), ['', [1, 2], [2, 1], 'order']],
    [{ a: 1, b: 2 }, { b: 2, a: 1 }, ['', ['a', 'b'], ['b', 'a'], 'order']],
    [{ speed: 0 }, { speed: -0 }, ['.speed', '0', '-0', 'value']],
    [[1], Uint8Array.of(1), ['', 'a list', 'a Uint8Array', 'value']],
  ])('%o and %o', (a, b, change) => expect(changesBetween(a, b)).toEqual([change]));

  test('and leaves out what is ignored inside a Map or a typed array', () => {
    const sideWith = (hp) => sideOf({ world: [new Map([['ann', hero(hp)]]), Uint8Array.of(1, hp)] });
    const isSame = (...ignore) => diff(sideWith(1), sideWith(2), { ignore }).same;
    expect([isSame('world.value[0].*.hp'), isSame('world.value[0].*.hp', 'world.value[1][1]')]).toEqual([false, true]);
  });

  test('an ignored path may lead into a Map, a Set or a typed array', () => {
    const side = sideOf({ world: [new Map([[-1, hero(1)]]), new Set([hero(1)]), Uint8Array.of(1)] });
    const paths = ['[0]["-1"].hp', '[0].*.hp', '[1][0].hp', '[2][0]', '[0].size'].map((path) => `world.value${path}`);
    expect(unmatchedPaths(side, paths)).toEqual(['world.value[0].size']);
  });

  test('under engine 1, key order is no difference', () => {
    expect(diff(sideOf({ world: { a: 1, b: 2 } }, 1), sideOf({ world: { b: 2, a: 1 } }, 1)).same).toBe(true);
  });

  test('new rules that keep a Set are a change to a replay of engine 1, and no fault', () => {
    const old = sideOf({ world: [1] }, 1);
    const { changes, fault } = diff(old, { game: gameWith({ world: new Set([1]) }), replay: old.replay });
    expect([changes[0]?.path, fault]).toEqual(['world.value', undefined]);
  });
});
