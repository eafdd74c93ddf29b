import type { Frame } from 'retick/view';
import { FIELD, MENUS, POINTS, siteOf } from '../../../machines/digdug/data.ts';
import type { World } from '../../../machines/digdug/world.ts';
import { clockText, drawPanel, drawParagraph, drawText } from '../shared/index.ts';
import { drawBoulder, drawDrifter, drawFlint, drawPickup, drawProbe } from './figures.ts';
import { pointsText } from './hud.ts';
import { at, type Canvas, COLOURS, drawGlow, fillShape, HEIGHT, strokeLine, WIDTH } from './look.ts';

type Screen = (canvas: Canvas, frame: Frame<World>) => void;
type Row = readonly [label: string, value: string | number];

const MIDDLE = WIDTH / 2;
const BODY = { size: 18, weight: 400, colour: COLOURS.quiet } as const;

const CAST: readonly { name: string; note: string; paint(canvas: Canvas): void }[] = [
  { name: `Drifter  ${POINTS.drifter}`, note: 'Seeps through ice', paint: (canvas) => drawDrifter(canvas, 4) },
  { name: `Flint  ${POINTS.flint}`, note: 'Sparks, then burns', paint: (canvas) => drawFlint(canvas, 0) },
  { name: `Crush  ${pointsText(POINTS.crush)}`, note: 'Melt under a boulder', paint: (canvas) => drawBoulder(canvas) },
  { name: `Fossil  ${POINTS.bonus}`, note: 'Lies anywhere', paint: (canvas) => drawPickup(canvas, 'bonus', 0) },
  { name: `Gem  ${POINTS.gem}`, note: 'Lies deepest', paint: (canvas) => drawPickup(canvas, 'gem', 9) },
];

/** What each scene lays over the glacier. */
export const SCREENS: Readonly<Record<string, Screen>> = {
  menu(canvas, { world }) {
    drawLogo(canvas);
    drawMenu(canvas, MENUS.menu, world.cursor, 286);
    drawPanel(canvas, { x: 70, y: 392, width: WIDTH - 140, height: 100 }, { fill: '#060d22d8', radius: 18 });
    CAST.forEach(({ name, note, paint }, index) => {
      const x = 128 + index * 226;
      at(canvas, { x, y: 442 }, () => paint(canvas), 2.1);
      drawText(canvas, name, x + 36, 431, { size: 17, align: 'left', colour: COLOURS.text });
      drawText(canvas, note, x + 36, 455, { ...BODY, size: 14, align: 'left' });
    });
    const keys = 'Arrows or WASD: melt and move      Space: hold or tap to freeze      Enter: select      Esc: pause';
    drawText(canvas, keys, MIDDLE, HEIGHT - 16, { ...BODY, size: 16 });
  },
  credits(canvas) {
    drawLogo(canvas);
    drawPanel(canvas, { x: MIDDLE - 330, y: 262, width: 660, height: 210 }, { fill: '#060d22e8', radius: 18 });
    const text =
      'A game from the Retick project, under the MIT licence.\nEvery picture and sound is made in code.\nIts rules are XState machines, and every run is a replay.';
    drawParagraph(canvas, text, MIDDLE, 308, 620, { ...BODY, size: 20, colour: COLOURS.text });
    drawMenu(canvas, [{ label: 'Back' }], 0, 426);
  },
  ready(canvas, { world }) {
    const top = drawSheet(canvas, `ROUND ${world.round} - READY!`, COLOURS.text, 116, false);
    drawText(canvas, `${siteOf(world.round).name} · ${world.enemies.length} to clear`, MIDDLE, top, BODY);
  },
  paused(canvas, { world }) {
    drawMenu(canvas, MENUS.paused, world.cursor, drawSheet(canvas, 'PAUSED', COLOURS.text, 200) + 18);
  },
  lifeLost(canvas, { world, tick }) {
    const age = tick - world.sceneTick;
    canvas.fillStyle = `rgba(255, 70, 50, ${Math.max(0, 0.3 - age / 100)})`;
    canvas.fillRect(0, 0, WIDTH, HEIGHT);
    if (age < 40) return;
    const left = ['No lives left', 'One life left', 'Two lives left'][world.lives] ?? '';
    // In the other half of the glacier, so that it does not hide what happened.
    at(canvas, { x: 0, y: world.player.y > FIELD.rows / 2 ? -130 : 140 }, () =>
      drawText(canvas, left, MIDDLE, drawSheet(canvas, 'PROBE LOST', COLOURS.flame, 116, false), BODY),
    );
  },
  roundClear(canvas, { world, tick }) {
    // The last shatter gets a moment to itself.
    canvas.globalAlpha = Math.max(0, Math.min(1, (tick - world.sceneTick - 20) / 12));
    const { popped, crushed, pickups, melted, ticks, points } = world.statistics;
    drawRows(canvas, drawSheet(canvas, `ROUND ${world.round} CLEAR`, COLOURS.gem, 300), [
      ['Shattered', popped],
      ['Crushed', crushed],
      ['Finds', pickups],
      ['Cells melted', melted],
      ['Time', clockText(ticks / 60)],
      ['Points', pointsText(points)],
    ]);
    canvas.globalAlpha = 1;
  },
  gameOver: (canvas, { world }) => drawEnding(canvas, world, 'GAME OVER', COLOURS.flame),
  victory: (canvas, { world }) => drawEnding(canvas, world, 'VICTORY', COLOURS.gem),
};

function drawLogo(canvas: Canvas): void {
  strokeLine(canvas, '#c8f0ff66', 118, [-60, 172, 900, 172]);
  strokeLine(canvas, COLOURS.tunnel, 112, [-60, 172, 900, 172]);
  for (let icicle = 0; icicle < 34; icicle++) {
    const x = 10 + icicle * 26 + ((icicle * 7) % 11);
    fillShape(canvas, '#8fd0ee', [x - 4, 115, x, 122 + ((icicle * 5) % 13), x + 4, 115]);
  }
  const letters = { size: 76, align: 'right', maxWidth: 520 } as const;
  drawText(canvas, 'THAWLINE', 850, 181, { ...letters, colour: '#b8481f' });
  drawText(canvas, 'THAWLINE', 850, 177, { ...letters, colour: COLOURS.text });
  const probe = (): void => {
    drawGlow(canvas, 36, COLOURS.copper, '99');
    drawProbe(canvas, 'right', 0, false);
  };
  at(canvas, { x: 918, y: 172 }, probe, 4);
  at(canvas, { x: 230, y: 172 }, () => drawDrifter(canvas, 4), 3);
  at(canvas, { x: 120, y: 192 }, () => drawFlint(canvas, 0), 3);
}

/** A headed panel in the middle. Returns the `y` of its first line. */
function drawSheet(canvas: Canvas, heading: string, colour: string, height: number, dim = true): number {
  if (dim) {
    canvas.fillStyle = '#070b1f90';
    canvas.fillRect(0, 0, WIDTH, HEIGHT - 32);
  }
  const y = (HEIGHT - height) / 2;
  drawPanel(canvas, { x: MIDDLE - 220, y, width: 440, height }, { fill: '#060d22ee', edge: '#c8f0ff55', radius: 18 });
  drawText(canvas, heading, MIDDLE, y + 44, { size: 34, colour, maxWidth: 400 });
  return y + 86;
}

function drawMenu(canvas: Canvas, items: readonly { label: string }[], cursor: number, top: number): void {
  items.forEach(({ label }, index) => {
    const y = top + index * 52;
    const marked = index === cursor;
    const fill = marked ? COLOURS.copper : '#14224ad0';
    drawPanel(canvas, { x: MIDDLE - 110, y: y - 21, width: 220, height: 42 }, { fill, radius: 21 });
    drawText(canvas, label, MIDDLE, y, { size: 20, colour: marked ? COLOURS.night : COLOURS.text });
    if (marked) fillShape(canvas, COLOURS.night, [MIDDLE - 88, y - 7, MIDDLE - 77, y, MIDDLE - 88, y + 7]);
  });
}

function drawRows(canvas: Canvas, top: number, rows: readonly Row[]): void {
  rows.forEach(([label, value], index) => {
    const y = top + 12 + index * 33;
    const last = index === rows.length - 1;
    drawText(canvas, label, MIDDLE - 160, y, { ...BODY, align: 'left' });
    const style = { size: last ? 26 : 18, align: 'right', colour: last ? COLOURS.glow : COLOURS.text } as const;
    drawText(canvas, String(value), MIDDLE + 160, y, style);
  });
}

function drawEnding(canvas: Canvas, world: World, heading: string, colour: string): void {
  drawRows(canvas, drawSheet(canvas, heading, colour, 234), [
    ['Round', `${world.round} · ${siteOf(world.round).name}`],
    ['Time', clockText(world.clockTicks / 60)],
    ['Lives left', world.lives],
    ['Final score', pointsText(world.score)],
  ]);
}
