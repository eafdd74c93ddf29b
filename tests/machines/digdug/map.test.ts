import { expect, test } from 'vitest';
import { makeLayout } from '../../../machines/digdug/map.ts';
import { Run } from './stage.ts';

const LAYOUTS = Array.from({ length: 500 }, (_, index) => makeLayout(index, (index % 5) + 1, 'classic'));
const isTunnel = ({ earth }, { x, y }) => earth[y - 3][x] === ' ';
const distinct = (values) => [...new Set(values)].sort((a, b) => a - b);
const ofKind = (items, kind) => items.filter((item) => item.kind === kind);

test.each([1, 2, 3, 4, 5])('round %i has one more of each enemy than its number', (round) => {
  const run = new Run().skipTo(round);
  const { enemies } = run.world;
  expect([ofKind(enemies, 'pooka').length, ofKind(enemies, 'fygar').length]).toEqual([round + 1, round + 1]);
  expect(run.seen('round_started')).toMatchObject([{ round, pookas: round + 1, fygars: round + 1 }]);
});

test('a map follows from the seed and the round, not from earlier play', () => {
  const mapOf = ({ world }) => [
    world.earth,
    [...world.enemies, ...world.rocks, ...world.pickups].map(({ x, y }) => [x, y]),
  ];
  const fresh = mapOf(new Run({ seed: 9 }).skipTo(2));
  expect(mapOf(new Run({ seed: 9 }).tap('confirm').hold('left', 400).skipTo(2))).toEqual(fresh);
  expect(mapOf(new Run({ seed: 10 }).skipTo(2))).not.toEqual(fresh);
});

test('the ground is 80 by 20, with the start dug just under the surface', () => {
  expect(distinct(LAYOUTS.flatMap(({ earth }) => [earth.length, ...earth.map((row) => row.length)]))).toEqual([20, 80]);
  expect(LAYOUTS.every((layout) => isTunnel(layout, { x: 40, y: 3 }))).toBe(true);
});

test('shafts stand in set columns', () => {
  for (const layout of LAYOUTS.filter((_, index) => index % 5 === 2)) {
    expect([6, 18, 30, 50, 62, 74].every((x) => [7, 12, 18].every((y) => isTunnel(layout, { x, y })))).toBe(true);
  }
});

test('enemies start in a tunnel, more than 15 cells from the player', () => {
  expect(LAYOUTS.every((layout) => layout.enemies.every((enemy) => isTunnel(layout, enemy)))).toBe(true);
  const gaps = LAYOUTS.flatMap(({ enemies }) => enemies.map(({ x, y }) => Math.abs(x - 40) + y - 3));
  expect(Math.min(...gaps)).toBeGreaterThan(15);
});

test('4 to 8 rocks lie on earth, in all four layers, and above no start', () => {
  expect(distinct(LAYOUTS.map(({ rocks }) => rocks.length))).toEqual([4, 5, 6, 7, 8]);
  for (const layout of LAYOUTS) {
    const starts = [40, ...layout.enemies.map(({ x }) => x)];
    expect(distinct(layout.rocks.map(({ y }) => Math.floor((y - 3) / 5)))).toEqual([0, 1, 2, 3]);
    expect(layout.rocks.filter(({ x, y }) => isTunnel(layout, { x, y: y + 1 }) || starts.includes(x))).toEqual([]);
  }
});

test('there are 3 bonuses, and up to 2 gems in the deepest layer', () => {
  expect(distinct(LAYOUTS.map(({ pickups }) => ofKind(pickups, 'bonus').length))).toEqual([3]);
  const gems = LAYOUTS.map(({ pickups }) => ofKind(pickups, 'gem'));
  expect(distinct(gems.map(({ length }) => length))).toEqual([1, 2]);
  expect(distinct(gems.flat().map(({ y }) => y))).toEqual([18, 19, 20, 21, 22]);
});
