import {
  CENTRE,
  DOOR_HALF_WIDTH,
  DOORS,
  LAYOUTS,
  type Obstacle,
  ROOM,
  SIDES,
  type Side,
  TILE,
} from '../../../machines/garden/data/room.ts';
import type { Room } from '../../../machines/garden/world.ts';
import { type Box, drawSprite, kept, noise, type Sprite, sprite } from '../shared/index.ts';
import { paintArena, paintHive } from './arenas.ts';
import { around, at, type Canvas, faded, flower, leaf, oval, shape, slab, stroke, TURN, WIDTH } from './paint.ts';
import { PALETTES, type Palette } from './palettes.ts';

type Scenery = Pick<Room, 'id' | 'kind' | 'layout' | 'doors'>;

const WALL = 64;
const MAX_KEPT = 2;
const backdrops = new Map<string, Sprite>();

/** The parts of a room that never move. They are thousands of leaves, so they are painted once and copied. */
export function drawBackdrop(canvas: Canvas, room: Scenery, level: number, scale: number): void {
  const doors = SIDES.filter((side) => room.doors[side] !== undefined);
  const { id, kind, layout } = room;
  const key = [level, id, kind, layout, ...doors].join();
  const paint = (image: Canvas): void => {
    image.translate(-CENTRE.x, -CENTRE.y);
    paintRoom(image, { id, kind, layout }, doors, PALETTES[level - 1]!);
  };
  const backdrop = kept(backdrops, key, () => sprite(WIDTH, paint), MAX_KEPT);
  drawSprite(canvas, backdrop, CENTRE.x, CENTRE.y, scale);
}

/** Draws with a door's middle at (0, 0) and the way out toward the top. */
export function atDoor(canvas: Canvas, side: Side, draw: () => void): void {
  at(canvas, DOORS[side].x, DOORS[side].y, draw, (SIDES.indexOf(side) * TURN) / 4);
}

function paintRoom(canvas: Canvas, room: Omit<Scenery, 'doors'>, doors: readonly Side[], palette: Palette): void {
  if (room.kind === 'trap') paintPaving(canvas, palette);
  else paintLawn(canvas, room.id, palette);
  if (room.kind === 'boss') paintArena(canvas, room.layout, palette);
  else if (room.kind !== 'trap') for (const side of doors) paintSteppingStones(canvas, side, room.id, palette);
  const { width, height } = ROOM;
  slab(canvas, 0, 0, width, 14, 'rgba(0, 10, 10, 0.2)', 0, 0);
  slab(canvas, 0, 14, 9, height, 'rgba(0, 10, 10, 0.2)', 0, 0);
  for (const x of [-WALL, width]) paintHedge(canvas, x, -WALL, WALL, height + 2 * WALL, palette);
  for (const y of [-WALL, height]) paintHedge(canvas, 0, y, width, WALL, palette);
  for (const side of doors) atDoor(canvas, side, () => paintDoorway(canvas, palette));
  for (const obstacle of LAYOUTS[room.layout]) paintObstacle(canvas, obstacle, palette, room.layout === 'cabbagePatch');
}

function paintLawn(canvas: Canvas, salt: number, { grass, blossoms }: Palette): void {
  for (let stripe = 0; stripe < 14; stripe++) slab(canvas, stripe * 60, 0, 61, ROOM.height, grass[stripe % 2]!, 0, 0);
  for (let index = 0; index < 170; index++) {
    const [x, y] = [noise(salt, index, 1) * ROOM.width, noise(salt, index, 2) * ROOM.height];
    const colour = blossoms[index % blossoms.length]!;
    if (index > 40) stroke(canvas, `M${x - 3} ${y - 4}l2 4m2 0v-6m2 6l2-4`, grass[2], 1.2);
    else if (index % 2 === 0) faded(canvas, 0.6, () => flower(canvas, x, y, 3, colour));
    else faded(canvas, 0.45, () => leaf(canvas, x, y, 8, index, colour, 0));
  }
}

function paintPaving(canvas: Canvas, { stone, grass }: Palette): void {
  slab(canvas, 0, 0, ROOM.width, ROOM.height, grass[2], 0, 0);
  for (let x = 0; x < ROOM.width; x += TILE) {
    for (let y = 0; y < ROOM.height; y += TILE) {
      slab(canvas, x + 1, y + 1, TILE - 2, TILE - 2, stone[1], 5, 0);
      faded(canvas, 0.25 + 0.4 * noise(x, y), () => slab(canvas, x + 1, y + 1, TILE - 2, TILE - 4, stone[0], 5, 0));
      for (const hole of [12, 28]) oval(canvas, x + hole, y + hole + 3, 2.4, 1.6, 'rgba(0, 0, 0, 0.35)', 0);
    }
  }
}

function paintSteppingStones(canvas: Canvas, side: Side, salt: number, { stone }: Palette): void {
  const { x, y, stepX, stepY } = DOORS[side];
  for (let step = 0; step < (stepX === 0 ? 3 : 5); step++) {
    const sway = (noise(salt, step, x + y) - 0.5) * 18;
    const [stoneX, stoneY] = [x - stepX * (24 + step * 38) + stepY * sway, y - stepY * (24 + step * 36) + stepX * sway];
    faded(canvas, 0.8 - step * 0.1, () => {
      oval(canvas, stoneX, stoneY + 2, 15, 12, stone[1], 0, sway);
      oval(canvas, stoneX, stoneY, 14, 11, stone[0], 0, sway);
    });
  }
}

function paintHedge(canvas: Canvas, x: number, y: number, width: number, height: number, palette: Palette): void {
  const { hedge, blossoms } = palette;
  slab(canvas, x, y, width, height, hedge[0], 8, 0);
  const [columns, rows] = [Math.round(width / 16), Math.round(height / 16)];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const scatter = (salt: number): number => noise(x + column, y + row, salt);
      const bushX = x + ((column + 0.5) * width) / columns + scatter(1) * 6 - 3;
      const bushY = y + ((row + 0.5) * height) / rows + scatter(2) * 6 - 5;
      const isFront = row === rows - 1;
      oval(canvas, bushX, bushY + 3, 11, 10, hedge[0], 0);
      oval(canvas, bushX, bushY, 11, 10, hedge[1], 0);
      if (!isFront) oval(canvas, bushX - 1, bushY - 2, 8, 7, hedge[2], 0);
      leaf(canvas, bushX - 2, bushY - 2, 8, scatter(3) * TURN, hedge[isFront ? 2 : 3], 0);
      if (scatter(4) < 0.05) flower(canvas, bushX, bushY - 3, 4.5, blossoms[column % blossoms.length]!);
    }
  }
}

function paintDoorway(canvas: Canvas, { stone, grass }: Palette): void {
  const half = DOOR_HALF_WIDTH + 4;
  slab(canvas, -half, -WALL, 2 * half, WALL + 5, grass[2], 0, 0);
  for (let row = 0; row < 4; row++) {
    const joints = row % 2 === 0 ? [-half, -14, 14, half] : [-half, 0, half];
    for (const [index, left] of joints.slice(0, -1).entries()) {
      slab(canvas, left + 1, -11 - row * 18, joints[index + 1]! - left - 2, 16, stone[0], 4, 0);
    }
    slab(canvas, -half, -WALL, 2 * half, WALL - 12 - row * 12, 'rgba(0, 10, 10, 0.1)', 0, 0);
  }
}

function paintObstacle(
  canvas: Canvas,
  { kind, x, y, halfWidth, halfHeight }: Obstacle,
  palette: Palette,
  isCabbage: boolean,
): void {
  const [left, top, width, height] = [x - halfWidth, y - halfHeight, 2 * halfWidth, 2 * halfHeight];
  if (kind === 'hedge') {
    slab(canvas, left + 6, top + 10, width + 2, height, 'rgba(0, 10, 10, 0.22)', 10, 0);
    paintHedge(canvas, left, top, width, height, palette);
  } else if (kind === 'pond') paintPond(canvas, left, top, width, height, palette);
  else if (kind === 'hive') at(canvas, x, y, () => paintHive(canvas));
  else paintBed(canvas, { x: left, y: top, width, height }, palette, isCabbage);
}

function paintPond(canvas: Canvas, x: number, y: number, width: number, height: number, palette: Palette): void {
  const { stone, water, blossoms } = palette;
  slab(canvas, x, y, width, height + 2, stone[1], 14, 1.2);
  slab(canvas, x + 1, y + 1, width - 2, height - 3, stone[0], 14, 0);
  slab(canvas, x + 9, y + 8, width - 18, height - 18, water[0], 12, 1.2);
  slab(canvas, x + 10, y + 9, width - 20, 9, 'rgba(0, 10, 40, 0.22)', 8, 0);
  for (let index = 0; index < width / 18; index++) {
    const [spotX, spotY] = [x + 26 + (index * 18 * (width - 56)) / width, y + 30 + noise(x, index) * (height - 60)];
    if (index % 2 === 1) stroke(canvas, `M${spotX - 9} ${spotY}q4-4 8 0t8 0`, water[1], 1.5);
    else at(canvas, spotX, spotY, () => shape(canvas, 'M0 0L10-4A11 11 0 1 0 10 4Z', '#58a84e', 0.8), index);
    if (index % 4 === 0) flower(canvas, spotX, spotY - 2, 5.5, blossoms[2]!);
  }
}

function paintBed(canvas: Canvas, { x, y, width, height }: Box, palette: Palette, isCabbage: boolean): void {
  const { soil, blossoms, hedge } = palette;
  slab(canvas, x, y, width, height + 3, '#7a5230', 4);
  slab(canvas, x + 1, y + 1, width - 2, height - 3, '#b9874f', 4, 0);
  slab(canvas, x + 6, y + 5, width - 12, height - 11, soil[0], 2, 1);
  for (let row = 0; row < height / TILE; row++) {
    const rowY = y + 12 + ((row + 0.5) * (height - 26) * TILE) / height;
    stroke(canvas, `M${x + 12} ${rowY + 8}h${width - 24}`, soil[1], 3);
    const crop = isCabbage ? 3 : Math.floor(noise(x, y, row) * 4);
    for (let plantX = x + 22; plantX < x + width - 14; plantX += 23) {
      around(6, (angle) => leaf(canvas, plantX, rowY, 11, angle + plantX, crop === 3 ? '#6fb069' : hedge[3], 0.5));
      if (crop === 3) oval(canvas, plantX, rowY, 5.5, 5.5, '#c4e6a0', 0.6);
      else flower(canvas, plantX, rowY - 2, 6.5, blossoms[crop]!, '#8a5a22');
    }
  }
}
