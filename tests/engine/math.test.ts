import { describe, expect, test } from 'vitest';
import { createRandom, math } from '../../engine/index.ts';
import { hashValue } from '../../engine/numbers/hash.ts';

const RANGES = {
  sin: [[-1000, 1000]],
  cos: [[-1000, 1000]],
  tan: [[-1.5, 1.5]],
  atan: [[-50, 50]],
  asin: [[-1, 1]],
  acos: [[-1, 1]],
  exp: [[-700, 700]],
  log: [[0, 1000]],
  atan2: [
    [-9, 9],
    [-9, 9],
  ],
  hypot: [
    [-9, 9],
    [-9, 9],
  ],
  pow: [
    [0, 50],
    [-8, 8],
  ],
};
const samples = (name) => {
  const random = createRandom(1, name);
  return Array.from({ length: 3000 }, () => RANGES[name].map(([min, max]) => random.range(min, max)));
};

describe('math', () => {
  test.each(Object.keys(RANGES))('%s is within 1e-13 of the built-in', (name) => {
    const errors = samples(name).map((args) => {
      const expected = Math[name](...args);
      return Math.abs(math[name](...args) - expected) / Math.max(1, Math.abs(expected));
    });
    expect(Math.max(...errors)).toBeLessThan(1e-13);
  });

  test('exact cases stay exact', () => {
    expect([math.sin(0), math.cos(0), math.exp(0), math.log(1), math.pow(1.5, 2)]).toEqual([0, 1, 1, 0, 2.25]);
    expect([math.atan2(0, 0), math.atan2(-0, -1), math.atan2(1, 0)]).toEqual([0, Math.PI, Math.PI / 2]);
    expect([math.log(0), math.log(-1), math.exp(800), math.pow(0, 1.5)]).toEqual([-Infinity, NaN, Infinity, 0]);
  });
});

describe('random', () => {
  const shares = (draw, kinds) => {
    const counts = Array(kinds).fill(0);
    for (let count = 0; count < 40_000; count++) counts[draw()] += 1;
    return counts.map((count) => Math.round(count / 400));
  };

  test('int includes both ends, evenly', () => {
    const random = createRandom(2);
    expect(shares(() => random.int(3, 6) - 3, 4)).toEqual([25, 25, 25, 25]);
  });

  test('weighted follows the weights, and never picks a zero', () => {
    const random = createRandom(3);
    expect(shares(() => random.weighted([1, 0, 3]), 3)).toEqual([25, 0, 75]);
  });

  test('neighbouring seeds start evenly spread', () => {
    let seed = 0;
    expect(shares(() => createRandom(seed++).int(0, 3), 4)).toEqual([25, 25, 25, 25]);
  });
});

describe('the hash', () => {
  test('ignores key order and the sign of zero', () => {
    expect(hashValue({ a: -0, b: [1] })).toBe(hashValue({ b: [1], a: 0 }));
  });

  test('tells apart the last bit of a double, types, nesting and swapped values', () => {
    const values = [1, 1 + Number.EPSILON, '1', [1], [[1]], true, null, {}, [], '', [1, 2], [2, 1]];
    const hashes = [...values, { x: 1, y: 2 }, { x: 2, y: 1 }].map(hashValue);
    expect(new Set(hashes).size).toBe(hashes.length);
  });
});

// Stored checkpoints depend on these bits. A change here needs a new engine version.
test('random, math and the hash give the bits that engine version 1 gave', () => {
  const results = Object.keys(RANGES).map((name) => samples(name).map((args) => math[name](...args)));
  expect(hashValue({ results, text: 'Rétick', flags: [true, false, null] })).toMatchInlineSnapshot(`618706756`);
});
