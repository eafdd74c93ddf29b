import { deepFreeze } from 'retick';

export const TILE = 40;
export const COLUMNS = 21;
export const ROWS = 11;
export const ROOM = deepFreeze({ width: COLUMNS * TILE, height: ROWS * TILE });
export const CENTRE = deepFreeze({ x: ROOM.width / 2, y: ROOM.height / 2 });
export const TOTEM_PLACE = deepFreeze({ x: CENTRE.x, y: CENTRE.y - 2 * TILE });
export const TWIN_TOTEM_PLACE = deepFreeze({ x: CENTRE.x, y: CENTRE.y + 2 * TILE });
export const DOOR_HALF_WIDTH = 38;

export const SIDES = deepFreeze(['up', 'right', 'down', 'left'] as const);
export type Side = (typeof SIDES)[number];

/** For each door: the step to the next room, the door's centre, and the door by which that room is entered. */
export const DOORS = deepFreeze({
  up: { stepX: 0, stepY: -1, x: CENTRE.x, y: 0, opposite: 'down' },
  right: { stepX: 1, stepY: 0, x: ROOM.width, y: CENTRE.y, opposite: 'left' },
  down: { stepX: 0, stepY: 1, x: CENTRE.x, y: ROOM.height, opposite: 'up' },
  left: { stepX: -1, stepY: 0, x: 0, y: CENTRE.y, opposite: 'right' },
} as const);

/** Every obstacle blocks walkers, and none blocks fliers. Only hedges and hives block shots. */
export interface Obstacle {
  readonly kind: 'hedge' | 'hive' | 'pond' | 'bed';
  readonly x: number;
  readonly y: number;
  readonly halfWidth: number;
  readonly halfHeight: number;
}

function block(kind: Obstacle['kind'], column: number, row: number, columns: number, rows: number): Obstacle {
  const [halfWidth, halfHeight] = [(columns * TILE) / 2, (rows * TILE) / 2];
  return { kind, x: column * TILE + halfWidth, y: row * TILE + halfHeight, halfWidth, halfHeight };
}

function withTurned(...blocks: Obstacle[]): Obstacle[] {
  return [...blocks, ...blocks.map((one) => ({ ...one, x: ROOM.width - one.x, y: ROOM.height - one.y }))];
}

function inEachQuarter(...blocks: Obstacle[]): Obstacle[] {
  return withTurned(...blocks, ...blocks.map((one) => ({ ...one, x: ROOM.width - one.x })));
}

/** Each leaves the doors, the centre and the totems' places free, and no gap narrower than two tiles. */
export const LAYOUTS = deepFreeze({
  lawn: [] as Obstacle[],
  borders: inEachQuarter(block('bed', 0, 0, 5, 2)),
  topiary: inEachQuarter(block('hedge', 5, 2, 2, 2)),
  alleys: inEachQuarter(block('hedge', 3, 2, 4, 1)),
  ponds: withTurned(block('pond', 3, 2, 4, 3)),
  parterre: inEachQuarter(block('bed', 3, 2, 4, 2)),
  pinwheel: withTurned(block('hedge', 6, 0, 1, 4), block('hedge', 14, 2, 4, 1)),
  screens: withTurned(block('hedge', 5, 3, 1, 5)),
  waterGarden: withTurned(block('pond', 0, 0, 6, 3), block('hedge', 15, 2, 2, 2)),
  allotment: withTurned(block('bed', 3, 2, 5, 1), block('bed', 3, 7, 2, 2)),
  cabbagePatch: inEachQuarter(block('bed', 3, 3, 3, 1)),
  apiary: inEachQuarter(block('hive', 3, 2, 1, 1), block('hive', 6, 3, 1, 1)),
  moonPools: inEachQuarter(block('pond', 0, 0, 5, 3)),
});
export type Layout = keyof typeof LAYOUTS;
