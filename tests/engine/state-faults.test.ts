import { describe, expect, onTestFinished, test } from 'vitest';
import { advance, copy, deepFreeze, defineGame, record, start, step, Timeline, verify } from '../../engine/index.ts';
import { emptyScript } from '../support/scripts.ts';

const TABLE = deepFreeze({ stats: { hp: 3 } });
const FAULT_TICK = 37;

const gameThat = (rule) =>
  defineGame({
    id: 'faulty',
    version: 1,
    input: { buttons: ['go'] },
    init: () => ({ player: { at: { x: 0 } }, shots: [] }),
    tick(world, context) {
      world.player.at.x += 1;
      if (context.tick === FAULT_TICK) rule(world, context);
    },
    outcome: () => ({ score: 0, over: false }),
  });

const stepThrough = (game) => {
  let { state } = start(game, { seed: 1 });
  for (let tick = 0; tick < 100; tick++) state = step(game, state).state;
  return state;
};
const rethrow = ({ fault }) => {
  if (fault) throw fault;
};
const WAYS = {
  step: stepThrough,
  advance: (game) => advance(game, start(game, { seed: 1 }).state, [{ ticks: 100 }]),
  verify: (game) => rethrow(verify(game, emptyScript(game, 100))),
  record: (game) => rethrow(record(game, { seed: 1, ticks: 100, bot: 'random', checkEveryTick: false })),
  seek: (game) => new Timeline(game, emptyScript(game, 100)).seek(100),
};
const shoot = (make) => (world) => world.shots.push({ at: make(world) });

describe.each(Object.entries(WAYS))('%s names the tick and the path', (_, run) => {
  test.each([
    ['one object at two paths', shoot((world) => world.player.at), 'world.shots[0].at and world.player.at are one'],
    ['a shallow copy', shoot((world) => ({ ...world.player })), 'world.shots[0].at.at and world.player.at are one'],
    ['a row of a table', shoot(() => ({ ...TABLE })), 'world.shots[0].at.stats is an object of a frozen table'],
    ['NaN', shoot(() => 0 / 0), 'world.shots[0].at is NaN'],
    ['Infinity', shoot(() => 1 / 0), 'world.shots[0].at is Infinity'],
    ['undefined', shoot(() => undefined), 'world.shots[0].at is undefined'],
    ['a Date', shoot(() => new Date(0)), 'world.shots[0].at is a Date'],
    ['NaN in a Map', shoot(() => new Map([['hp', 0 / 0]])), 'world.shots[0].at.hp is NaN'],
    ['a stray key of a list', (world) => Object.assign(world.shots, { '-1': 5 }), 'world.shots has the key -1'],
    ['a Set in an event', (_, { emit }) => emit({ type: 'hit', ids: new Set() }), 'the event hit.ids is a Set'],
    ['a tick in an event', (_, { emit }) => emit({ type: 'hit', tick: 3 }), 'the event hit.tick would be replaced'],
    [
      'a hidden key in an event',
      (_, { emit }) => emit({ type: 'hit', word: 'a'.match(/a/) }),
      'the event hit.word has the key index',
    ],
    ['a class instance', shoot(() => new (class Point {})()), 'world.shots[0].at is a Point'],
    ['a function', shoot(() => () => 1), 'world.shots[0].at is a function'],
    ['a hole in a list', (world) => Object.assign(world.shots, { 1: 5 }), 'world.shots[0] is undefined'],
    ['NaN in an event', (_, { emit }) => emit({ type: 'hit', damage: 0 / 0 }), 'the event hit.damage is NaN'],
  ])('of %s', (_, rule, message) => {
    expect(() => run(gameThat(rule))).toThrow(`faulty failed at tick ${FAULT_TICK}: ${message}`);
  });
});

test('copy is the cure, for drafts and for tables', () => {
  const game = gameThat((world) => world.shots.push(copy(world.player), copy(TABLE)));
  expect(stepThrough(game).world.shots).toEqual([{ at: { x: FAULT_TICK } }, { stats: { hp: 3 } }]);
});

test('an event holds its payload as it was at the call', () => {
  const game = gameThat((world, { emit }) => emit({ type: 'seen', at: world.player.at }));
  expect(WAYS.advance(game).events).toEqual([{ tick: FAULT_TICK, type: 'seen', at: { x: FAULT_TICK } }]);
});

test('a recording that fails ends before that tick, and its replay fails until the rule is mended', () => {
  const game = gameThat(() => {
    throw new Error('no such enemy');
  });
  const { replay } = record(game, { seed: 1, ticks: 100, bot: 'random' });
  expect(replay).toMatchObject({ ticks: FAULT_TICK - 1, ending: { reason: 'fault' } });
  expect(verify(game, replay).fault.message).toBe(`faulty failed at tick ${FAULT_TICK}: no such enemy`);
  const mended = gameThat(() => {});
  expect(verify(mended, replay).ok).toBe(true);
});

test("a long list is copied alike in Firefox's way, with a field named __proto__ too", async () => {
  onTestFinished(() => void delete Error.prototype.fileName);
  Error.prototype.fileName = '';
  const inFirefox = await import('../../engine/base/json.ts?firefox');
  const text = `[${Array(20).fill('{"b":1,"a":{"x":2}},{"__proto__":{"hp":3},"7":0}')}]`;
  const crowd = JSON.parse(text);
  const copied = inFirefox.copy(crowd);
  expect(JSON.stringify(copied)).toBe(JSON.stringify(copy(crowd)));
  expect([copied[1].hp, copied[0].a === crowd[0].a]).toEqual([undefined, false]);
});
