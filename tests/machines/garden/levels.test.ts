import { describe, expect, test } from 'vitest';
import { LEVELS } from '../../../machines/garden/data/levels.ts';
import { CENTRE, DOORS, LAYOUTS, SIDES, TOTEM_PLACE, TWIN_TOTEM_PLACE } from '../../../machines/garden/data/room.ts';
import { generateRooms } from '../../../machines/garden/level/generate.ts';
import { distanceToBox, freeTiles, routeTo, settle } from '../../../machines/garden/level/ground.ts';
import { distance, moveToward } from '../../../machines/kit/index.ts';
import { startRun } from './run.ts';

function reachable(rooms) {
  const reached = new Set([0]);
  for (const id of reached) for (const next of Object.values(rooms[id].doors)) reached.add(next);
  return reached;
}

const isBeyond = (rooms, room, side) => {
  const beyond = rooms[room.doors[side]];
  const { stepX, stepY, opposite } = DOORS[side];
  return beyond.doors[opposite] === room.id && beyond.column === room.column + stepX && beyond.row === room.row + stepY;
};

const PROPERTIES = {
  'every room can be reached': (rooms) => reachable(rooms).size === rooms.length,
  'there is one boss, at a dead end': (rooms) =>
    rooms
      .filter(({ kind }) => kind === 'boss')
      .map(({ doors }) => Object.keys(doors).length)
      .join() === '1',
  'there are 8 to 14 rooms, each in a place of its own': (rooms) =>
    rooms.length >= 8 &&
    rooms.length <= 14 &&
    new Set(rooms.map(({ column, row }) => `${column},${row}`)).size === rooms.length,
  'there is every kind of room': (rooms) => new Set(rooms.map(({ kind }) => kind)).size === 6,
  'each door leads next door, and back': (rooms) =>
    rooms.every((room) => Object.keys(room.doors).every((side) => isBeyond(rooms, room, side))),
  'a side room lies off the path': (rooms) =>
    rooms.some(({ kind, doors }) => kind === 'chest' && Object.keys(doors).length === 1),
  'a waves room has 2 to 4 waves': (rooms) =>
    rooms.every(({ kind, waves }) => kind !== 'waves' || (waves >= 2 && waves <= 4)),
};

describe('on each level of 1,000 seeds', () => {
  const levels = Array.from({ length: 1000 }, (_, seed) =>
    LEVELS.map((_, index) => ({ name: `seed ${seed} level ${index + 1}`, rooms: generateRooms(seed, index + 1) })),
  ).flat();

  test.each(Object.keys(PROPERTIES))('%s', (property) => {
    expect(levels.filter(({ rooms }) => !PROPERTIES[property](rooms)).map(({ name }) => name)).toEqual([]);
  });

  test('the maps differ', () => {
    expect(new Set(levels.map(({ rooms }) => JSON.stringify(rooms))).size).toBeGreaterThan(2990);
  });
});

test('each boss has an arena of its own', () => {
  const layouts = [1, 2, 3].map((level) => generateRooms(1, level).find(({ kind }) => kind === 'boss').layout);
  expect(layouts.map((layout) => LAYOUTS[layout][0].kind)).toEqual(['bed', 'hive', 'pond']);
});

test('a level depends on the seed and its number alone', () => {
  const run = startRun({ invulnerable: true, ancestors: [{ level: 2, genes: { life: 1 } }] }, 5);
  run.command('go_to_room', 'boss');
  run.play(200, { left: true });
  run.world.pests[0].hp = 0;
  run.until(() => run.world.level === 2, run.bot('skilled'));
  expect(run.world.rooms).toEqual(generateRooms(5, 2));
});

describe.each(Object.keys(LAYOUTS))('the layout %s', (layout) => {
  test('leaves the doors, the centre and the totems free', () => {
    const places = [CENTRE, TOTEM_PLACE, TWIN_TOTEM_PLACE, ...SIDES.map((side) => DOORS[side])];
    expect(places.filter((place) => LAYOUTS[layout].some((box) => distanceToBox(place, box) < 60))).toEqual([]);
  });

  test('lets the widest walker get from every tile to every door', () => {
    const stuck = SIDES.flatMap((side) => {
      const goal = settle(layout, DOORS[side], 15);
      const route = routeTo(layout, goal);
      return freeTiles(layout).filter((tile) => {
        let walker = { ...tile };
        for (let step = 0; step < 400 && distance(walker, goal) > 10; step++) {
          moveToward(walker, route(walker, 15), 5);
          walker = settle(layout, walker, 15);
        }
        return distance(walker, goal) > 10;
      });
    });
    expect(stuck).toEqual([]);
  });
});
