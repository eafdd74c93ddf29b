import { completeGenes, GENE_NAMES, type Genes } from '../../../machines/garden/data/gardener.ts';
import { finderOf } from '../../../machines/garden/totem.ts';
import type { Splice } from '../../../machines/garden/world.ts';
import { drawPanel, drawText } from '../shared/index.ts';
import { drawTotem, drawTwinTotem } from './fixtures.ts';
import { at, BOARD, type Canvas, CREAM, GENE, INK, MIDDLE } from './paint.ts';
import { type GardenFrame, genesTitle, nameOf, ownPlayer, SHARED_KEYS } from './seats.ts';
import { drawCountdown, drawGenes, drawSheet } from './sheet.ts';

function changesOf(splice: Splice | null | undefined): Partial<Genes> {
  return Object.fromEntries(GENE_NAMES.map((gene) => [gene, (splice?.gained[gene] ?? 0) - (splice?.lost[gene] ?? 0)]));
}

function questionHint(frame: GardenFrame): string {
  const finder = finderOf(frame.world);
  const own = ownPlayer(frame);
  if (own === finder) return '← → to choose  ·  Enter to answer';
  return `${nameOf(finder, frame)} found it, and answers${own ? '' : ` with ${SHARED_KEYS[finder.seat]!.confirm}`}`;
}

export function drawTotemChoice(canvas: Canvas, frame: GardenFrame): void {
  const { world } = frame;
  const { ancestor, splice } = world.totem!;
  const finder = finderOf(world);
  drawSheet(
    canvas,
    splice ? 'Spliced' : 'An ancestor fell on this level',
    splice ? 'Enter to go on' : questionHint(frame),
    GENE,
  );
  drawGenes(canvas, 'Their genes', completeGenes(ancestor.genes), 120, 166);
  drawGenes(canvas, genesTitle(finder, frame), finder.genes, 580, 166, changesOf(splice));
  at(canvas, MIDDLE, 345, () => drawTotem(canvas, !splice, 59), 0, 2.2);
  drawCountdown(canvas, world);
  if (!world.totemMenu) return;
  const terms = 'A splice adds half of their genes to yours, and takes a level from one or two of your own, at random.';
  drawText(canvas, terms, MIDDLE, 454, { size: 14, weight: 400, colour: CREAM });
  ['Splice', 'Decline'].forEach((label, index) => {
    const isMarked = world.totemMenu!.cursor === index;
    const box = { x: MIDDLE - 170 + index * 180, y: 482, width: 160, height: 44 };
    drawPanel(canvas, box, { fill: isMarked ? GENE : BOARD, edge: 'rgba(255, 255, 255, 0.25)', radius: 22 });
    drawText(canvas, label, box.x + 80, box.y + 22, { size: 17, colour: isMarked ? INK : CREAM });
  });
}

export function drawCrossing(canvas: Canvas, frame: GardenFrame): void {
  const { twinTotem, players } = frame.world;
  drawSheet(canvas, 'Crossed', 'Enter to go on', GENE);
  twinTotem!.pair.forEach((seat, index) => {
    const player = players[seat]!;
    drawGenes(
      canvas,
      genesTitle(player, frame),
      player.genes,
      120 + index * 460,
      190,
      changesOf(twinTotem!.splices[seat]),
    );
  });
  at(canvas, MIDDLE, 365, () => drawTwinTotem(canvas, true, 59), 0, 2);
}
