import { drawSprite, kept, type Sprite, sprite } from '../shared/index.ts';
import { type Figure, paintFigure } from './art/layers.ts';
import type { Camera } from './camera.ts';

type Paint = (canvas: CanvasRenderingContext2D) => void;

/** Keys come from small fixed sets, so this stays bounded. */
const sprites = new Map<string, Sprite>();

/** Draws what `paint` paints, which runs only the first time for each key. */
export function stamp({ canvas, scale }: Camera, key: string, x: number, y: number, size: number, paint: Paint): void {
  drawSprite(
    canvas,
    kept(sprites, key, () => sprite(size, paint)),
    x,
    y,
    scale,
  );
}

export function stampFigure(
  camera: Camera,
  key: string,
  figure: Figure,
  x: number,
  y: number,
  zoom: number,
  angle = 0,
): void {
  stamp(camera, `${key} ${zoom} ${angle}`, x, y, 40 * zoom, (canvas) => {
    canvas.rotate(angle);
    canvas.scale(zoom, zoom);
    paintFigure(canvas, figure);
  });
}

/** `colour` is `#rrggbb`. */
export function paintGlow(canvas: CanvasRenderingContext2D, colour: string, radius: number, strength = '90'): void {
  const gradient = canvas.createRadialGradient(0, 0, 0, 0, 0, radius);
  gradient.addColorStop(0, colour + strength);
  gradient.addColorStop(1, `${colour}00`);
  canvas.fillStyle = gradient;
  canvas.fillRect(-radius, -radius, radius * 2, radius * 2);
}

export function stampGlow(camera: Camera, colour: string, x: number, y: number, radius: number, strength = '90'): void {
  stamp(camera, `glow ${colour}${strength} ${radius}`, x, y, radius * 2, (canvas) =>
    paintGlow(canvas, colour, radius, strength),
  );
}
