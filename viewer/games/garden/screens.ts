import type { Frame } from 'retick/view';
import { LEVELS } from '../../../machines/garden/data/levels.ts';
import { PESTS, type PestKind } from '../../../machines/garden/data/pests.ts';
import { CENTRE } from '../../../machines/garden/data/room.ts';
import type { Charts, Death, RoomKind, World } from '../../../machines/garden/world.ts';
import { clockText, drawPanel, drawText } from '../shared/index.ts';
import { drawBackdrop } from './backdrop.ts';
import { drawTotem } from './fixtures.ts';
import { drawGardenerFigure } from './gardener.ts';
import { capitalised, MUTED } from './hud.ts';
import { machete } from './icons.ts';
import { drawMap, ROOM_MARKS } from './map.ts';
import { drawGenes, drawSheet, MIDDLE } from './menus.ts';
import { around, at, type Canvas, CREAM, flower, GENE, GOLD, HEIGHT, INK, leaf, SERIF, shadow, slab } from './paint.ts';
import { FIGURES } from './pests.ts';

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
  drawPortrait(canvas, MIDDLE, 365);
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

function drawPortrait(canvas: Canvas, x: number, y: number): void {
  shadow(canvas, x, y + 44, 44);
  const draw = (): void => {
    at(canvas, 11, 3, () => machete(canvas), -0.9, 0.8);
    drawGardenerFigure(canvas, { x: 0, y: 1 }, 0);
  };
  at(canvas, x, y, draw, 0, 3);
}

export function drawPause(canvas: Canvas, frame: Frame<World, Charts>): void {
  drawSheet(canvas, 'Paused', 'Esc or Enter to go on');
  drawPanel(canvas, { x: 110, y: 190, width: 450, height: 262 }, { fill: '#1d150e', edge: '#7a5631', radius: 14 });
  drawMap(canvas, frame, { x: 125, y: 203, width: 420, height: 236 });
  drawGenes(canvas, 'Your genes', frame.world.genes, 590, 190);
  if (frame.world.genes.map === 0) {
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

function drawReport(canvas: Canvas, world: World, line: string, genesTitle: string): void {
  drawText(canvas, line, MIDDLE, 166, { size: 16, weight: 400, colour: CREAM });
  drawTally(canvas, world);
  drawGenes(canvas, genesTitle, world.genes, 580, 200);
}

export function drawLevelClear(canvas: Canvas, world: World): void {
  drawSheet(canvas, `${LEVELS[world.level - 1]!.name} is weeded`, 'Enter to go on');
  drawReport(canvas, world, `Next: ${LEVELS[world.level]!.name}`, 'Your genes');
  drawPortrait(canvas, MIDDLE, 350);
}

export function drawDeath(canvas: Canvas, world: World): void {
  const { cause, level } = world.death!;
  const legacy = world.pampered
    ? 'Genes from debug commands are not handed down.'
    : `In a later run, a totem in ${LEVELS[level - 1]!.name} may offer these genes.`;
  drawSheet(canvas, 'Pushing up daisies', legacy);
  drawReport(canvas, world, `${capitalised(causeName(cause))} got you.`, 'The genes you leave');
  at(canvas, MIDDLE, 380, () => drawTotem(canvas, true, 59), 0, 2.2);
  for (const [x, y] of [
    [-52, 420],
    [-22, 432],
    [40, 428],
    [60, 412],
  ] as const)
    flower(canvas, MIDDLE + x, y, 9, '#fff');
}

export function drawVictory(canvas: Canvas, world: World): void {
  drawSheet(canvas, 'Best in show', 'Hearts left and a quick finish add to the score.', GOLD);
  drawReport(canvas, world, 'The Old Mandrake is compost, and the garden is yours.', 'Your genes');
  around(16, (angle, index) => {
    const [x, y] = [MIDDLE + Math.cos(angle) * 78, 330 + Math.sin(angle) * 98];
    leaf(canvas, x, y, 26, angle + 1.7, '#5fae4f');
    flower(canvas, x, y, 9, [GOLD, '#ff9cc0', '#fff', '#b6a4f5'][index % 4]!, '#b9772a');
  });
  drawPortrait(canvas, MIDDLE, 350);
}
