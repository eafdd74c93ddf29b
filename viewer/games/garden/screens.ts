import type { Frame } from 'retick/view';
import { GENE_NAMES } from '../../../machines/garden/data/gardener.ts';
import { LEVELS } from '../../../machines/garden/data/levels.ts';
import { PESTS, type PestKind } from '../../../machines/garden/data/pests.ts';
import { CENTRE } from '../../../machines/garden/data/room.ts';
import type { Charts, Death, RoomKind, World } from '../../../machines/garden/world.ts';
import { clockText, drawPanel, drawText } from '../shared/index.ts';
import { drawBackdrop } from './backdrop.ts';
import { drawTotem } from './fixtures.ts';
import { drawGardenerFigure, outfitOf } from './gardener.ts';
import { capitalised } from './hud.ts';
import { drawIcon, machete } from './icons.ts';
import { drawMap, hasDetailedMap, ROOM_MARKS } from './map.ts';
import {
  around,
  at,
  BOARD,
  type Canvas,
  CREAM,
  flower,
  GENE,
  GOLD,
  HEIGHT,
  INK,
  leaf,
  MIDDLE,
  MUTED,
  SERIF,
  shadow,
  slab,
} from './paint.ts';
import { FIGURES } from './pests.ts';
import { colourOf, type GardenFrame, genesTitle, nameOf, ownPlayer } from './seats.ts';
import { drawGenes, drawSheet } from './sheet.ts';

const TITLE_CAST: readonly [kind: PestKind, x: number, y: number, size: number][] = [
  ['snail', 190, 370, 1.35],
  ['flytrap', 345, 400, 1.9],
  ['aphid', 300, 470, 1.6],
  ['wasp', 650, 300, 1.9],
  ['puffball', 625, 410, 1.8],
  ['beetle', 725, 395, 1.9],
  ['nightshade', 820, 310, 1.9],
];

export function causeName(cause: Death['cause']): string {
  return cause === 'trap' ? 'a trap' : PESTS[cause].name;
}

export function drawTitle(canvas: Canvas, { world, scale }: Frame<World, Charts>): void {
  const room = { id: 99, kind: 'start', layout: 'borders', doors: {} } as const;
  at(
    canvas,
    MIDDLE,
    HEIGHT / 2,
    () => at(canvas, -CENTRE.x, -CENTRE.y, () => drawBackdrop(canvas, room, 1, scale)),
    0,
    1.07,
  );
  slab(canvas, 190, 58, 580, 176, '#7a5230', 18, 3);
  slab(canvas, 200, 68, 560, 156, '#33261b', 12, 2);
  for (const [x, y] of [
    [196, 66],
    [764, 226],
  ] as const) {
    around(7, (angle) => leaf(canvas, x, y, 38, angle, '#5fae4f'));
    flower(canvas, x, y, 19, '#ff9cc0');
  }
  drawText(canvas, 'Gardening', MIDDLE, 116, { size: 60, colour: '#b9f57a', family: SERIF, outline: INK });
  drawText(canvas, '& Genetics', MIDDLE, 182, { size: 50, colour: GENE, family: SERIF, outline: INK });
  for (const [kind, x, y, size] of TITLE_CAST) {
    shadow(canvas, x, y + PESTS[kind].radius * size * 0.8, PESTS[kind].radius * size * 1.2);
    at(canvas, x, y, () => FIGURES[kind](canvas, { beat: x, angle: Math.atan2(360 - y, MIDDLE - x) }), 0, size);
  }
  drawPortrait(canvas, world, MIDDLE, 365);
  const count = world.ancestors.length;
  const lore =
    count === 0
      ? 'When you die, your genes stay in the garden.'
      : `${count} ${count === 1 ? 'ancestor lies' : 'ancestors lie'} buried in this garden.`;
  drawText(canvas, lore, MIDDLE, 256, { size: 16, colour: CREAM, outline: INK });
  slab(canvas, MIDDLE - 130, 452, 260, 46, GOLD, 23, 2);
  drawText(canvas, 'Enter or Confirm to start', MIDDLE, 475, { size: 18, maxWidth: 236, colour: INK });
  drawText(canvas, 'Arrows or WASD walk  ·  Space dashes  ·  Esc pauses and shows the map', MIDDLE, 570, {
    size: 15,
    colour: CREAM,
    outline: INK,
  });
}

function drawPortrait(canvas: Canvas, world: World, x: number, y: number): void {
  const count = world.players.length;
  const size = [3, 2.3, 1.8, 1.5][count - 1]!;
  for (const player of world.players) {
    const draw = (): void => {
      shadow(canvas, 0, 14.5, 14.5);
      at(canvas, 11, 3, () => machete(canvas), -0.9, 0.8);
      drawGardenerFigure(canvas, outfitOf(world, player), { x: 0, y: 1 }, 0);
    };
    at(canvas, x + (player.seat - (count - 1) / 2) * size * 28, y, draw, 0, size);
  }
}

/** A player's own genes, or on a shared screen a table of everyone's. */
function drawPartyGenes(canvas: Canvas, frame: GardenFrame, x: number, y: number): void {
  const own = ownPlayer(frame);
  if (own) {
    drawGenes(canvas, genesTitle(own, frame), own.genes, x, y);
    return;
  }
  const { players } = frame.world;
  drawPanel(canvas, { x, y, width: 260, height: 262 }, { fill: BOARD, edge: 'rgba(255, 255, 255, 0.16)', radius: 14 });
  for (const [row, gene] of GENE_NAMES.entries()) drawIcon(canvas, gene, x + 26, y + 58 + row * 30, 0.75);
  for (const player of players) {
    const column = x + 48 + ((player.seat + 0.5) * 204) / players.length;
    drawText(canvas, nameOf(player, frame), column, y + 24, { size: 20, colour: colourOf(player) });
    GENE_NAMES.forEach((gene, row) => {
      const level = player.genes[gene];
      drawText(canvas, String(level || '·'), column, y + 58 + row * 30, { size: 20, colour: level ? GENE : MUTED });
    });
  }
}

export function drawPause(canvas: Canvas, frame: Frame<World, Charts>): void {
  drawSheet(canvas, 'Paused', 'Esc or Enter to go on');
  drawPanel(canvas, { x: 110, y: 190, width: 450, height: 262 }, { fill: '#1d150e', edge: '#7a5631', radius: 14 });
  drawMap(canvas, frame, { x: 125, y: 203, width: 420, height: 236 });
  drawPartyGenes(canvas, frame, 590, 190);
  if (!hasDetailedMap(frame.world)) {
    drawText(canvas, 'Gold doors lead where you have not been.', 335, 476, { size: 13, weight: 400, colour: MUTED });
    return;
  }
  (Object.keys(ROOM_MARKS) as RoomKind[]).forEach((kind, index) => {
    at(canvas, 128 + index * 74, 476, () => ROOM_MARKS[kind](canvas));
    drawText(canvas, kind, 142 + index * 74, 476, { size: 13, weight: 400, colour: MUTED, align: 'left' });
  });
}

function drawTally(canvas: Canvas, world: World): void {
  const rows = [
    ['Score', world.score.toLocaleString('en-US')],
    ['Level', `${world.level} of ${LEVELS.length}`],
    ['Rooms cleared', world.roomsCleared],
    ['Pests weeded', world.kills],
    ['Mutations', world.mutations],
    ['Time', clockText(world.clock / 60)],
  ];
  drawPanel(
    canvas,
    { x: 120, y: 200, width: 260, height: 262 },
    { fill: '#22301f', edge: 'rgba(255, 255, 255, 0.16)', radius: 14 },
  );
  rows.forEach(([label, value], row) => {
    drawText(canvas, String(label), 142, 234 + row * 39, { size: 14, weight: 400, colour: MUTED, align: 'left' });
    drawText(canvas, String(value), 358, 234 + row * 39, {
      size: row === 0 ? 22 : 16,
      colour: row === 0 ? GOLD : CREAM,
      align: 'right',
    });
  });
}

function drawReport(canvas: Canvas, frame: GardenFrame, line: string): void {
  drawText(canvas, line, MIDDLE, 166, { size: 16, weight: 400, colour: CREAM });
  drawTally(canvas, frame.world);
  drawPartyGenes(canvas, frame, 580, 200);
}

export function drawLevelClear(canvas: Canvas, frame: GardenFrame): void {
  const { world } = frame;
  drawSheet(canvas, `${LEVELS[world.level - 1]!.name} is weeded`, 'Enter to go on');
  drawReport(canvas, frame, `Next: ${LEVELS[world.level]!.name}`);
  drawPortrait(canvas, world, MIDDLE, 350);
}

export function drawDeath(canvas: Canvas, frame: GardenFrame): void {
  const { world } = frame;
  const { cause, level } = world.death!;
  const legacy = world.pampered
    ? 'Genes from debug commands are not handed down.'
    : `In a later run, a totem in ${LEVELS[level - 1]!.name} may offer these genes.`;
  drawSheet(canvas, 'Pushing up daisies', legacy);
  drawReport(canvas, frame, `${capitalised(causeName(cause))} got you.`);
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
  drawSheet(canvas, 'Best in show', 'Hearts left and a quick finish add to the score.', GOLD);
  drawReport(canvas, frame, 'The Old Mandrake is compost, and the garden is yours.');
  around(16, (angle, index) => {
    const [x, y] = [MIDDLE + Math.cos(angle) * 78, 330 + Math.sin(angle) * 98];
    leaf(canvas, x, y, 26, angle + 1.7, '#5fae4f');
    flower(canvas, x, y, 9, [GOLD, '#ff9cc0', '#fff', '#b6a4f5'][index % 4]!, '#b9772a');
  });
  drawPortrait(canvas, world, MIDDLE, 350);
}
