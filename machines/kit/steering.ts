import { deepFreeze, math } from 'retick';

/** A place or a direction. Y grows downward, and angles are radians, clockwise on screen from the right. */
export interface Point {
  x: number;
  y: number;
}

/** The four direction buttons of an input. */
export type Arrows = { readonly [Name in 'up' | 'down' | 'left' | 'right']?: boolean };

/** The directions that arrows can give, clockwise from the right, each with its input. For bots. */
export const EIGHT_WAYS: readonly Readonly<Point & { input: Arrows }>[] = deepFreeze(
  [
    { right: true },
    { right: true, down: true },
    { down: true },
    { down: true, left: true },
    { left: true },
    { left: true, up: true },
    { up: true },
    { up: true, right: true },
  ].map((input) => ({ ...heading(input), input })),
);

/** The direction of the held arrows. Its length is 1, on diagonals too, or 0 if they point nowhere. */
export function heading({ up, down, left, right }: Arrows): Point {
  const x = (right ? 1 : 0) - (left ? 1 : 0);
  const y = (down ? 1 : 0) - (up ? 1 : 0);
  const scale = x !== 0 && y !== 0 ? Math.SQRT1_2 : 1;
  return { x: x * scale, y: y * scale };
}

/** The value, limited to the range from `min` to `max`. */
export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

/** The straight distance between two places. */
export function distance(a: Readonly<Point>, b: Readonly<Point>): number {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  return Math.sqrt(dx * dx + dy * dy);
}

/** Whether two places are at most `range` apart. It takes no square root. */
export function isWithin(a: Readonly<Point>, b: Readonly<Point>, range: number): boolean {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  return dx * dx + dy * dy <= range * range;
}

/** How far a place is from the nearest point of a segment. For beams and charges. */
export function distanceToSegment(point: Readonly<Point>, start: Readonly<Point>, end: Readonly<Point>): number {
  const dx = end.x - start.x;
  const dy = end.y - start.y;
  const px = point.x - start.x;
  const py = point.y - start.y;
  const squared = dx * dx + dy * dy;
  const along = squared === 0 ? 0 : clamp((px * dx + py * dy) / squared, 0, 1);
  return math.hypot(px - dx * along, py - dy * along);
}

/** A vector of the given length from one place toward another; to the right if they are the same place. */
export function direction(from: Readonly<Point>, to: Readonly<Point>, length = 1): Point {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const apart = Math.sqrt(dx * dx + dy * dy);
  return apart === 0 ? { x: length, y: 0 } : { x: (dx / apart) * length, y: (dy / apart) * length };
}

/** Moves `body` by `step` toward a target, never past it. A negative step moves it away. True once it is there. */
export function moveToward(body: Point, target: Readonly<Point>, step: number): boolean {
  if (step >= 0 && isWithin(body, target, step)) {
    body.x = target.x;
    body.y = target.y;
    return true;
  }
  const { x, y } = direction(body, target, step);
  body.x += x;
  body.y += y;
  return false;
}

/** The place at an angle and a distance from a centre, by default from the origin. */
export function polar(angle: number, length: number, centre?: Readonly<Point>): Point {
  return { x: (centre?.x ?? 0) + math.cos(angle) * length, y: (centre?.y ?? 0) + math.sin(angle) * length };
}

/** A new vector, turned by an angle. */
export function rotate({ x, y }: Readonly<Point>, angle: number): Point {
  const cos = math.cos(angle);
  const sin = math.sin(angle);
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}
