// What an author wrote is kept, or refused with the reason. It is never silently replaced.
import { describe, expect, test } from 'vitest';
import { assign, createMachine } from 'xstate';
import { defineGame, diff, encodeReplay, readReplay, record, seal, start, step, verify } from '../../engine/index.ts';
import { Recorder } from '../../engine/run/index.ts';
import { emptyScript } from '../support/scripts.ts';

const gameWith = (parts) =>
  defineGame({
    id: 'kept',
    version: 1,
    input: { buttons: ['go'] },
    commands: { put: { run: (world, _, value) => Object.assign(world, { value }) } },
    init: ({ setup }) => ({ n: 0, setup }),
    tick(world) {
      world.n += 1;
    },
    outcome: () => ({ score: 0, over: false }),
    ...parts,
  });

const UNSTORABLE = [
  [0 / 0, ' is NaN'],
  [[1 / 0], '[0] is Infinity'],
  [[undefined], '[0] is undefined'],
  [new Date(0), ' is a Date'],
  [new Set(), ' is a Set'],
  [Uint8Array.of(1), ' is a Uint8Array'],
  [1n, ' is a bigint'],
  [Object.assign([], { best: 1 }), ' has the key best'],
];

describe("a setup's defaults", () => {
  const game = gameWith({
    setup: {
      type: 'object',
      required: ['lives'],
      properties: {
        hard: { type: 'boolean', default: true },
        lives: { type: 'integer', default: 3 },
        map: { default: {}, properties: { size: { $ref: '#/$defs/size' } } },
        waves: { items: { allOf: [{ properties: { count: { default: 1 } } }] } },
      },
      $defs: { size: { default: 8 } },
    },
  });
  const USUAL = { hard: true, lives: 3, map: { size: 8 } };

  test('reach init and the replay, from the API, a bot and a script', () => {
    expect(start(game, { seed: 1 }).state.world.setup).toEqual(USUAL);
    expect(record(game, { seed: 1, ticks: 1, bot: 'random' }).replay.setup).toEqual(USUAL);
    expect(seal(game, emptyScript(game, 1)).replay.setup).toEqual(USUAL);
    expect(verify(game, emptyScript(game, 1)).ok).toBe(true);
  });

  test('fill only what is left out, at any depth', () => {
    const setup = { hard: false, lives: undefined, waves: [{}, { count: 0 }] };
    expect(start(game, { seed: 1, setup }).state.world.setup).toEqual({
      ...USUAL,
      hard: false,
      waves: [{ count: 1 }, { count: 0 }],
    });
  });

  test('are no cause of a difference between a script and its replay', () => {
    const { replay } = seal(game, emptyScript(game, 2));
    const script = emptyScript(game, 2, { commands: [{ tick: 2, name: 'put', args: [1] }] });
    expect(diff({ game, replay }, { game, replay: script }).cause).toBe('input');
  });

  test('do not unrank a run', () => {
    expect([USUAL, { ...USUAL, lives: 9 }].map(game.ranked)).toEqual([true, false]);
  });

  test('are not given to a replay of engine 1, which was played without them', () => {
    const old = { ...emptyScript(game, 1), engine: 1, setup: { lives: 1 } };
    expect(seal(game, old).replay.setup).toEqual({ lives: 1 });
  });
});

describe.each(UNSTORABLE)('%o is refused', (value, words) => {
  const game = gameWith({});

  test('in a setup and in a command', () => {
    expect(() => start(game, { seed: 1, setup: { value } })).toThrow(`setup.value${words}`);
    const commands = [{ name: 'put', args: [value] }];
    expect(() => step(game, start(game, { seed: 1 }).state, [], { commands })).toThrow(`args[0]${words}`);
    const recorder = Recorder.start(game, { seed: 1 });
    expect(() => recorder.tick([], commands)).toThrow(`args[0]${words}`);
    expect(recorder.ending).toBeUndefined();
  });

  test("in a machine's context", () => {
    const machines = { store: createMachine({ entry: assign({ value: () => value }) }) };
    expect(() => start(gameWith({ machines }), { seed: 1 })).toThrow(`machines.store.context.value${words}`);
  });
});

test.each(UNSTORABLE.filter(([, words]) => !/NaN|Infinity/.test(words)))(
  "%o is refused in an outcome's details, if only for one tick",
  (value, words) => {
    const odd = gameWith({ outcome: ({ n }) => ({ score: 0, over: false, value: n === 3 ? value : 0 }) });
    for (const log of [emptyScript(odd, 9), seal(odd, emptyScript(odd, 9)).replay])
      expect(verify(odd, log).fault.message).toContain(`tick 3: outcome.value${words}`);
  },
);

test("a ratio of nothing in an outcome's details ends no run, and is stored as its word", () => {
  const game = gameWith({ outcome: ({ n }) => ({ score: n, over: 0 / 0, accuracy: n / n, rates: [1 / n] }) });
  const outcomeAt = (ticks) => verify(game, seal(game, emptyScript(game, ticks)).replay).outcome;
  expect(outcomeAt(0)).toEqual({ score: 0, over: false, accuracy: 'NaN', rates: ['Infinity'] });
  expect(outcomeAt(2)).toEqual({ score: 2, over: false, accuracy: 1, rates: [0.5] });
});

test('the rules see a zero in a setup or a command as the file stores it', () => {
  const game = gameWith({});
  const commands = [{ tick: 1, name: 'put', args: [-0] }];
  const { replay } = record(game, { seed: 1, ticks: 2, bot: 'random', setup: { x: -0 }, commands });
  expect(verify(game, readReplay(encodeReplay(replay)).replay).ok).toBe(true);
});

describe('a score', () => {
  const verdictOf = (outcome, engine) => {
    const game = gameWith({ outcome: () => outcome });
    return verify(game, { ...emptyScript(game, 1), engine });
  };

  test.each([
    ['1235', 'the text "1235"'],
    [0 / 0, 'NaN'],
    [1 / 0, 'Infinity'],
    [12n, 'the BigInt 12'],
    [null, 'null'],
    [undefined, 'undefined'],
  ])('of %o is refused, where engine 1 made it 0', (score, words) => {
    expect(verdictOf({ score }).fault.message).toContain(`outcome.score must be a finite number; got ${words}.`);
    expect(verdictOf({ score }, 1).outcome).toEqual({ score: 0, over: false });
  });

  test('is 0 in a game that keeps none, but not behind a promise', () => {
    expect(verdictOf({ over: 1, winner: undefined }).outcome).toStrictEqual({ over: true, score: 0 });
    expect(verdictOf(Promise.resolve({ score: 5 })).fault.message).toContain('outcome.score');
  });
});
