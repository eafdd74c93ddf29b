// The pieces of the picture. Each is drawn in metres around its own centre, with y pointing up.

import { HOUSE_HEIGHT, type House, ROCK } from './world.ts';

type Canvas = CanvasRenderingContext2D;

const WALLS = ['#f6bd60', '#f28482', '#f7ede2', '#84c5b4', '#e9906b', '#b9a5dc'];

export function box(canvas: Canvas, colour: string, x: number, y: number, width: number, height: number): void {
  canvas.fillStyle = colour;
  canvas.fillRect(x, y, width, height);
}

export function oval(canvas: Canvas, colour: string, x: number, y: number, across: number, up = across): void {
  canvas.fillStyle = colour;
  canvas.beginPath();
  canvas.ellipse(x, y, across, up, 0, 0, 2 * Math.PI);
  canvas.fill();
}

/** Fills an SVG path. */
export function shape(canvas: Canvas, colour: string, path: string): void {
  canvas.fillStyle = colour;
  canvas.fill(new Path2D(path));
}

export function drawHouse(canvas: Canvas, { width, number }: Pick<House, 'width' | 'number'>, isLit: boolean): void {
  const [left, floor] = [-width / 2, -HOUSE_HEIGHT / 2];
  box(canvas, WALLS[number % WALLS.length]!, left, floor, width, HOUSE_HEIGHT);
  box(canvas, '#2b1b4a26', -left - 0.22, floor, 0.22, HOUSE_HEIGHT);
  box(canvas, '#2b1b4a26', left, -floor - 0.3, width, 0.3);
  box(canvas, '#b5483a', left - 0.07, -floor - 0.2, width + 0.14, 0.2);
  const windows = Math.floor(width / 0.7);
  for (let index = 0; index < windows; index++) {
    const x = left - 0.05 + (width * (index + 0.5)) / windows;
    const isDoor = index === number % (windows + 1);
    if (isDoor) shape(canvas, '#6b3a3a', `M${x - 0.18} ${floor}v.6a.18 .18 0 0 0 .36 0v-.6z`);
    else {
      box(canvas, '#2f6b62', x - 0.25, -0.3, 0.5, 0.48);
      box(canvas, isLit ? '#fff0a0' : '#2b2850', x - 0.14, -0.3, 0.28, 0.48);
    }
  }
}

export function drawBalloon(canvas: Canvas): void {
  for (const [stripe, bulge] of [1.2, 0.85, 0.35].entries()) {
    const [neck, colour] = [bulge / 4, stripe === 1 ? '#fff6e8' : '#e5484d'];
    const side = `C${neck} 1 ${bulge} 1.3 ${bulge} 2A${bulge} 1.1 0 0 1 ${-bulge} 2`;
    shape(canvas, colour, `M${neck} .7${side}C${-bulge} 1.3 ${-neck} 1 ${-neck} .7z`);
  }
  for (const x of [-0.26, 0.22]) box(canvas, '#4a2f35', x, 0.3, 0.04, 0.4);
  oval(canvas, '#ffc94d', 0, 0.56, 0.08, 0.14);
  shape(canvas, '#8a5638', 'M-.32 .35h.64l-.08 -.38h-.48z');
}

export function drawRock(canvas: Canvas): void {
  const [edge, top] = [ROCK.width / 2, ROCK.height];
  shape(canvas, '#5b4a72', `M${-edge} ${top}H${edge}l.12 -.8l-.14 -.5l.35 -2.7H${-edge - 0.3}l.34 2.9l-.16 .4z`);
  shape(canvas, '#463960', `M.7 ${top}H${edge}l.12 -.8l-.14 -.5l.35 -2.7H.2l.9 2.4l-.6 .7z`);
  shape(canvas, '#71608a', `M${-edge} ${top}h1.1l-.3 -.9l-.5 -.5l-.42 .7z`);
  box(canvas, '#7fb069', -edge - 0.06, top - 0.2, ROCK.width + 0.12, 0.2);
}

export function drawSplash(canvas: Canvas, seconds: number): void {
  for (let drop = -5; drop <= 5; drop++) {
    const speed = 9 - Math.abs(drop) + 2 * (drop & 1);
    oval(canvas, '#e8f4ff', drop * (0.12 + seconds / 2), (speed - 16 * seconds) * seconds, 0.1, 0.18);
  }
}
