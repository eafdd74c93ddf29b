import type { Frame } from 'retick/view';
import { MENUS } from '../../../machines/digdug/data.ts';
import { pressureOf } from '../../../machines/digdug/pressure.ts';
import type { Charts, World } from '../../../machines/digdug/world.ts';
import { clockText } from '../shared/index.ts';
import { COLOURS, type Display } from './display.ts';
import { landOf } from './landscape.ts';
import { isPhone, MENU, MIDDLE } from './layout.ts';
import { drawLogo } from './title.ts';

type Screen = (display: Display, frame: Frame<World, Charts>) => void;
type Row = readonly [label: string, value: string | number];

const TABLE_ROWS = 1.1;
const ITEM_HINTS: Readonly<Record<string, string>> = {
  START: 'Clear five rounds',
  ENDLESS: 'Depth and rock chains score more',
  SWITCH_LOOK: 'Changes only the picture',
};

/** What each scene lays over the field. The cell corner (0, 0) is the middle of the picture. */
export const SCREENS: Readonly<Record<string, Screen>> = {
  menu(display, { world, isTouch }) {
    drawLogo(display);
    display.box(MENU.tops.menu - 0.6, MENU.columns + 2, MENUS.menu.length * MENU.itemRows + 0.5, COLOURS.quiet);
    drawMenu(display, 'menu', world);
    const hint = isTouch ? 'Tap to choose' : (ITEM_HINTS[MENUS.menu[world.cursor]!.event] ?? '');
    display.centre(hint, 5.25, COLOURS.text, isTouch ? 1 : 0.8);
  },
  credits(display, { world }) {
    drawLogo(display);
    display.box(-2, 38, 7, COLOURS.quiet);
    display.centre('An unaffiliated study. The name', -1.4);
    display.centre('belongs to Bandai Namco.', -0.3);
    display.centre('Code, drawings and sound:', 0.9, COLOURS.quiet);
    display.centre('the Retick project.', 2, COLOURS.quiet);
    drawMenu(display, 'credits', world);
  },
  ready(display, { world, isTouch }) {
    const hasHint = world.clockTicks === 0;
    display.box(-1.6, 34, hasHint ? 5.2 : 3.8, COLOURS.player);
    display.centre(`Round ${world.round} - Ready!`, -0.6, COLOURS.text, 1.66);
    display.centre(landOf(world.letters ? 1 : world.round).name, 0.8, COLOURS.quiet);
    if (hasHint)
      display.centre(isTouch ? 'Pad: dig   Hold Pump: inflate' : 'Arrows: dig  Hold Space: pump', 2.1, COLOURS.pooka);
  },
  paused(display, { world }) {
    drawSheet(display, 'Paused', COLOURS.text, 8);
    drawMenu(display, 'paused', world);
  },
  lifeLost(display, frame) {
    const { world, tick } = frame;
    const age = tick - world.sceneTick;
    tint(display, `rgba(255, 50, 30, ${Math.max(0, 0.3 - age / 100)})`);
    if (age < 30) return;
    // In the other half of the picture, so that it does not hide what happened.
    const top = world.player.y > MIDDLE.y ? -4.6 : isPhone(frame) ? 2.6 : 3.6;
    display.box(top, 20, 2, COLOURS.fygar);
    display.centre(['No lives left', 'One life left', 'Two lives left'][world.lives] ?? '', top + 0.5);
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

function tint(display: Display, colour: string): void {
  display.fill({ x: -MIDDLE.x, y: -MIDDLE.y }, 2 * MIDDLE.x, 2 * MIDDLE.y, colour);
}

/** Draws a box with a heading. Returns the first free row. */
function drawSheet(display: Display, heading: string, colour: string, rows: number): number {
  tint(display, '#00000055');
  display.box(-rows / 2, 30, rows, colour);
  display.centre(heading, 1 - rows / 2, colour, 2);
  return 2.8 - rows / 2;
}

function drawMenu(display: Display, scene: keyof typeof MENUS, { cursor, letters }: World): void {
  MENUS[scene].forEach(({ label, event }, index) => {
    const [x, y] = [-MENU.columns / 2, MENU.tops[scene] + index * MENU.itemRows];
    const isMarked = index === cursor;
    display.fill({ x, y: y - 0.2 }, MENU.columns, 1.4, isMarked ? COLOURS.player : '#221e2b');
    if (isMarked) display.put('>', { x: x + 0.7, y }, COLOURS.black);
    const text = event === 'SWITCH_LOOK' ? `${label}: ${letters ? 'on' : 'off'}` : label;
    display.centre(text, y, isMarked ? COLOURS.black : COLOURS.text);
  });
}

function drawTable(display: Display, heading: string, colour: string, rows: readonly Row[]): void {
  const top = drawSheet(display, heading, colour, rows.length * TABLE_ROWS + 3.3);
  rows.forEach(([label, value], index) => {
    const [y, text] = [top + index * TABLE_ROWS, String(value)];
    display.write(label, { x: -12.5, y }, COLOURS.quiet);
    display.write(text, { x: 12.5 - text.length, y }, index === rows.length - 1 ? COLOURS.pooka : COLOURS.text);
  });
}

function drawEnding(display: Display, world: World, heading: string, colour: string): void {
  drawTable(display, heading, colour, [
    ['Round', world.round],
    ['Time', clockText(world.clockTicks / 60)],
    world.mode === 'endless' ? ['Pressure', pressureOf(world)] : ['Lives left', world.lives],
    ['Longest chain', world.longestChain],
    ['Final score', world.score],
  ]);
}
