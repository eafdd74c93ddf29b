import { GENE_NAMES } from '../../../machines/garden/data/gardener.ts';
import { LEVELS } from '../../../machines/garden/data/levels.ts';
import { SEASONS, seasonOf } from '../../../machines/garden/data/seasons.ts';
import type { RoomKind } from '../../../machines/garden/world.ts';
import { type Box, clockText, drawPanel, drawText } from '../shared/index.ts';
import { capitalised, causeName } from './describe.ts';
import { drawTotem } from './fixtures.ts';
import { drawPortrait } from './gardener.ts';
import { drawIcon } from './icons.ts';
import { drawMap, hasDetailedMap, ROOM_MARKS } from './map.ts';
import { around, at, type Canvas, CREAM, flower, GENE, GOLD, leaf, MIDDLE, MUTED } from './paint.ts';
import { goOnHint, textSize } from './reading.ts';
import { colourOf, type GardenFrame, genesTitle, nameOf, ownPlayer } from './seats.ts';
import { drawBoard, drawGenes, drawSheet, geneRowY, LEFT_BOARD, RIGHT_BOARD } from './sheet.ts';

const MAP_BOARD: Box = { ...LEFT_BOARD, width: 520 };

/** A player's own genes, or on a shared screen a table of everyone's. */
function drawPartyGenes(canvas: Canvas, frame: GardenFrame): void {
  const own = ownPlayer(frame);
  if (own) {
    drawGenes(canvas, frame, RIGHT_BOARD, genesTitle(own, frame), own.genes);
    return;
  }
  const { players } = frame.world;
  const size = textSize(frame, 22);
  drawBoard(canvas, RIGHT_BOARD);
  for (const [row, gene] of GENE_NAMES.entries())
    drawIcon(canvas, gene, RIGHT_BOARD.x + 32, geneRowY(RIGHT_BOARD, row));
  for (const player of players) {
    const x = RIGHT_BOARD.x + 60 + ((player.seat + 0.5) * 280) / players.length;
    drawText(canvas, nameOf(player, frame), x, geneRowY(RIGHT_BOARD, -1), { size, colour: colourOf(player) });
    GENE_NAMES.forEach((gene, row) => {
      const level = player.genes[gene];
      drawText(canvas, String(level || '·'), x, geneRowY(RIGHT_BOARD, row), { size, colour: level ? GENE : MUTED });
    });
  }
}

export function drawPause(canvas: Canvas, frame: GardenFrame): void {
  const { world } = frame;
  const line = `${LEVELS[world.level - 1]!.name}  ·  ${seasonOf(world).name}  ·  ${clockText(world.clock / 60)}`;
  drawSheet(canvas, frame, { heading: 'Paused', line, hint: goOnHint(frame) });
  drawPanel(canvas, MAP_BOARD, { fill: '#1d150e', edge: '#7a5631', radius: 14 });
  drawMap(canvas, frame, { x: 51, y: 194, width: 490, height: 250 });
  drawPartyGenes(canvas, frame);
  const style = { size: textSize(frame, 17), weight: 400, colour: MUTED } as const;
  if (!hasDetailedMap(world)) {
    drawText(canvas, 'Gold doors lead somewhere new.', 296, 496, style);
    return;
  }
  (Object.keys(ROOM_MARKS) as RoomKind[]).forEach((kind, index) => {
    const [x, y] = [96 + (index % 3) * 156, 468 + Math.floor(index / 3) * 34];
    at(canvas, x, y, () => ROOM_MARKS[kind](canvas), 0, 1.3);
    drawText(canvas, kind, x + 22, y, { ...style, align: 'left' });
  });
}

function drawReport(canvas: Canvas, frame: GardenFrame): void {
  const { world } = frame;
  const rows = [
    ['Score', world.score.toLocaleString('en-US')],
    ['Level', `${world.level} of ${LEVELS.length}`],
    ['Rooms cleared', world.roomsCleared],
    ['Pests weeded', world.kills],
    ['Mutations', world.mutations],
    ['Time', clockText(world.clock / 60)],
  ];
  drawBoard(canvas, LEFT_BOARD);
  rows.forEach(([label, value], row) => {
    const y = LEFT_BOARD.y + 44 + row * 52;
    drawText(canvas, String(label), LEFT_BOARD.x + 22, y, {
      size: textSize(frame, 19),
      weight: 400,
      colour: MUTED,
      align: 'left',
    });
    const style = row === 0 ? { size: 36, colour: GOLD } : { size: textSize(frame, 22), colour: CREAM };
    drawText(canvas, String(value), LEFT_BOARD.x + LEFT_BOARD.width - 22, y, { ...style, align: 'right' });
  });
  drawPartyGenes(canvas, frame);
}

export function drawLevelClear(canvas: Canvas, frame: GardenFrame): void {
  const { world } = frame;
  const [heading, line] = [`${LEVELS[world.level - 1]!.name} is weeded`, `Next: ${LEVELS[world.level]!.name}`];
  drawSheet(canvas, frame, { heading, line, hint: goOnHint(frame) });
  drawReport(canvas, frame);
  drawPortrait(canvas, world, MIDDLE, 370);
}

export function drawDeath(canvas: Canvas, frame: GardenFrame): void {
  const { death, pampered } = frame.world;
  // A room keeps its setup, so its next match inherits nothing from this one.
  const nextRun = frame.localPlayer === undefined ? 'Next run' : 'When you play alone';
  const hint = pampered
    ? 'Genes from debug commands are not handed down.'
    : `${nextRun}, find these genes in ${LEVELS[death!.level - 1]!.name}.`;
  drawSheet(canvas, frame, {
    heading: 'Pushing up daisies',
    line: `${capitalised(causeName(death!.cause))} got you.`,
    hint,
  });
  drawReport(canvas, frame);
  at(canvas, MIDDLE, 380, () => drawTotem(canvas, true, 59), 0, 2.2);
  for (const [x, y] of [
    [-52, 420],
    [-22, 432],
    [40, 428],
    [60, 412],
  ] as const)
    flower(canvas, MIDDLE + x, y, 9, '#fff');
}

export function drawVictory(canvas: Canvas, frame: GardenFrame): void {
  const { world } = frame;
  const next = SEASONS[world.season];
  const hint = next ? `A win opens the ${next.name}.` : 'You have beaten the hardest season.';
  const line = 'The Old Mandrake is compost, and the garden is yours.';
  drawSheet(canvas, frame, { heading: 'Best in show', line, hint, colour: GOLD });
  drawReport(canvas, frame);
  around(16, (angle, index) => {
    const [x, y] = [MIDDLE + Math.cos(angle) * 72, 350 + Math.sin(angle) * 98];
    leaf(canvas, x, y, 26, angle + 1.7, '#5fae4f');
    flower(canvas, x, y, 9, [GOLD, '#ff9cc0', '#fff', '#b6a4f5'][index % 4]!, '#b9772a');
  });
  drawPortrait(canvas, world, MIDDLE, 370);
}
