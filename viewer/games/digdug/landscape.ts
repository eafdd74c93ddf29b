import { FIELD } from '../../../machines/digdug/data.ts';
import { fillCircle, kept, noise, type Sprite, sprite } from '../shared/index.ts';
import { CELL, COLOURS, HEIGHT, WIDTH } from './display.ts';

export interface Land {
  readonly name: string;
  readonly sky: readonly [top: string, horizon: string];
  readonly hills: string;
  readonly turf: string;
  /** From the surface down. */
  readonly layers: readonly string[];
  /** Crystals and shells in the earth. */
  readonly glint: string;
}

// biome-ignore format: a table
const LANDS: readonly Land[] = [
  { name: 'The orchard', sky: ['#2f6fd6', '#a5d8f5'], hills: '#3f8a63', turf: '#62c24f', layers: ['#7a5030', '#664026', '#52311f', '#3f251b'], glint: '#e2bd8a' },
  { name: 'Slate quarry', sky: ['#34488f', '#f2b48a'], hills: '#4b5578', turf: '#8fb59a', layers: ['#52677d', '#43556d', '#36445c', '#2a344b'], glint: '#b5dcf2' },
  { name: 'Peat moor', sky: ['#3f7f96', '#d5e8c8'], hills: '#4d7361', turf: '#b5c94e', layers: ['#566638', '#435733', '#33472f', '#26382b'], glint: '#cbe88f' },
  { name: 'Violet caves', sky: ['#121545', '#5a4a9c'], hills: '#2b2660', turf: '#58b8a6', layers: ['#664a80', '#553c72', '#442f61', '#33244e'], glint: '#e5b8ff' },
  { name: 'Cinder peak', sky: ['#25143a', '#d9623f'], hills: '#3d2033', turf: '#c9bfc0', layers: ['#5c4b4e', '#573a3e', '#552b31', '#4d1e27'], glint: '#ff9a52' },
];

const SURFACE = FIELD.top * CELL.height;
const BEDROCK = (FIELD.bottom + 1) * CELL.height;
// Each is as large as the picture, so only this round's and one other are kept.
const MAX_KEPT_LANDS = 2;
const sprites = new Map<Land, Sprite>();

/** The lands take turns. The title, as round 0, has the first. */
export function landOf(round: number): Land {
  return LANDS[Math.max(0, round - 1) % LANDS.length]!;
}

/** The sky, the undug earth and the bedrock. */
export function landscapeOf(land: Land): Sprite {
  const paint = (canvas: CanvasRenderingContext2D): void => {
    paintSurface(canvas, land);
    paintEarth(canvas, land);
    paintBedrock(canvas);
  };
  return kept(sprites, land, () => sprite({ x: 0, y: 0, width: WIDTH, height: HEIGHT }, paint), MAX_KEPT_LANDS);
}

/** Fills everything under a wavy line. */
function fillBelow(canvas: CanvasRenderingContext2D, colour: string, heightAt: (x: number) => number): void {
  canvas.beginPath();
  canvas.moveTo(0, HEIGHT);
  for (let x = 0; x <= WIDTH; x += 6) canvas.lineTo(x, heightAt(x));
  canvas.lineTo(WIDTH, HEIGHT);
  canvas.fillStyle = colour;
  canvas.fill();
}

function paintSurface(canvas: CanvasRenderingContext2D, land: Land): void {
  const seed = LANDS.indexOf(land);
  const sky = canvas.createLinearGradient(0, CELL.height / 2, 0, SURFACE);
  land.sky.forEach((colour, stop) => void sky.addColorStop(stop, colour));
  canvas.fillStyle = sky;
  canvas.fillRect(0, 0, WIDTH, SURFACE);
  fillCircle(canvas, 130 + seed * 170, 34, 8, '#fff6dc');
  fillBelow(canvas, `${land.hills}80`, (x) => 42 + 7 * Math.sin(x / 61 + seed) + 3 * Math.sin(x / 23));
  fillBelow(canvas, land.hills, (x) => 50 + 4 * Math.sin(x / 83 + 2 * seed + 2));
  for (let tree = 0; tree < 26; tree++) {
    const [x, radius] = [noise(tree, seed) * WIDTH, 3.5 + noise(tree, seed, 1) * 3];
    canvas.fillStyle = '#1a1016';
    canvas.fillRect(x - 1, SURFACE - 12, 2, 10);
    fillCircle(canvas, x, SURFACE - 9 - radius, radius, land.turf);
    fillCircle(canvas, x + 1, SURFACE - 8 - radius, radius - 1, '#00000028');
  }
  fillBelow(canvas, land.turf, (x) => SURFACE - 4 - 2 * noise(x));
}

function paintEarth(canvas: CanvasRenderingContext2D, land: Land): void {
  const seed = LANDS.indexOf(land);
  land.layers.forEach((colour, layer) => {
    const top = SURFACE + layer * FIELD.layerRows * CELL.height;
    const edge = (x: number): number => top + 1.5 * Math.sin(x / 17 + layer) + 1.5 * Math.sin(x / 47 + seed);
    fillBelow(canvas, '#00000030', (x) => edge(x) - 2);
    fillBelow(canvas, colour, edge);
    for (const band of [1, 2, 3, 4])
      fillBelow(
        canvas,
        band % 2 ? '#ffffff07' : '#0000000e',
        (x) => top + band * 20 + 4 * Math.sin(x / 70 + band * 5 + layer),
      );
  });
  for (let grain = 0; grain < 1100; grain++) {
    const [x, y] = [noise(grain, seed, 2) * WIDTH, SURFACE + 6 + noise(grain, seed, 3) * (BEDROCK - SURFACE)];
    const colour = grain % 9 === 0 ? `${land.glint}55` : grain % 2 ? '#00000026' : '#ffffff10';
    fillCircle(canvas, x, y, 0.7 + noise(grain, seed, 4) ** 3 * (grain % 9 === 0 ? 1 : 3), colour);
  }
  canvas.lineCap = 'round';
  canvas.lineWidth = 1.2;
  for (let root = 0; root < 34; root++) {
    const [x, length] = [noise(root, seed, 5) * WIDTH, 8 + noise(root, seed, 6) * 22];
    canvas.beginPath();
    canvas.moveTo(x, SURFACE + 2);
    canvas.bezierCurveTo(x + 6, SURFACE + length / 3, x - 6, SURFACE + length / 2, x + 2, SURFACE + length);
    canvas.strokeStyle = `${land.glint}38`;
    canvas.stroke();
  }
  for (let shell = 0; shell < 14; shell++) {
    const [x, y] = [noise(shell, seed, 7) * WIDTH, BEDROCK - 15 - noise(shell, seed, 8) * 280];
    canvas.beginPath();
    for (let turn = 0; turn < 15; turn += 0.4)
      canvas.lineTo(x + (Math.cos(turn + shell) * turn) / 2, y + (Math.sin(turn + shell) * turn) / 2);
    canvas.strokeStyle = `${land.glint}24`;
    canvas.stroke();
  }
}

function paintBedrock(canvas: CanvasRenderingContext2D): void {
  fillBelow(canvas, '#17171e', () => BEDROCK);
  for (let stone = 0; stone < 82; stone++) {
    const row = stone % 2;
    canvas.beginPath();
    canvas.roundRect(stone * 12 - 12, BEDROCK + 1 + row * 9.5, 22, 8, 3);
    canvas.fillStyle = noise(stone) < 0.5 ? '#434653' : '#363844';
    canvas.fill();
  }
  fillBelow(canvas, COLOURS.panel, () => BEDROCK + CELL.height);
}
