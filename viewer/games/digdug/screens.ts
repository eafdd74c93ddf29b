import type { Frame } from 'retick/view';
import { FIELD, MENUS, PLAYER, POINTS, ROUNDS } from '../../../machines/digdug/data.ts';
import type { Charts, World } from '../../../machines/digdug/world.ts';
import { clockText } from '../shared/index.ts';
import { COLOURS, type Display } from './display.ts';
import { drawFigure } from './field.ts';

type Screen = (display: Display, frame: Frame<World, Charts>) => void;
type Row = readonly [label: string, value: string | number];

const LEGEND = [
  ['pooka', `Pooka ${POINTS.pooka}`],
  ['fygar', `Fygar ${POINTS.fygar}`],
  ['rock', `Crush ${POINTS.crush}`],
  ['bonus', `Bonus ${POINTS.bonus}`],
  ['gem', `Gem ${POINTS.gem}`],
] as const;

/** What each scene lays over the field. */
export const SCREENS: Readonly<Record<string, Screen>> = {
  menu(display, { world }) {
    drawTitle(display);
    display.box(11.5, 22, 5, COLOURS.quiet);
    drawMenu(display, MENUS.menu, world.cursor, 12.7);
    display.fill({ x: 0, y: 18.5 }, FIELD.columns, 2, COLOURS.black);
    LEGEND.forEach(([figure, text], index) => {
      drawFigure(display, figure, { x: 4 + index * 15.5, y: 19 });
      display.write(text, { x: 6 + index * 15.5, y: 19 });
    });
    display.centre('Arrows or WASD: dig    Space: pump    Enter: select    Esc: pause', FIELD.rows - 1, COLOURS.quiet);
  },
  credits(display) {
    drawTitle(display);
    display.box(11.5, 62, 9.5, COLOURS.quiet);
    display.centre('A tribute in 80 by 25 characters to the arcade game', 12.7);
    display.centre('by Namco, who have no part in it.', 14);
    display.centre('Code, letters and sound: the Retick project.', 16, COLOURS.quiet);
    drawMenu(display, [{ label: 'Back' }], 0, 18.7);
  },
  ready(display, { world }) {
    display.box(10.5, 40, 4, COLOURS.player);
    display.centre(`Round ${world.round} - Ready!`, 12, COLOURS.text, 2);
  },
  paused(display, { world }) {
    drawMenu(display, MENUS.paused, world.cursor, drawSheet(display, 'Paused', COLOURS.text, 3));
  },
  lifeLost(display, { world, tick }) {
    const age = tick - world.sceneTick;
    display.fill({ x: 0, y: 0 }, FIELD.columns, FIELD.rows, `rgba(255, 50, 30, ${Math.max(0, 0.3 - age / 100)})`);
    if (age < 30) return;
    // In the other half of the field, so that it does not hide what happened.
    const top = world.player.y > FIELD.rows / 2 ? 5 : 17;
    display.box(top, 24, 3, COLOURS.fygar);
    display.centre(['No lives left', 'One life left', 'Two lives left'][world.lives] ?? '', top + 1);
  },
  roundClear(display, { world, tick }) {
    // Wait a moment, so that the last enemy is seen to burst.
    if (tick - world.sceneTick < 25) return;
    const { popped, crushed, pickups, dug, ticks, points } = world.statistics;
    drawTable(display, `Round ${world.round} clear`, COLOURS.gem, [
      ['Popped', popped],
      ['Crushed', crushed],
      ['Finds', pickups],
      ['Cells dug', dug],
      ['Time', clockText(ticks / 60)],
      ['Points', points],
    ]);
  },
  gameOver: (display, { world }) => drawEnding(display, world, 'Game over', COLOURS.fygar),
  victory: (display, { world }) => drawEnding(display, world, 'Victory!', COLOURS.gem),
};

function drawTitle(display: Display): void {
  display.fill({ x: 0, y: 6.5 }, 19, 1, COLOURS.black);
  display.fill({ x: 18, y: 4.3 }, 44, 5.4, COLOURS.black);
  display.fill({ x: 62, y: 6.5 }, 11, 1, COLOURS.black);
  display.centre('Dig Dug', 6.75, '#12626b', 5.5);
  display.centre('Dig Dug', 6.5, COLOURS.player, 5.5);
  drawFigure(display, 'fygar', { x: 5, y: 6.5 });
  drawFigure(display, 'pooka', { x: 11, y: 6.5 });
  drawFigure(display, 'player', { x: 72, y: 6.5 });
}

/** Draws a box with a heading and room for some rows. Returns the number of the first row. */
function drawSheet(display: Display, heading: string, colour: string, rows: number): number {
  const top = (FIELD.rows - rows - 5) / 2;
  display.fill({ x: 0, y: 1 }, FIELD.columns, FIELD.rows - 2, '#00000066');
  display.box(top, 36, rows + 5, colour);
  display.centre(heading, top + 1.5, colour, 2);
  return top + 4;
}

function drawMenu(display: Display, items: readonly { label: string }[], cursor: number, top: number): void {
  items.forEach(({ label }, index) => {
    const y = top + index * 1.6;
    if (index === cursor) {
      display.fill({ x: 32, y: y - 0.1 }, 16, 1.2, COLOURS.player);
      display.put('>', { x: 33, y }, COLOURS.black);
    }
    display.centre(label, y, index === cursor ? COLOURS.black : COLOURS.text);
  });
}

function drawTable(display: Display, heading: string, colour: string, rows: readonly Row[]): void {
  const top = drawSheet(display, heading, colour, rows.length * 1.2);
  rows.forEach(([label, value], index) => {
    const [y, text] = [top + index * 1.2, String(value)];
    display.write(label, { x: 27, y }, COLOURS.quiet);
    display.write(text, { x: 53 - text.length, y }, index === rows.length - 1 ? COLOURS.pooka : COLOURS.text);
  });
}

function drawEnding(display: Display, world: World, heading: string, colour: string): void {
  drawTable(display, heading, colour, [
    ['Round', world.round],
    ['Time', clockText(world.clockTicks / 60)],
    ['Lives left', world.lives],
    ['Final score', world.score],
  ]);
}

export function drawHud(display: Display, world: World): void {
  const y = FIELD.rows - 1;
  const field = (label: string, value: string, x: number, row: number, colour = COLOURS.text): void => {
    display.write(label, { x, y: row }, COLOURS.quiet);
    display.write(value, { x: x + label.length + 1, y: row }, colour);
  };
  field('Time', clockText(world.clockTicks / 60), 1, 0);
  field('Lives', '♥'.repeat(PLAYER.lives), 1, y, '#33303a');
  field('Lives', '♥'.repeat(world.lives), 1, y, COLOURS.player);
  field('Score', String(world.score).padStart(6, '0'), 34, y, COLOURS.pooka);
  field('Round', `${world.round} of ${ROUNDS.length}`, 67, y);
}
