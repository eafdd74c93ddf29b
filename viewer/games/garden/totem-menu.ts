import { completeGenes, GENE_NAMES, type Genes } from '../../../machines/garden/data/gardener.ts';
import { finderOf } from '../../../machines/garden/totem.ts';
import type { Splice } from '../../../machines/garden/world.ts';
import { type Box, drawPanel, drawText } from '../shared/index.ts';
import { drawTotem, drawTwinTotem } from './fixtures.ts';
import { at, BOARD, type Canvas, CREAM, GENE, INK, MIDDLE, MUTED } from './paint.ts';
import { goOnHint, isSmall, textSize } from './reading.ts';
import { type GardenFrame, genesTitle, nameOf, ownPlayer, SHARED_KEYS } from './seats.ts';
import { drawCountdown, drawGenes, drawSheet, LEFT_BOARD, RIGHT_BOARD } from './sheet.ts';

const TERMS = 'Gain half of their genes. One or two of yours lose a level.';
export const ANSWER_BOXES: readonly Box[] = [0, 1].map((index) => ({
  x: MIDDLE - 230 + index * 240,
  y: 536,
  width: 220,
  height: 56,
}));

function changesOf(splice: Splice | null | undefined): Partial<Genes> {
  return Object.fromEntries(GENE_NAMES.map((gene) => [gene, (splice?.gained[gene] ?? 0) - (splice?.lost[gene] ?? 0)]));
}

export function drawTotemChoice(canvas: Canvas, frame: GardenFrame): void {
  const { world } = frame;
  const { ancestor, splice } = world.totem!;
  const finder = finderOf(world);
  const own = ownPlayer(frame);
  const isOnlooker = own !== undefined && own !== finder;
  const question = {
    heading: 'An ancestor fell on this level',
    line: TERMS,
    hint: isOnlooker ? `${nameOf(finder, frame)} found it, and is deciding` : undefined,
  };
  drawSheet(canvas, frame, { ...(splice ? { heading: 'Spliced', hint: goOnHint(frame) } : question), colour: GENE });
  drawGenes(canvas, frame, LEFT_BOARD, 'Their genes', completeGenes(ancestor.genes));
  drawGenes(canvas, frame, RIGHT_BOARD, genesTitle(finder, frame), finder.genes, changesOf(splice));
  at(canvas, MIDDLE, 400, () => drawTotem(canvas, !splice, 59), 0, 2.4);
  drawCountdown(canvas, world);
  if (!world.totemMenu || isOnlooker) return;
  ['Splice', 'Decline'].forEach((label, index) => {
    const isMarked = world.totemMenu!.cursor === index;
    const box = ANSWER_BOXES[index]!;
    drawPanel(canvas, box, { fill: isMarked ? GENE : BOARD, edge: 'rgba(255, 255, 255, 0.25)', radius: 28 });
    drawText(canvas, label, box.x + 110, box.y + 28, { size: textSize(frame, 22), colour: isMarked ? INK : CREAM });
  });
  if (isSmall(frame) || frame.isTouch) return;
  const keys = own ? '← → and Enter' : `${nameOf(finder, frame)}: ${SHARED_KEYS[finder.seat]!.confirm} answers`;
  drawText(canvas, keys, RIGHT_BOARD.x + RIGHT_BOARD.width, 564, {
    size: 18,
    weight: 400,
    colour: MUTED,
    align: 'right',
  });
}

export function drawCrossing(canvas: Canvas, frame: GardenFrame): void {
  const { twinTotem, players } = frame.world;
  drawSheet(canvas, frame, { heading: 'Crossed', hint: goOnHint(frame), colour: GENE });
  twinTotem!.pair.forEach((seat, index) => {
    const player = players[seat]!;
    const box = index === 0 ? LEFT_BOARD : RIGHT_BOARD;
    drawGenes(canvas, frame, box, genesTitle(player, frame), player.genes, changesOf(twinTotem!.splices[seat]));
  });
  at(canvas, MIDDLE, 390, () => drawTwinTotem(canvas, true, 59), 0, 2);
}
