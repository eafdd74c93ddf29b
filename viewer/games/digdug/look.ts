import { FIELD } from '../../../machines/digdug/data.ts';
import type { Cell } from '../../../machines/digdug/world.ts';

export type Canvas = CanvasRenderingContext2D;

export const CELL = { width: 16, height: 24 };
export const WIDTH = FIELD.columns * CELL.width;
export const HEIGHT = FIELD.rows * CELL.height;
export const SURFACE = FIELD.top * CELL.height;
export const BEDROCK = (FIELD.bottom + 1) * CELL.height;

export const COLOURS = {
  night: '#070b1f',
  tunnel: '#060d22',
  layers: ['#5fa8cf', '#4489bd', '#3069a5', '#234c88'],
  frost: '#d9f6ff',
  text: '#f2fbff',
  quiet: '#9db8d6',
  copper: '#ff9a4d',
  glow: '#ffe08a',
  drifter: '#f48cff',
  flint: '#b6f24a',
  flame: '#ff5c3d',
  gem: '#5dffc3',
};

export function centreOf({ x, y }: Cell): Cell {
  return { x: (x + 0.5) * CELL.width, y: (y + 0.5) * CELL.height };
}

/** Paints around (0, 0) at a point, and leaves the canvas as it was. */
export function at(canvas: Canvas, { x, y }: Cell, paint: () => void, size = 1): void {
  canvas.save();
  canvas.translate(x, y);
  canvas.scale(size, size);
  paint();
  canvas.restore();
}

/** Fills the polygon whose corners are listed as x, y, x, y... */
export function fillShape(canvas: Canvas, fill: string | CanvasGradient, corners: readonly number[]): void {
  canvas.beginPath();
  for (let index = 0; index < corners.length; index += 2) canvas.lineTo(corners[index]!, corners[index + 1]!);
  canvas.closePath();
  canvas.fillStyle = fill;
  canvas.fill();
}

export function strokeLine(canvas: Canvas, stroke: string, width: number, points: readonly number[]): void {
  canvas.beginPath();
  for (let index = 0; index < points.length; index += 2) canvas.lineTo(points[index]!, points[index + 1]!);
  canvas.lineCap = 'round';
  canvas.lineJoin = 'round';
  canvas.lineWidth = width;
  canvas.strokeStyle = stroke;
  canvas.stroke();
}

/** A soft light around (0, 0). `colour` is #rrggbb and `strength` two hex digits. */
export function drawGlow(canvas: Canvas, radius: number, colour: string, strength: string): void {
  const light = canvas.createRadialGradient(0, 0, 0, 0, 0, radius);
  light.addColorStop(0, colour + strength);
  light.addColorStop(1, `${colour}00`);
  canvas.fillStyle = light;
  canvas.fillRect(-radius, -radius, radius * 2, radius * 2);
}
