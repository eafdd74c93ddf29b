// The parts of every screen that lies over the room.
import { GENE_NAMES, GENES, type Genes } from '../../../machines/garden/data/gardener.ts';
import { PATIENCE_TICKS } from '../../../machines/garden/data/party.ts';
import type { World } from '../../../machines/garden/world.ts';
import { type Box, drawPanel, drawText } from '../shared/index.ts';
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
import { textSize } from './reading.ts';
import type { GardenFrame } from './seats.ts';

export const LEFT_BOARD: Box = { x: 36, y: 182, width: 350, height: 344 };
export const RIGHT_BOARD: Box = { ...LEFT_BOARD, x: WIDTH - LEFT_BOARD.x - LEFT_BOARD.width };

interface Sheet {
  readonly heading: string;
  /** Under the heading. */
  readonly line?: string;
  /** At the foot. */
  readonly hint?: string | undefined;
  readonly colour?: string;
}

/** Dims the room, and puts up a heading between two sprigs. */
export function drawSheet(canvas: Canvas, frame: GardenFrame, { heading, line, hint, colour = CREAM }: Sheet): void {
  slab(canvas, 0, HUD_HEIGHT, WIDTH, HEIGHT, 'rgba(12, 20, 12, 0.93)', 0, 0);
  drawText(canvas, heading, MIDDLE, 108, { size: 38, colour, family: SERIF });
  const reach = canvas.measureText(heading).width / 2 + 26;
  bothSides((side) => {
    for (const lean of [-0.6, 0, 0.6])
      leaf(canvas, MIDDLE + side * reach, 108, lean ? 22 : 32, (side < 0 ? Math.PI : 0) + lean, '#5fae4f', 0);
    flower(canvas, MIDDLE + side * reach, 108, 7, colour, '#b9772a');
  });
  const style = { size: textSize(frame, 18), weight: 400, maxWidth: WIDTH - 40 } as const;
  if (line) drawText(canvas, line, MIDDLE, 154, { ...style, colour: CREAM });
  if (hint) drawText(canvas, hint, MIDDLE, HEIGHT - 36, { ...style, colour: MUTED });
}

/** The seconds until a menu that keeps a partner waiting closes by itself. */
export function drawCountdown(canvas: Canvas, { waitedTicks }: World): void {
  if (waitedTicks === 0) return;
  const ticksLeft = PATIENCE_TICKS - waitedTicks;
  ring(canvas, WIDTH - 50, 106, 28, ticksLeft / PATIENCE_TICKS, GOLD);
  drawText(canvas, String(Math.ceil(ticksLeft / 60)), WIDTH - 50, 107, { size: 28, colour: GOLD });
}

export function drawBoard(canvas: Canvas, box: Box): void {
  drawPanel(canvas, box, { fill: BOARD, edge: 'rgba(255, 255, 255, 0.16)', radius: 14 });
}

/** The middle of a gene's row on a board. Row -1 is the title's. */
export function geneRowY({ y }: Box, row: number): number {
  return y + 74 + row * 40 - (row < 0 ? 4 : 0);
}

/** `changes` are written beside their rows. */
export function drawGenes(
  canvas: Canvas,
  frame: GardenFrame,
  box: Box,
  title: string,
  genes: Genes,
  changes: Partial<Genes> = {},
): void {
  const size = textSize(frame, 19);
  drawBoard(canvas, box);
  drawText(canvas, title, box.x + box.width / 2, geneRowY(box, -1), {
    size: textSize(frame, 22),
    colour: GENE,
    family: SERIF,
  });
  GENE_NAMES.forEach((gene, row) => {
    const y = geneRowY(box, row);
    const change = changes[gene] ?? 0;
    drawIcon(canvas, gene, box.x + 32, y);
    drawText(canvas, gene === 'map' ? 'Map' : GENES[gene].name, box.x + 58, y, {
      size,
      weight: 400,
      colour: CREAM,
      align: 'left',
    });
    for (let pip = 0; pip < GENES[gene].max; pip++) {
      const fill = pip < genes[gene] ? GENE : pip < genes[gene] - change ? LOSS : '#41523c';
      oval(canvas, box.x + 192 + pip * 22, y, 8, 8, fill, 0);
    }
    if (change !== 0)
      drawText(canvas, change > 0 ? `+${change}` : `−${-change}`, box.x + 319, y, {
        size,
        colour: change > 0 ? GENE : LOSS,
      });
  });
}
