import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sortKeys } from '../../engine/base/json.ts';
import { pack, sizeOfPacked, unpack } from '../../engine/base/pack.ts';
import { equal } from '../../engine/diff/equal.ts';
import { hashValue } from '../../engine/numbers/hash.ts';
import { hashIfSound } from '../../engine/numbers/sound-hash.ts';

const SEEDED = { seed: 11, numRuns: 300 };
// As text, because key order is state too.
const text = JSON.stringify;

const edge = fc.constantFrom(
  2 ** 28,
  2 ** 28 - 1,
  -(2 ** 28),
  -(2 ** 28) - 1,
  2 ** 32,
  0.5,
  5e-324,
  '',
  'a',
  null,
  true,
);
const key = fc.constantFrom('x', 'y', 'id', '7', '', '__proto__', '"');
/** Lists whose items have nearly the same keys, as a game's have. */
const alike = fc.array(fc.array(fc.tuple(key, edge), { maxLength: 3 }).map(Object.fromEntries), { maxLength: 12 });
const trees = fc.oneof(fc.jsonValue(), alike, fc.array(alike)).map((tree) => JSON.parse(text(tree)));

describe('a packed tree', () => {
  test('comes back the same, whatever was packed after it', () => {
    fc.assert(
      fc.property(trees, trees, (tree, later) => {
        const packed = pack(tree);
        pack(later);
        expect(text(unpack(packed))).toBe(text(tree));
      }),
      SEEDED,
    );
  });

  test('gives a fresh tree each time, with no object at two paths', () => {
    const packed = pack([{}, {}, { list: [] }, { list: [] }]);
    const first = unpack(packed);
    first[0].x = 1;
    first[2].list.push(1);
    expect(first).toEqual([{ x: 1 }, {}, { list: [1] }, { list: [] }]);
    expect(unpack(packed)).toEqual([{}, {}, { list: [] }, { list: [] }]);
  });

  test('counts its numbers, strings and keys toward the budget', () => {
    const long = 'é'.repeat(50_000);
    for (const tree of [Array(12_500).fill(0.1), [long], { [long]: 1 }])
      expect(sizeOfPacked(pack(tree))).toBeGreaterThan(100_000);
  });
});

describe('hashes and comparisons', () => {
  test('ignore key order, and what was hashed before', () => {
    fc.assert(
      fc.property(trees, trees, (tree, other) => {
        const hash = hashValue(tree);
        hashValue(other);
        expect([hashValue(sortKeys(tree)), hashIfSound(tree)]).toEqual([hash, hash]);
        expect(equal(tree, sortKeys(tree))).toBe(true);
      }),
      SEEDED,
    );
  });

  test('tell different trees apart', () => {
    fc.assert(
      fc.property(alike, alike, (one, other) => {
        const [a, b] = [one.slice(0, 1), other.slice(0, 1)];
        const isSame = text(sortKeys(a)) === text(sortKeys(b));
        expect([equal(a, b), hashValue(a) === hashValue(b)]).toEqual([isSame, isSame]);
      }),
      SEEDED,
    );
  });

  test('a tree that holds itself has no hash', () => {
    const tree = { list: [] };
    tree.list.push(tree);
    expect(hashIfSound(tree)).toBeUndefined();
  });
});
