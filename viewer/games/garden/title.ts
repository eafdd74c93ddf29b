import { PESTS, type PestKind } from '../../../machines/garden/data/pests.ts';
import { CENTRE } from '../../../machines/garden/data/room.ts';
import { seasonOf } from '../../../machines/garden/data/seasons.ts';
import type { World } from '../../../machines/garden/world.ts';
import { type Box, drawPanel, drawText } from '../shared/index.ts';
import { drawBackdrop } from './backdrop.ts';
import { drawPortrait } from './gardener.ts';
import {
  around,
  at,
  bothSides,
  type Canvas,
  CREAM,
  flower,
  GENE,
  GOLD,
  HEIGHT,
  INK,
  leaf,
  MIDDLE,
  SERIF,
  shadow,
  shape,
  slab,
  WIDTH,
} from './paint.ts';
import { FIGURES } from './pests.ts';
import { LARGE_TEXT, textSize } from './reading.ts';
import { type GardenFrame, ownPlayer } from './seats.ts';
import { drawWeather } from './weather.ts';

const TITLE_CAST: readonly [kind: PestKind, x: number, y: number, size: number][] = [
  ['snail', 190, 370, 1.35],
  ['flytrap', 345, 400, 1.9],
  ['aphid', 300, 470, 1.6],
  ['wasp', 650, 300, 1.9],
  ['puffball', 625, 410, 1.8],
  ['beetle', 725, 395, 1.9],
  ['nightshade', 820, 310, 1.9],
];

export const SEASON_BOX: Box = { x: MIDDLE - 210, y: 438, width: 420, height: 52 };

export function drawTitle(canvas: Canvas, frame: GardenFrame): void {
  const { world, scale } = frame;
  const room = { id: 99, kind: 'start', layout: 'borders', doors: {} } as const;
  at(
    canvas,
    MIDDLE,
    HEIGHT / 2,
    () => at(canvas, -CENTRE.x, -CENTRE.y, () => drawBackdrop(canvas, room, 1, scale)),
    0,
    1.07,
  );
  drawWeather(canvas, world);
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
  drawPortrait(canvas, world, MIDDLE, 372);
  const count = world.ancestors.length;
  const lore =
    count === 0
      ? 'When you die, your genes stay in the garden.'
      : `${count} ${count === 1 ? 'ancestor lies' : 'ancestors lie'} buried in this garden.`;
  const label = { size: textSize(frame, 17), colour: CREAM, outline: INK, maxWidth: WIDTH - 30 };
  drawText(canvas, lore, MIDDLE, 260, label);
  const hasSeasons = world.openSeasons > 1;
  if (hasSeasons) drawSeasonChoice(canvas, world);
  const y = hasSeasons ? 524 : 486;
  slab(canvas, MIDDLE - 140, y - 26, 280, 52, GOLD, 26, 2);
  drawText(canvas, frame.isTouch ? 'Tap to start' : 'Enter to start', MIDDLE, y, {
    size: textSize(frame, 22),
    colour: INK,
  });
  const keys = ownPlayer(frame)
    ? 'Arrows or WASD walk  ·  Space dashes  ·  Esc shows the map'
    : 'Doors take everyone  ·  Stand by a fallen partner to help';
  drawText(canvas, frame.isTouch ? 'The pad walks  ·  Dash dodges  ·  Pause shows the map' : keys, MIDDLE, 576, label);
}

function drawSeasonChoice(canvas: Canvas, world: World): void {
  const { name } = seasonOf(world);
  const middle = SEASON_BOX.y + SEASON_BOX.height / 2;
  drawPanel(canvas, SEASON_BOX, { fill: '#33261b', edge: '#7a5230', edgeWidth: 3, radius: 26 });
  drawText(canvas, name, MIDDLE, middle, {
    size: LARGE_TEXT,
    colour: CREAM,
    family: SERIF,
    maxWidth: 320,
  });
  bothSides((side) => {
    const isOpen = world.season + side >= 1 && world.season + side <= world.openSeasons;
    shape(canvas, `M${MIDDLE + side * 174} ${middle - 12}v24l${side * 18} -12Z`, isOpen ? GOLD : '#5a4636', 0);
  });
}
