// The parts of every screen that lies over the room.
import { GENE_NAMES, GENES, type Genes } from '../../../machines/garden/data/gardener.ts';
import { PATIENCE_TICKS } from '../../../machines/garden/data/party.ts';
import type { World } from '../../../machines/garden/world.ts';
import { drawPanel, drawText } from '../shared/index.ts';
import { drawIcon } from './icons.ts';
import {
  BOARD,
  bothSides,
  type Canvas,
  CREAM,
  flower,
  GENE,
  GOLD,
  HEIGHT,
  HUD_HEIGHT,
  LOSS,
  leaf,
  MIDDLE,
  MUTED,
  oval,
  ring,
  SERIF,
  slab,
  WIDTH,
} from './paint.ts';

/** Dims the room, and puts up a heading between two sprigs and a hint at the foot. */
export function drawSheet(canvas: Canvas, heading: string, hint: string, colour = CREAM): void {
  slab(canvas, 0, HUD_HEIGHT, WIDTH, HEIGHT, 'rgba(12, 20, 12, 0.9)', 0, 0);
  drawText(canvas, heading, MIDDLE, 122, { size: 34, colour, family: SERIF });
  const reach = canvas.measureText(heading).width / 2 + 26;
  bothSides((side) => {
    for (const lean of [-0.6, 0, 0.6])
      leaf(canvas, MIDDLE + side * reach, 122, lean ? 22 : 32, (side < 0 ? Math.PI : 0) + lean, '#5fae4f', 0);
    flower(canvas, MIDDLE + side * reach, 122, 7, colour, '#b9772a');
  });
  drawText(canvas, hint, MIDDLE, HEIGHT - 40, { size: 15, weight: 400, colour: MUTED });
}

/** The seconds until a menu that keeps a partner waiting closes by itself. */
export function drawCountdown(canvas: Canvas, { waitedTicks }: World): void {
  if (waitedTicks === 0) return;
  const ticksLeft = PATIENCE_TICKS - waitedTicks;
  ring(canvas, WIDTH - 70, 116, 28, ticksLeft / PATIENCE_TICKS, GOLD);
  drawText(canvas, String(Math.ceil(ticksLeft / 60)), WIDTH - 70, 117, { size: 28, colour: GOLD });
}

/** Seven rows, 260 by 250 in all. `changes` are written beside their rows. */
export function drawGenes(
  canvas: Canvas,
  title: string,
  genes: Genes,
  x: number,
  y: number,
  changes: Partial<Genes> = {},
): void {
  drawPanel(canvas, { x, y, width: 260, height: 262 }, { fill: BOARD, edge: 'rgba(255, 255, 255, 0.16)', radius: 14 });
  drawText(canvas, title, x + 130, y + 24, { size: 16, colour: GENE, family: SERIF });
  GENE_NAMES.forEach((gene, row) => {
    const rowY = y + 58 + row * 30;
    const change = changes[gene] ?? 0;
    drawIcon(canvas, gene, x + 26, rowY, 0.75);
    drawText(canvas, GENES[gene].name, x + 46, rowY, { size: 13, weight: 400, colour: CREAM, align: 'left' });
    for (let pip = 0; pip < GENES[gene].max; pip++) {
      const fill = pip < genes[gene] ? GENE : pip < genes[gene] - change ? LOSS : '#41523c';
      oval(canvas, x + 152 + pip * 15, rowY, 5, 5, fill, 0);
    }
    if (change !== 0)
      drawText(canvas, change > 0 ? `+${change}` : `−${-change}`, x + 238, rowY, {
        size: 15,
        colour: change > 0 ? GENE : LOSS,
      });
  });
}
