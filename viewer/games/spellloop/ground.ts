import { currentPhase } from '../../../machines/spellloop/director/phases.ts';
import { drawSprite, kept, noise, paintedBox, type Sprite, sprite } from '../shared/index.ts';
import { type Figure, line, mark, oval, paintFigure } from './art/layers.ts';
import { type Camera, HEIGHT, isInSight, WIDTH } from './camera.ts';
import { stampGlow } from './sprites.ts';

interface Palette {
  readonly soil: string;
  readonly patch: string;
  readonly growth: string;
  readonly stone: string;
  readonly spark: string;
}

/** One for each phase: meadow, marsh, frost, ash and void. */
const PALETTES: readonly Palette[] = [
  { soil: '#16291f', patch: '#1a3024', growth: '#2b5138', stone: '#34473f', spark: '#7fa86a' },
  { soil: '#14252c', patch: '#182c34', growth: '#26505a', stone: '#324650', spark: '#5c9aa0' },
  { soil: '#1a2038', patch: '#1f2642', growth: '#35416e', stone: '#3a4363', spark: '#7584bd' },
  { soil: '#261a1b', patch: '#2e1f1f', growth: '#50302b', stone: '#473839', spark: '#a8613d' },
  { soil: '#170f26', patch: '#1d1330', growth: '#38245c', stone: '#332a4a', spark: '#805cb8' },
];

const CELL = 96;
const PATCH_CELL = 340;

function scenery({ growth, stone, spark, soil }: Palette): Figure[] {
  const tuft = [line(growth, 1.6, 'M0 5V-4M-2 5Q-3 0 -6 -2M2 5Q3 0 6 -3')];
  const blades = [line(growth, 1.4, 'M-8 2L-9 -3M-5 2L-4 -4M7 8L6 3M10 8L11 4')];
  const flowers = [line(growth, 1.2, 'M-4 7V0M4 8V3'), mark(spark, oval(-4, -1, 1.7) + oval(4, 2, 1.3))];
  const pebbles = [mark(stone, `M-9 4L-6 -2L0 -3L3 4Z${oval(8, 5, 2.5, 1.6)}`)];
  const grave = [
    mark(stone, 'M-7 10V-5Q0 -15 7 -5V10Z'),
    line(soil, 1.5, 'M0 -5V4M-3 -2H3'),
    line(growth, 1.5, 'M-10 10H10'),
  ];
  const rune = [line(growth, 1.2, `${oval(0, 0, 14, 10)}M0 -7L8 4H-8Z`)];
  return [tuft, tuft, tuft, tuft, blades, blades, blades, blades, flowers, flowers, pebbles, pebbles, grave, rune];
}

/** For each phase that has been drawn. */
const scenerySprites = new Map<Palette, Sprite[]>();

function tightSprite(figure: Figure): Sprite {
  const paint = (canvas: CanvasRenderingContext2D): void => paintFigure(canvas, figure);
  return sprite(paintedBox(32, paint), paint);
}

/** Calls `draw` with one scattered place in each cell of a grid, for the cells that can be seen. */
function scatter(
  { corner }: Camera,
  cell: number,
  margin: number,
  draw: (x: number, y: number, roll: number) => void,
): void {
  for (let row = Math.floor((corner.y - margin) / cell); row * cell < corner.y + HEIGHT + margin; row++) {
    for (let column = Math.floor((corner.x - margin) / cell); column * cell < corner.x + WIDTH + margin; column++) {
      draw((column + noise(column, row, 1)) * cell, (row + noise(column, row, 2)) * cell, noise(column, row, cell));
    }
  }
}

export function drawGround(camera: Camera): void {
  const { canvas, corner, scale, world } = camera;
  const palette = PALETTES[currentPhase(world, camera.machines).number - 1]!;
  canvas.fillStyle = palette.soil;
  canvas.fillRect(corner.x - 1, corner.y - 1, WIDTH + 2, HEIGHT + 5);
  canvas.fillStyle = palette.patch;
  scatter(camera, PATCH_CELL, 130, (x, y, roll) => {
    drawPatch(camera, x, y, 60 + roll * 40);
    drawPatch(camera, x + 70 - roll * 140, y + 34, 55);
  });
  const sprites = kept(scenerySprites, palette, () => scenery(palette).map(tightSprite));
  scatter(camera, CELL, 16, (x, y, roll) => {
    // Rolls past the end of the list leave bare ground.
    const piece = sprites[Math.floor(roll * 16)];
    if (piece && isInSight(camera, { x, y }, 16)) drawSprite(canvas, piece, x, y, scale);
  });
  stampGlow(camera, '#a8d8ff', world.player.x, world.player.y, 90, '30');
}

function drawPatch(camera: Camera, x: number, y: number, size: number): void {
  if (!isInSight(camera, { x, y }, size)) return;
  const { canvas } = camera;
  canvas.beginPath();
  canvas.ellipse(x, y, size, size * 0.55, 0, 0, Math.PI * 2);
  canvas.fill();
}
