import { math } from 'retick';
import { clamp, distance, type Point } from 'retick/kit';
import { COLUMNS, LAYOUTS, type Layout, type Obstacle, ROOM, ROWS, TILE } from '../data/room.ts';

type Box = Pick<Obstacle, 'x' | 'y' | 'halfWidth' | 'halfHeight'>;

const UNREACHED = 255;

export function distanceToBox({ x, y }: Point, box: Box): number {
  return math.hypot(
    Math.max(0, Math.abs(x - box.x) - box.halfWidth),
    Math.max(0, Math.abs(y - box.y) - box.halfHeight),
  );
}

export function isOutside({ x, y }: Point, radius = 0): boolean {
  return x < radius || y < radius || x > ROOM.width - radius || y > ROOM.height - radius;
}

export function stopsShot(layout: Layout, shot: Point): boolean {
  return (
    isOutside(shot) ||
    LAYOUTS[layout].some((box) => (box.kind === 'hedge' || box.kind === 'hive') && distanceToBox(shot, box) === 0)
  );
}

/** The nearest place where a round body can stand: out of the obstacles, and inside the walls. */
export function settle(layout: Layout, place: Point, radius: number): Point {
  const settled = withinWalls(place, radius);
  for (const box of LAYOUTS[layout]) {
    const dx = settled.x - box.x;
    const dy = settled.y - box.y;
    const outX = Math.abs(dx) - box.halfWidth;
    const outY = Math.abs(dy) - box.halfHeight;
    if (outX >= radius || outY >= radius) continue;
    const signX = dx < 0 ? -1 : 1;
    const signY = dy < 0 ? -1 : 1;
    if (outX > 0 && outY > 0) {
      // Corners are round, so that a body slides past them.
      const stretch = Math.max(0, radius / math.hypot(outX, outY) - 1);
      settled.x += signX * outX * stretch;
      settled.y += signY * outY * stretch;
    } else if (outX > outY) settled.x += signX * (radius - outX);
    else settled.y += signY * (radius - outY);
  }
  return withinWalls(settled, radius);
}

export function withinWalls({ x, y }: Point, radius: number): Point {
  return { x: clamp(x, radius, ROOM.width - radius), y: clamp(y, radius, ROOM.height - radius) };
}

/** Whether a round body can walk straight from one place to another. */
export function isClearWalk(layout: Layout, from: Point, to: Point, radius: number): boolean {
  const { x, y } = from;
  const [dx, dy] = [to.x - x, to.y - y];
  return LAYOUTS[layout].every((box) => {
    const [halfWidth, halfHeight] = [box.halfWidth + radius, box.halfHeight + radius];
    const [offX, offY] = [x + dx / 2 - box.x, y + dy / 2 - box.y];
    // Separating axis test: the walk misses the box if they are apart along x, along y, or along the walk's normal.
    return (
      Math.abs(offX) >= halfWidth + Math.abs(dx) / 2 ||
      Math.abs(offY) >= halfHeight + Math.abs(dy) / 2 ||
      Math.abs(offX * dy - offY * dx) >= halfWidth * Math.abs(dy) + halfHeight * Math.abs(dx)
    );
  });
}

const tileCentre = (tile: number): Point => ({
  x: ((tile % COLUMNS) + 0.5) * TILE,
  y: (Math.floor(tile / COLUMNS) + 0.5) * TILE,
});

const tileAt = ({ x, y }: Point): number =>
  clamp(Math.floor(y / TILE), 0, ROWS - 1) * COLUMNS + clamp(Math.floor(x / TILE), 0, COLUMNS - 1);

/** The walkable neighbours of each walkable tile. */
function linkTiles(obstacles: readonly Obstacle[]): (number[] | undefined)[] {
  const isFree = (place: Point): boolean =>
    !isOutside(place) && obstacles.every((box) => distanceToBox(place, box) > 0);
  return Array.from({ length: COLUMNS * ROWS }, (_, tile) => {
    const { x, y } = tileCentre(tile);
    const beside = [-TILE, TILE].flatMap((step) => [
      { x: x + step, y },
      { x, y: y + step },
    ]);
    return isFree({ x, y }) ? beside.filter(isFree).map(tileAt) : undefined;
  });
}

const LINKS = Object.fromEntries(Object.entries(LAYOUTS).map(([layout, obstacles]) => [layout, linkTiles(obstacles)]));

/** A cache, by layout and goal tile. Its answers never change, so it may live outside the world. */
const knownSteps = new Map<string, Uint8Array>();

export function freeTiles(layout: Layout): Point[] {
  return LINKS[layout]!.flatMap((links, tile) => (links ? [tileCentre(tile)] : []));
}

/** Gives the next place to walk to on the way to a goal. */
export function routeTo(layout: Layout, goal: Point): (from: Point, radius: number) => Point {
  const links = LINKS[layout]!;
  const target = { x: goal.x, y: goal.y };
  let steps: Uint8Array | undefined;
  return (from, radius) => {
    if (isClearWalk(layout, from, target, radius * 0.6)) return target;
    steps ??= stepsTo(layout, tileAt(target));
    const cost = (tile: number): number => steps![tile]! + distance(tileCentre(tile), target) / ROOM.width;
    const beside = links[tileAt(from)] ?? [];
    return beside.length > 0 ? tileCentre(beside.reduce((a, b) => (cost(b) < cost(a) ? b : a))) : target;
  };
}

function stepsTo(layout: Layout, goal: number): Uint8Array {
  const key = `${layout} ${goal}`;
  if (!knownSteps.has(key)) knownSteps.set(key, countSteps(LINKS[layout]!, goal));
  return knownSteps.get(key)!;
}

function countSteps(links: readonly (number[] | undefined)[], goal: number): Uint8Array {
  const steps = new Uint8Array(links.length).fill(UNREACHED);
  steps[goal] = 0;
  const queue = [goal];
  for (const tile of queue) {
    for (const next of links[tile] ?? []) {
      if (steps[next] !== UNREACHED) continue;
      steps[next] = steps[tile]! + 1;
      queue.push(next);
    }
  }
  return steps;
}
