// Games that put every awkward kind of value into their world, for a while or for good.
import { inspect } from 'node:util';
import fc from 'fast-check';
import { deepFreeze, defineGame } from '../../engine/index.ts';
import { tapeResource } from './tape.ts';

export const AWKWARD_TICKS = 24;
const TABLE = deepFreeze({ row: { hp: 3 }, cells: new Uint8Array(2), names: new Map([['a', 1]]) });
const define = (object, key, descriptor) => Object.defineProperty(object, key, descriptor);
const nested = (depth) => Array.from({ length: depth }).reduce((inner) => ({ inner }), {});
const dictionary = (fields) => Object.assign(Object.create(null), fields);
const long = () => Array.from({ length: 100 }, (_, index) => index);

/** What a world may hold. */
export const SOUND = {
  'negative zero': () => ({ speed: -0, list: [0, -0] }),
  'extreme numbers': () => [5e-324, 1e308, 2 ** 31, -(2 ** 28) - 1],
  'a lone surrogate': () => ({ '\ud800': '\udc00' }),
  'keys that look like indexes': () => ({ b: 1, 7: 2, a: 3, 2: 4 }),
  'the key __proto__': () => JSON.parse('{"z":1,"__proto__":{"x":1}}'),
  'the keys length and constructor': () => ({ length: 100, constructor: 2 }),
  'a dictionary': () => dictionary({ b: 1, constructor: { x: 2 } }),
  'deep nesting': () => nested(300),
  'a long list': long,
  'a Map': () =>
    new Map([
      [2, { x: 1 }],
      ['2', [1]],
      [-1.5, null],
      [true, new Set([1])],
      [null, -0],
    ]),
  'a Set': () => new Set([3, 'a', 1]),
  'a Set of objects': () => new Set([{ id: 1, x: 1 }, [2]]),
  bytes: () => Uint8Array.of(1, 255, 3),
  'a long typed array': () => Int32Array.from(long()),
  floats: () => Float32Array.of(0.1, -0, 0 / 0, 1 / 0),
  'big integers': () => BigInt64Array.of(1n, -(2n ** 62n)),
  'an empty typed array': () => new Float64Array(0),
};

/** What no world may hold. */
export const UNSOUND = {
  NaN: () => 0 / 0,
  Infinity: () => [1 / 0],
  undefined: () => ({ x: undefined }),
  'a BigInt': () => 1n,
  'a symbol': () => Symbol('s'),
  'a function': () => () => 1,
  'a hole': () => Object.assign([], { 1: 1 }),
  'a stray key': () => Object.assign([1], { '-1': 5 }),
  'a stray key on a long list': () => Object.assign(long(), { 1.5: 5 }),
  'a stray key on a typed array': () => Object.assign(new Uint8Array(100), { width: 10 }),
  'a stray key on a Map': () => Object.assign(new Map(), { length: 5 }),
  'a symbol key': () => ({ [Symbol('hidden')]: 1 }),
  'a symbol key on a typed array': () => Object.assign(new Float32Array(100), { [Symbol('store')]: 1 }),
  'a key that is not enumerable': () => define({}, 'hidden', { value: 1, writable: true, configurable: true }),
  'such a key on a list': () => define([], 'hidden', { value: 1 }),
  'a getter': () => define({}, 'x', { get: () => 1, enumerable: true, configurable: true }),
  'a getter in a list': () => define([0], 0, { get: () => 1 }),
  'a read-only field': () => define({ x: 1 }, 'x', { writable: false }),
  'a class instance': () => new (class Point {})(),
  'an heir of a plain object': () => Object.create({ x: 1 }),
  'a subclass of Array': () => new (class Row extends Array {})(),
  'a subclass of Map': () => new (class Index extends Map {})(),
  'a Buffer': () => Buffer.alloc(2),
  'a DataView': () => new DataView(new ArrayBuffer(2)),
  'a frozen row': () => TABLE.row,
  "a frozen table's typed array": () => TABLE.cells,
  "a frozen table's Map": () => TABLE.names,
  'a sealed object': () => Object.seal({ x: 1 }),
  'an object at two paths': () => Array(2).fill({ x: 1 }),
  'an object in a Set and beside it': () => [{ x: 1 }].flatMap((item) => [item, new Set([item])]),
  'a cycle': () => [[]].map((list) => list.push(list) && list),
  'too deep nesting': () => nested(1100),
  'two views of one buffer': () =>
    [new ArrayBuffer(4)].flatMap((bytes) => [new Uint8Array(bytes), new Int32Array(bytes)]),
  'a view of part of a buffer': () => new Uint8Array(4).subarray(1),
  'shared memory': () => new Uint8Array(new SharedArrayBuffer(2)),
  'an object as the key of a Map': () => new Map([[{}, 1]]),
};

/** Ordinary edits. Each suits a value of any kind, and leaves it sound. */
const EDITS = {
  'reverse its numbers'(value) {
    for (const key of Object.keys(value)) if (typeof value[key] === 'number') value[key] = -value[key];
  },
  'move its first entry to the end'(value) {
    if (value instanceof Map)
      for (const [key, item] of [...value].slice(0, 1)) value.delete(key) && value.set(key, item);
    else if (value instanceof Set) for (const item of [...value].slice(0, 1)) value.delete(item) && value.add(item);
    else if ('reverse' in value) value.reverse();
    else {
      for (const [key, item] of Object.entries(value).slice(0, 1)) {
        delete value[key];
        define(value, key, { value: item, writable: true, enumerable: true, configurable: true });
      }
    }
  },
  'add to it'(value, tick) {
    if (value instanceof Map) value.set(tick, { tick });
    else if (value instanceof Set) value.add(tick);
    else if (Array.isArray(value)) value.push({ tick });
    else if (ArrayBuffer.isView(value)) value.copyWithin(0, 1);
    else value[`key${tick}`] = 0;
  },
  'take from it'(value) {
    if (value instanceof Map || value instanceof Set) value.delete([...value.keys()].at(-1));
    else if (Array.isArray(value)) value.shift();
    else if (!ArrayBuffer.isView(value)) delete value[Object.keys(value)[0]];
  },
};

/** All that a rule could find out about a value, from Node and not from the engine. */
export const show = (value) =>
  inspect(value, { showHidden: true, depth: null, maxArrayLength: null, breakLength: Infinity, compact: true });

const tick = fc.integer({ min: 1, max: AWKWARD_TICKS });
const slot = fc.constantFrom('a', 'b', 'c');
const key = (table) => fc.constantFrom(...Object.keys(table));

/** `flaw` stands in the world from its tick for `ticks` ticks, so it often comes and goes between two checkpoints. */
export const awkwardPlans = fc.record({
  first: key(SOUND),
  isLarge: fc.boolean(),
  hasResource: fc.boolean(),
  puts: fc.array(fc.record({ tick, slot, value: key(SOUND) }), { maxLength: 5 }),
  edits: fc.array(fc.record({ tick, slot, edit: key(EDITS) }), { minLength: 4, maxLength: 20, size: 'max' }),
  flaw: fc.option(fc.record({ tick, ticks: fc.constantFrom(1, 2, 99), value: key(UNSOUND) }), {
    nil: undefined,
    freq: 2,
  }),
});

export function awkwardRules({ first, isLarge, hasResource, puts = [], edits = [], flaw }) {
  return {
    ...(hasResource && { resources: { tape: tapeResource().tape } }),
    init: () => ({
      seen: 0,
      slots: { a: SOUND[first](), b: { speed: 0, x: 1 }, c: [0, 1] },
      spare: null,
      padding: isLarge ? [long(), long()] : [],
    }),
    tick(world, { tick, resources }) {
      const isNow = (step) => step.tick === tick;
      // What the last tick left decides the score, so whatever a copy or a keyframe loses shows there.
      for (const letter of show(world.slots)) world.seen = (world.seen * 31 + letter.charCodeAt(0)) % 1_000_003;
      if (hasResource) world.seen += resources.tape.turn(world.seen);
      for (const { slot, value } of puts.filter(isNow)) world.slots[slot] = SOUND[value]();
      for (const { slot, edit } of edits.filter(isNow)) EDITS[edit](world.slots[slot], tick);
      if (flaw?.tick === tick) world.spare = UNSOUND[flaw.value]();
      if (flaw && flaw.tick + flaw.ticks === tick) world.spare = null;
    },
  };
}

export const awkwardGame = (rules) =>
  defineGame({
    id: 'awkward',
    version: 1,
    tickRate: 8,
    input: { buttons: ['go'] },
    outcome: (world) => ({ score: world.seen, over: false }),
    ...rules,
  });
