import { createRandom, type Random } from 'retick';
import { LEVELS, type LevelPlan, MAP } from '../data/levels.ts';
import { DOORS, LAYOUTS, type Layout, SIDES, type Side } from '../data/room.ts';
import type { Room, RoomKind } from '../world.ts';

const FIGHTING_LAYOUTS = (Object.keys(LAYOUTS) as Layout[]).filter(
  (layout) => layout !== 'lawn' && LEVELS.every(({ arena }) => arena !== layout),
);

/** A level's rooms, from the seed and the level alone. A room's id is its index, and 0 is the start. */
export function generateRooms(seed: number, level: number): Room[] {
  const random = createRandom(seed, 'level', level);
  const plan = LEVELS[level - 1]!;
  const count = random.int(plan.minRooms, plan.maxRooms);
  const rooms: Room[] = [];
  layPath(rooms, plan, random);
  while (rooms.length < count - plan.chests - 1) branch(rooms, rooms, random.pick(['fight', 'fight', 'waves']), random);
  const trap = branch(rooms, rooms.slice(1), 'trap', random);
  // The first chest lies behind the trap where there is space, to make the trap worth entering.
  for (let chest = 0; chest < plan.chests; chest++)
    branch(rooms, chest === 0 ? [trap] : rooms.slice(1), 'chest', random);
  furnish(rooms, plan, random);
  return rooms;
}

/** The path never turns back on its heading, so it cannot box itself in. */
function layPath(rooms: Room[], plan: LevelPlan, random: Random): void {
  const heading = random.pick<Side>(['left', 'right']);
  let last = addRoom(rooms, 'start', heading === 'right' ? 1 : MAP.columns - 2, random.int(1, MAP.rows - 2));
  const wavesAt = random.int(2, plan.pathDoors - 1);
  for (let door = 1; door <= plan.pathDoors; door++) {
    const sides = freeSides(rooms, last).filter((side) => side !== DOORS[heading].opposite);
    const kind = door === plan.pathDoors ? 'boss' : door === wavesAt ? 'waves' : 'fight';
    last = addBeside(rooms, last, random.pick(sides), kind);
  }
}

/** Adds a side room beside one of `preferred`, or elsewhere if they are all hemmed in. */
function branch(rooms: Room[], preferred: readonly Room[], kind: RoomKind, random: Random): Room {
  const canBranch = (room: Room): boolean =>
    room.kind !== 'boss' && room.kind !== 'chest' && freeSides(rooms, room).length > 0;
  const parent = random.pick((preferred.some(canBranch) ? preferred : rooms).filter(canBranch));
  return addBeside(rooms, parent, random.pick(freeSides(rooms, parent)), kind);
}

function furnish(rooms: Room[], plan: LevelPlan, random: Random): void {
  const layouts = random.shuffle(FIGHTING_LAYOUTS);
  for (const room of rooms) {
    if (room.kind === 'start' || room.kind === 'chest') room.layout = room.kind === 'start' ? 'borders' : 'parterre';
    if (room.kind === 'boss') room.layout = plan.arena;
    if (room.kind !== 'fight' && room.kind !== 'waves') continue;
    room.layout = layouts[room.id % layouts.length]!;
    room.waves = room.kind === 'fight' ? 1 : random.int(2, plan.maxWaves);
  }
}

function freeSides(rooms: readonly Room[], from: Room): Side[] {
  return SIDES.filter((side) => {
    const column = from.column + DOORS[side].stepX;
    const row = from.row + DOORS[side].stepY;
    const onMap = column >= 0 && column < MAP.columns && row >= 0 && row < MAP.rows;
    return onMap && !rooms.some((room) => room.column === column && room.row === row);
  });
}

function addBeside(rooms: Room[], parent: Room, side: Side, kind: RoomKind): Room {
  const { stepX, stepY, opposite } = DOORS[side];
  const room = addRoom(rooms, kind, parent.column + stepX, parent.row + stepY);
  parent.doors[side] = room.id;
  room.doors[opposite] = parent.id;
  return room;
}

function addRoom(rooms: Room[], kind: RoomKind, column: number, row: number): Room {
  const room: Room = { id: rooms.length, kind, column, row, layout: 'lawn', waves: 0, doors: {} };
  rooms.push(room);
  return room;
}
