export type Canvas = CanvasRenderingContext2D;

export const WIDTH = 960;
export const HEIGHT = 600;
export const MIDDLE = WIDTH / 2;
export const HUD_HEIGHT = 64;
/** Where a room's (0, 0) is in the picture. */
export const ORIGIN = { x: 60, y: 112 };
export const TURN = Math.PI * 2;

export const INK = '#231a14';
export const CREAM = '#fff6dc';
export const GOLD = '#ffd45c';
/** Red is kept for what is about to hurt, and cyan for genes. */
export const DANGER = '#ff3b3b';
export const GENE = '#6ff0e0';
export const MUTED = '#cdbf9c';
export const LOSS = '#ff8a7a';
export const BOARD = '#22301f';
export const SERIF = 'Georgia, "Iowan Old Style", "DejaVu Serif", serif';

function finish(canvas: Canvas, fill: string, edge: number): void {
  canvas.fillStyle = fill;
  canvas.fill();
  if (edge === 0) return;
  canvas.lineJoin = 'round';
  canvas.lineWidth = edge;
  canvas.strokeStyle = INK;
  canvas.stroke();
}

/** An ellipse with an inked edge; `edge` 0 leaves it off. */
export function oval(
  canvas: Canvas,
  x: number,
  y: number,
  rx: number,
  ry: number,
  fill: string,
  edge = 1.5,
  tilt = 0,
): void {
  canvas.beginPath();
  canvas.ellipse(x, y, Math.max(0, rx), Math.max(0, ry), tilt, 0, TURN);
  finish(canvas, fill, edge);
}

export function slab(
  canvas: Canvas,
  x: number,
  y: number,
  width: number,
  height: number,
  fill: string,
  radius = 3,
  edge = 1.5,
): void {
  canvas.beginPath();
  canvas.roundRect(x, y, width, height, radius);
  finish(canvas, fill, edge);
}

/** An outline given as SVG path data. */
export function shape(canvas: Canvas, data: string, fill: string, edge = 1.5): void {
  const path = new Path2D(data);
  canvas.fillStyle = fill;
  canvas.fill(path);
  if (edge > 0) stroke(canvas, data, INK, edge);
}

export function stroke(canvas: Canvas, data: string, colour: string, width: number): void {
  canvas.lineCap = 'round';
  canvas.lineJoin = 'round';
  canvas.lineWidth = width;
  canvas.strokeStyle = colour;
  canvas.stroke(new Path2D(data));
}

/** A thick line with an inked edge. */
export function stem(canvas: Canvas, data: string, colour: string, width: number): void {
  stroke(canvas, data, INK, width + 3);
  stroke(canvas, data, colour, width);
}

/** Draws around (0, 0) at a place, turned and scaled, and then puts the canvas back as it was. */
export function at(canvas: Canvas, x: number, y: number, draw: () => void, angle = 0, size = 1): void {
  canvas.save();
  canvas.translate(x, y);
  canvas.rotate(angle);
  canvas.scale(size, size);
  draw();
  canvas.restore();
}

export function faded(canvas: Canvas, alpha: number, draw: () => void): void {
  const before = canvas.globalAlpha;
  canvas.globalAlpha = before * Math.max(0, Math.min(1, alpha));
  draw();
  canvas.globalAlpha = before;
}

export function bothSides(draw: (side: number) => void): void {
  draw(-1);
  draw(1);
}

export function around(count: number, draw: (angle: number, index: number) => void): void {
  for (let index = 0; index < count; index++) draw((index * TURN) / count, index);
}

export function shadow(canvas: Canvas, x: number, y: number, radius: number): void {
  oval(canvas, x, y, radius, radius * 0.45, 'rgba(10, 20, 10, 0.28)', 0);
}

/** From its stalk at the place, pointing along the angle. */
export function leaf(
  canvas: Canvas,
  x: number,
  y: number,
  length: number,
  angle: number,
  fill: string,
  edge = 1.2,
): void {
  const [dx, dy] = [Math.cos(angle) * length, Math.sin(angle) * length];
  canvas.beginPath();
  canvas.moveTo(x, y);
  canvas.quadraticCurveTo(x + dx * 0.45 - dy * 0.42, y + dy * 0.45 + dx * 0.42, x + dx, y + dy);
  canvas.quadraticCurveTo(x + dx * 0.45 + dy * 0.42, y + dy * 0.45 - dx * 0.42, x, y);
  finish(canvas, fill, edge);
}

export function flower(canvas: Canvas, x: number, y: number, radius: number, petals: string, heart = GOLD): void {
  around(5, (angle) => {
    const reach = radius * 0.6;
    oval(canvas, x + Math.sin(angle) * reach, y - Math.cos(angle) * reach, radius / 2, radius / 2, petals, 0);
  });
  oval(canvas, x, y, radius * 0.35, radius * 0.35, heart, 0);
}

/** Teeth between two radii: saws, bursts and stars. */
export function star(canvas: Canvas, points: number, outer: number, inner: number, fill: string, edge = 1.5): void {
  canvas.beginPath();
  around(points * 2, (angle, index) => {
    const radius = index % 2 === 0 ? outer : inner;
    canvas.lineTo(Math.sin(angle) * radius, -Math.cos(angle) * radius);
  });
  canvas.closePath();
  finish(canvas, fill, edge);
}

export function eye(canvas: Canvas, x: number, y: number, radius: number, iris = INK): void {
  oval(canvas, x, y, radius, radius, '#fff', 1);
  oval(canvas, x + radius * 0.2, y, radius * 0.55, radius * 0.55, iris, 0);
}

export function heart(canvas: Canvas, fill: string): void {
  shape(canvas, 'M0 9C-16-2-8-14 0-5C8-14 16-2 0 9Z', fill);
}

/** A circle that fills clockwise from the top, as `share` goes from 0 to 1. */
export function ring(canvas: Canvas, x: number, y: number, radius: number, share: number, colour: string): void {
  for (const [turn, style, width] of [
    [1, 'rgba(20, 14, 10, 0.45)', 7],
    [share, colour, 4.5],
  ] as const) {
    canvas.beginPath();
    canvas.arc(x, y, radius, -TURN / 4, (turn - 0.25) * TURN);
    canvas.lineCap = 'butt';
    canvas.lineWidth = width;
    canvas.strokeStyle = style;
    canvas.stroke();
  }
}
