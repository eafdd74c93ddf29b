import fc from 'fast-check';
import { produce } from 'immer';
import { describe, expect, it } from 'vitest';
import {
  direction,
  distance,
  distanceToSegment,
  EIGHT_WAYS,
  fan,
  findById,
  flyShots,
  Grid,
  heading,
  menuInput,
  moveToward,
  openMenu,
  removeWhere,
  runMenu,
  turnToward,
} from '../../../machines/kit/index.ts';

const SEEDED = { seed: 7, numRuns: 60 };
// Mostly crowded, and sometimes a whole turn of the wrapping cells away.
const coordinate = fc
  .tuple(fc.integer({ min: -900, max: 900 }), fc.constantFrom(0, 0, 0, 2048))
  .map(([near, far]) => near / 7 + far);
const circle = fc.record({
  x: coordinate,
  y: coordinate,
  radius: fc.oneof(fc.integer({ min: 1, max: 16 }), fc.integer({ min: 1, max: 70 })),
});
const circles = fc.uniqueArray(circle, { maxLength: 300, size: 'max', selector: ({ x, y }) => `${x} ${y}` });
const grid = new Grid(32);

function fill(bodies) {
  grid.clear();
  for (const { x, y, radius } of bodies) grid.add(x, y, radius);
}

describe('Grid', () => {
  it('finds what a search of every body finds', () => {
    fc.assert(
      fc.property(circles, circle, fc.constantFrom(1, 1, 60), (bodies, probe, zoom) => {
        fill(bodies);
        const radius = probe.radius * zoom + 0.001;
        const touching = bodies.flatMap((body, index) => (distance(body, probe) < body.radius + radius ? [index] : []));
        expect(grid.touching(probe.x, probe.y, radius)).toEqual(touching);
        const odd = bodies.filter((_, index) => index % 2 === 1).map((body) => distance(body, probe));
        const nearest = bodies[grid.nearest(probe.x, probe.y, radius, (index) => index % 2 === 1)];
        expect(nearest ? distance(nearest, probe) : Infinity).toBe(Math.min(...odd.filter((apart) => apart < radius)));
      }),
      SEEDED,
    );
  });

  it('finds the same whether it reads every body or looks in cells, and sees bodies added after a search', () => {
    const small = fc.record({ x: coordinate, y: coordinate, radius: fc.integer({ min: 1, max: 12 }) });
    const probes = fc.array(small, { minLength: 12, maxLength: 12 });
    fc.assert(
      fc.property(circles, probes, (first, probes) => {
        const bodies = [...first];
        fill(bodies);
        for (const { x, y, radius } of probes) {
          const reach = radius + 0.001;
          const touching = bodies.flatMap((body, at) => (distance(body, { x, y }) < body.radius + reach ? [at] : []));
          expect(grid.touching(x, y, reach)).toEqual(touching);
          bodies[grid.add(x + 9, y, 5)] = { x: x + 9, y, radius: 5 };
        }
      }),
      SEEDED,
    );
  });

  it('keeps the bodies in their cells when it grows', () => {
    const growing = new Grid(32);
    for (let index = 0; index < 600; index++) {
      growing.add(index * 3, 0, 1);
      expect(growing.touching(index * 3 - 1.5, 0, 1)).toEqual(index === 0 ? [0] : [index - 1, index]);
    }
  });

  it('parts each overlapping pair once, the smaller body more', () => {
    fc.assert(
      fc.property(circles, (bodies) => {
        fill(bodies);
        grid.separate(0.5);
        const errors = bodies.map((body, index) => {
          const push = { x: grid.pushX[index], y: grid.pushY[index] };
          for (const other of bodies.filter((other) => other !== body)) {
            const reach = body.radius + other.radius;
            const { x, y } = direction(
              other,
              body,
              (0.5 * Math.max(0, reach - distance(body, other)) * other.radius) / reach,
            );
            push.x -= x;
            push.y -= y;
          }
          return Math.hypot(push.x, push.y);
        });
        expect(Math.max(0, ...errors)).toBeLessThan(1e-9);
      }),
      { ...SEEDED, numRuns: 20 },
    );
  });

  it('parts two bodies on one spot', () => {
    fill(Array(2).fill({ x: 5, y: 5, radius: 10 }));
    grid.separate(1);
    expect(Math.abs(grid.pushX[0] - grid.pushX[1])).toBeCloseTo(20, 0);
  });

  it('refuses a cell size of zero', () => {
    expect(() => new Grid(0)).toThrow('above zero');
  });
});

describe('lists', () => {
  it('removeWhere keeps order, and leaves a draft clean when all stay', () => {
    const items = [1, 2, 3, 4].map((id) => ({ id }));
    expect(produce(items, (draft) => removeWhere(draft, ({ id }) => id % 2 === 1))).toEqual([{ id: 2 }, { id: 4 }]);
    expect(produce(items, (draft) => removeWhere(draft, () => false))).toBe(items);
  });

  it('findById finds each id that is there, and no other', () => {
    const items = [2, 3, 7, 9].map((id) => ({ id }));
    expect([1, 2, 3, 5, 7, 9, 10].map((id) => findById(items, id)?.id)).toEqual([
      undefined,
      2,
      3,
      undefined,
      7,
      9,
      undefined,
    ]);
  });
});

describe('steering', () => {
  it('gives headings of length 1, and none for opposite arrows', () => {
    expect(EIGHT_WAYS.map(({ input }) => distance(heading(input), { x: 0, y: 0 }))).toEqual(
      Array(8).fill(expect.closeTo(1, 12)),
    );
    expect(heading({ left: true, right: true })).toEqual({ x: 0, y: 0 });
  });

  it('moves toward a target and never past it', () => {
    const body = { x: 0, y: 0 };
    expect([moveToward(body, { x: 6, y: 8 }, 5), { ...body }]).toEqual([false, { x: 3, y: 4 }]);
    expect([moveToward(body, { x: 6, y: 8 }, 50), body]).toEqual([true, { x: 6, y: 8 }]);
    expect(direction(body, body, 2)).toEqual({ x: 2, y: 0 });
  });

  it('measures to a segment’s side and ends', () => {
    const to = (x, y) => distanceToSegment({ x, y }, { x: 0, y: 0 }, { x: 10, y: 0 });
    expect([to(5, 2), to(13, 4), to(-1, 0)]).toEqual([2, 5, 1]);
  });
});

describe('shots', () => {
  it('fly until they strike or their time is up', () => {
    const shots = [1, 2, 9].map((ticksLeft) => ({ x: 0, y: 0, vx: ticksLeft, vy: 1, ticksLeft }));
    flyShots(shots, ({ x }) => x > 5);
    expect(shots).toEqual([{ x: 2, y: 1, vx: 2, vy: 1, ticksLeft: 1 }]);
  });

  it('turn round to a target straight behind, at the same speed', () => {
    const shot = { x: 0, y: 0, vx: 3, vy: 0, ticksLeft: 1 };
    for (let tick = 0; tick < 40; tick++) turnToward(shot, { x: -100, y: 0 }, 0.1);
    expect([shot.vx, shot.vy]).toEqual([expect.closeTo(-3, 6), expect.closeTo(0, 6)]);
  });

  it('fan out round a centre', () => {
    expect(fan({ x: 2, y: 0 }, 3, 0.5).map(({ x, y }) => Math.atan2(y, x))).toEqual(
      [-0.5, 0, 0.5].map((angle) => expect.closeTo(angle, 12)),
    );
  });
});

describe('menus', () => {
  it('wrap round, confirm the marked choice, and take the first on autoplay', () => {
    const menu = openMenu(['a', 'b', 'c']);
    expect(runMenu(menu, { left: true })).toBeUndefined();
    expect(runMenu(menu, { confirm: true, right: true })).toBe('c');
    expect(runMenu(menu, {}, true)).toBe('a');
  });

  it.each([0, 1, 2, 3])('can be worked by a bot to choice %d, from any tick', (wanted) => {
    for (let first = 1; first <= 18; first++) {
      const menu = openMenu([0, 1, 2, 3]);
      let held = {};
      let choice: number | undefined;
      for (let tick = first; choice === undefined && tick < 200; tick++) {
        const input = menuInput(menu, wanted, tick);
        choice = runMenu(menu, Object.fromEntries(Object.keys(input).map((button) => [button, !held[button]])));
        held = input;
      }
      expect(choice).toBe(wanted);
    }
  });
});
