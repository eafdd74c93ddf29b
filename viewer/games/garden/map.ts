import type { Frame } from 'retick/view';
import { MAP } from '../../../machines/garden/data/levels.ts';
import { DOORS, SIDES } from '../../../machines/garden/data/room.ts';
import { type Charts, type Room, type RoomKind, roomKey, type World } from '../../../machines/garden/world.ts';
import type { Box } from '../shared/index.ts';
import { drawSkull } from './fixtures.ts';
import { at, type Canvas, CREAM, GENE, GOLD, oval, shape, slab, star, stroke } from './paint.ts';

export const ROOM_MARKS: Readonly<Record<RoomKind, (canvas: Canvas) => void>> = {
  start: (canvas) => shape(canvas, 'M-6 7V0h-3l9-8l9 8h-3v7Z', CREAM, 1),
  fight: (canvas) => stroke(canvas, 'M-5-5L5 5M5-5L-5 5', '#ffb0a0', 3),
  waves: (canvas) => stroke(canvas, 'M-8-3q4-5 8 0t8 0M-8 4q4-5 8 0t8 0', '#ffb0a0', 2.5),
  chest: (canvas) => slab(canvas, -8, -6, 16, 12, GOLD, 3, 1),
  trap: (canvas) => star(canvas, 8, 9, 5, '#e4e9ee', 1),
  boss: drawSkull,
};

/** One gardener's map gene serves the whole party. */
export function hasDetailedMap({ players }: World): boolean {
  return players.some(({ genes }) => genes.map > 0);
}

/** The plain map has the visited rooms and their doors. The detailed one has every room, and its kind. */
export function drawMap(canvas: Canvas, { world, machines }: Frame<World, Charts>, box: Box): void {
  const isDetailed = hasDetailedMap(world);
  const [width, height] = [box.width / MAP.columns, box.height / MAP.rows];
  const isVisited = (room: Room): boolean => machines.has(roomKey(room.id));
  const known = world.rooms.filter((room) => isDetailed || isVisited(room));
  const middle = (lines: number[]): number => (Math.min(...lines) + Math.max(...lines)) / 2;
  const left = box.x + box.width / 2 - middle(known.map(({ column }) => column)) * width;
  const top = box.y + box.height / 2 - middle(known.map(({ row }) => row)) * height;
  const shown = known.map((room) => ({ room, x: left + room.column * width, y: top + room.row * height }));
  for (const { room, x, y } of shown) {
    for (const side of SIDES) {
      const beyond = world.rooms[room.doors[side] ?? -1];
      const reach = `M${x} ${y}l${DOORS[side].stepX * width * 0.62} ${DOORS[side].stepY * height * 0.62}`;
      if (beyond)
        stroke(canvas, reach, isVisited(room) && !isVisited(beyond) ? GOLD : '#8d8468', Math.max(2.5, height / 7));
    }
  }
  for (const { room, x, y } of shown) {
    const fill = room.id === world.room ? '#8fd65a' : isVisited(room) ? '#4d7f45' : '#55483a';
    slab(canvas, x - width * 0.38, y - height * 0.39, width * 0.76, height * 0.78, fill, height / 6, 0);
    if (isDetailed) at(canvas, x, y, () => ROOM_MARKS[room.kind](canvas), 0, Math.max(0.5, height / 34));
    else if (room.id === world.room) oval(canvas, x, y, height / 6, height / 6, '#fff', 0);
    if (world.totem?.room === room.id && !world.totem.splice)
      oval(canvas, x + width * 0.3, y - height * 0.28, height / 6, height / 6, GENE, 1);
  }
}
