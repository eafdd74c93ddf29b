import { drawText, type TextStyle } from '../shared/index.ts';
import { INK } from './art/layers.ts';
import { type Camera, HEIGHT, WIDTH } from './camera.ts';

export const MUTED = '#b4b9d6';
export const GOLD = '#ffd24a';
export const MIDDLE = WIDTH / 2;

const SERIF = 'Georgia, "Palatino Linotype", "DejaVu Serif", serif';

/** One line, never too small for the screen. */
export function write({ canvas, leastText }: Camera, text: string, x: number, y: number, style: TextStyle): void {
  drawText(canvas, text, x, y, { maxWidth: WIDTH - 20, ...style, size: Math.max(leastText, style.size) });
}

export function heading(camera: Camera, text: string, y: number, size: number, colour: string): void {
  write(camera, text, MIDDLE, y, { size, colour, family: SERIF, outline: INK });
}

export function hint(camera: Camera, text: string, y = HEIGHT - 22): void {
  write(camera, text, MIDDLE, y, { size: 13, weight: 400, colour: MUTED });
}

export function dim({ canvas }: Camera, colour = '#0a0818c4'): void {
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, WIDTH, HEIGHT + 4);
}
