import { kept } from '../shared/index.ts';
import type { FigureName } from './look.ts';

/** Shapes from back to front: a colour and an SVG path, in units around (0, 0). Each figure faces right. */
export type Art = readonly (readonly [fill: string, path: string])[];

function disc(x: number, y: number, radius: number): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0Z`;
}

const INK = '#1a1016';
const TEETH = Array.from({ length: 32 }, (_, corner) => {
  const [radius, angle] = [corner % 4 < 2 ? 7.5 : 5.4, (corner * Math.PI) / 16];
  return `${(Math.cos(angle) * radius).toFixed(1)} ${(Math.sin(angle) * radius).toFixed(1)}`;
});

export const ART: Readonly<Record<FigureName, Art>> = {
  // A tracked boring machine with a lamp.
  player: [
    ['#7d8797', 'M-9-8h2.6v6H-9Z'],
    ['#39424f', 'M-7 3H2a3 3 0 0 1 0 6h-9a3 3 0 0 1 0-6Z'],
    ['#b9c4d2', disc(-6.6, 6, 1.5) + disc(-2.5, 6, 1.5) + disc(1.6, 6, 1.5)],
    ['#2fd8ea', 'M-10 4v-5q0-7 8-7 6 0 6 6v6Z'],
    ['#1794ad', 'M-10 1.5H4V4h-14Z'],
    ['#0c3c4c', disc(-1.8, -3, 3.3)],
    ['#fff6c2', disc(-1.4, -3, 2.2)],
    ['#e9eef5', 'M4-5l9 5-9 5Z'],
    ['#7d8797', 'M4 5l2.4-8.7 1.3.7L5.8 4ZM7.8 2.9l1.5-5 1.2.7-.9 3.3Z'],
  ],
  // A walking toadstool with one eye under a pointed cap.
  pooka: [
    ['#c79a5e', 'M-5.5 9.5l2-3.5h7l2 3.5h-4L0 7.5-1.5 9.5Z'],
    ['#f7ead0', 'M-4-1h8q2 5 0 8.5h-8Q-6 4-4-1Z'],
    ['#ffd93b', 'M-10 1q3-3 4.5-7Q-4-10-1-11q5 1 6.5 5T10 1Q0-1.5-10 1Z'],
    ['#e08f16', 'M-10 1l2-2.5q8-2 16 0L10 1Q0-.5-10 1ZM-5.2-6q5-1.5 10.4-.6l.5 1.5q-6-1-11.5.7Z'],
    [INK, disc(1.4, 3.3, 2.3)],
    ['#fff', disc(2.1, 2.7, 0.8)],
  ],
  // A snail whose shell is a brick kiln.
  fygar: [
    ['#5d5560', 'M-6.5-11h4v5h-4Z'],
    ['#f0a57c', 'M-11 9q2-4 6-4h8V0q0-2.5 1.5-3L3.5-8h1.3l1.4 4.6h1L8.5-8h1.3L9-2.5q2 1.5 2 5Q11 9 5 9Z'],
    ['#ee4540', 'M-10 6V0a7 7.5 0 0 1 14 0v6Z'],
    ['#9c2230', 'M-9.3-3.6H3.3l.3 1H-9.6ZM-3.5-7.5h1v4h-1ZM-10 4.5H4V6h-14Z'],
    [INK, `M-6.3 4.5V2a3.3 3.3 0 0 1 6.6 0v2.5ZM8 3h3v1.4H8Z`],
    ['#ffc23d', 'M-5.2 4.5q-.5-2 1-3l.6 1L-2.5 0Q0 2-.8 4.5Z'],
    ['#fff', disc(4, -8.3, 1.7) + disc(9.2, -8.3, 1.7)],
    [INK, disc(4.6, -8.2, 0.8) + disc(9.8, -8.2, 0.8)],
  ],
  rock: [
    ['#8a8f9c', 'M-9 5l.5-8L-4-9l7-.5L8.5-4 9 5 5 9.5H-5Z'],
    ['#c3c7cf', 'M-8.5-3L-4-9l7-.5L4-4l-6 3Z'],
    ['#5c606e', 'M9 5L5 9.5H-5L-9 5l8 1 5-3 4.5-7Z'],
  ],
  bonus: [
    ['#ff8af0', `M${TEETH.join('L')}Z`],
    ['#b0489f', disc(0, 0, 3.6)],
    [INK, disc(0, 0, 1.9)],
  ],
  gem: [
    ['#1fb877', 'M0-9l6 5v8L0 9l-6-5v-8Z'],
    ['#5dffb0', 'M0-9V9l-6-5v-8Z'],
    ['#dcffee', 'M0-5l2.8 2.5v5L0 5l-2.8-2.5v-5Z'],
  ],
};

export const FLAME_ART: Art = [
  ['#ff3018', 'M-8 0q2-8 9-7l-1 2 8-1-3 4 6 2-6 2 3 4-8-1 1 2Q-6 8-8 0Z'],
  ['#ffb13d', 'M-7 0q2-5 8-4L0-2l6 2-6 2 1 2Q-5 5-7 0Z'],
  ['#fff6c2', 'M-6 0q2-3 7 0-5 3-7 0Z'],
];

const paths = new Map<string, Path2D>();

/** Paints a figure with a dark edge, which keeps it clear on any earth. `tint` replaces every colour. */
export function paintArt(canvas: CanvasRenderingContext2D, art: Art, tint?: string): void {
  const shapes = art.map(([fill, path]) => [fill, kept(paths, path, () => new Path2D(path))] as const);
  canvas.lineJoin = 'round';
  canvas.lineWidth = 1.6;
  canvas.strokeStyle = INK;
  if (!tint) for (const [, shape] of shapes) canvas.stroke(shape);
  for (const [fill, shape] of shapes) {
    canvas.fillStyle = tint && fill !== INK ? tint : fill;
    canvas.fill(shape);
  }
}
