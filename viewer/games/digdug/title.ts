import { FIELD, POINTS } from '../../../machines/digdug/data.ts';
import { dig } from '../../../machines/digdug/grid.ts';
import type { World } from '../../../machines/digdug/world.ts';
import { COLOURS, type Display } from './display.ts';
import { lookOf } from './field.ts';
import { NAMES } from './look.ts';

const LEGEND = [
  ['pooka', `${NAMES.pooka} ${POINTS.pooka}`, 4],
  ['fygar', `${NAMES.fygar} ${POINTS.fygar}`, 20],
  ['rock', `Crush ${POINTS.crush}`, 39],
  ['bonus', `${NAMES.bonus} ${POINTS.bonus}`, 54],
  ['gem', `${NAMES.gem} ${POINTS.gem}`, 67],
] as const;

/** Each is a left column, a top row, a right column and a bottom row. */
const TUNNELS = [
  [5, 3, 5, 12],
  [5, 12, 17, 12],
  [12, 12, 12, 17],
  [3, 17, 12, 17],
  [73, 9, 73, 18],
  [63, 13, 73, 13],
  [66, 18, 77, 18],
] as const;

const EARTH = Array.from({ length: FIELD.bottom - FIELD.top + 1 }, () => '#'.repeat(FIELD.columns));
for (const [left, top, right, bottom] of TUNNELS) {
  for (let y: number = top; y <= bottom; y++) for (let x: number = left; x <= right; x++) dig(EARTH, { x, y });
}

/** A still scene of play behind the title, with what each thing is worth where there is room. */
export function drawTitleGround(display: Display, world: World, hasLegend: boolean): void {
  const look = lookOf(world);
  const size = 1.3;
  look.ground(display, EARTH, 0);
  look.hose(display, { x: 8, y: 12 }, 'right', 5);
  look.figure(display, 'player', { x: 8, y: 12 }, { facing: 'right', size });
  look.figure(display, 'pooka', { x: 14, y: 12 }, { facing: 'left', inflation: 2, size });
  look.figure(display, 'fygar', { x: 6, y: 17 }, { size });
  look.flame(display, { x: 69.5, y: 13 }, 'left', 3, 0);
  look.figure(display, 'fygar', { x: 70, y: 13 }, { facing: 'left', size });
  look.figure(display, 'pooka', { x: 69, y: 18 }, { size });
  look.figure(display, 'rock', { x: 73, y: 7 }, { size });
  look.figure(display, 'gem', { x: 15, y: 20 }, { size });
  look.figure(display, 'bonus', { x: 66, y: 9 }, { size });
  display.fill({ x: 0, y: 0 }, FIELD.columns, 1, COLOURS.panel);
  if (!hasLegend) return;
  display.fill({ x: 0, y: FIELD.rows - 1.5 }, FIELD.columns, 1.5, COLOURS.panel);
  for (const [figure, text, x] of LEGEND) {
    look.figure(display, figure, { x, y: FIELD.rows - 1.25 });
    display.write(text, { x: x + 2, y: FIELD.rows - 1.25 });
  }
  display.centre('Arrows or WASD: dig    Hold Space: pump    Esc: pause', 0, COLOURS.quiet, 1, FIELD.columns / 2);
}

export function drawLogo(display: Display): void {
  const [y, size] = [-4.4, 3.3];
  display.centre('Dig Dug', y + 0.3, COLOURS.black, size, 0.3);
  display.centre('Dig Dug', y + 0.15, '#12626b', size, 0.1);
  display.centre('Dig Dug', y, COLOURS.player, size);
}
