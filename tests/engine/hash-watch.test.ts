import { expect, test } from 'vitest';
import { HashWatch } from '../../engine/tick/hash-watch.ts';
import { Watch } from '../../engine/tick/watch.ts';

const makeWorld = () => ({
  x: 0,
  list: [2, 1],
  seen: new Set([1]),
  cells: new Uint8Array(4),
  names: { a: 'a', b: 'b' },
});
type World = ReturnType<typeof makeWorld>;

test.each<[string, (world: World) => unknown]>([
  ['a zero that turns negative', (world) => (world.x = -0)],
  ['a sorted list', (world) => world.list.sort()],
  ['a larger set', (world) => world.seen.add(2)],
  ['a typed array that is written', (world) => world.cells.fill(1, 3)],
  ['keys in another order', (world) => (world.names = { b: 'b', a: 'a' })],
])('both watches see %s', (_, change) => {
  for (const watch of [new Watch(), new HashWatch()]) {
    const world = makeWorld();
    watch.check(world, true);
    expect(watch.look(world)).toBe(false);
    change(world);
    expect(watch.look(world)).toBe(true);
    expect(() => watch.check({ ...world, x: Number.NaN }, true)).toThrow('world.x is NaN');
  }
});
