import { ENDLESS, FIELD, PLAYER, ROUNDS } from '../../../machines/digdug/data.ts';
import { pressureOf } from '../../../machines/digdug/pressure.ts';
import type { World } from '../../../machines/digdug/world.ts';
import { clockText } from '../shared/index.ts';
import { COLOURS, type Display } from './display.ts';
import { blinks } from './look.ts';

const GAUGE_COLUMNS = 6;
const WARNING_TICKS = 90;

/** The top and the bottom row. Enlarged by `zoom`, they have that many times fewer columns. */
export function drawHud(display: Display, world: World, zoom: number): void {
  const [columns, bottom] = [FIELD.columns / zoom, FIELD.rows / zoom - 1];
  const isEndless = world.mode === 'endless';
  const field = (label: string, value: string, x: number, y: number, colour = COLOURS.text): void => {
    // A phone has room for the values alone.
    const shown = zoom > 1 && (label === 'Lives' || label === 'Score') ? '' : `${label} `;
    const left = x < 0 ? columns + x - shown.length - value.length : x;
    display.write(shown, { x: left, y }, COLOURS.quiet);
    display.write(value, { x: left + shown.length, y }, colour);
  };
  for (const y of [0, bottom]) display.fill({ x: 0, y }, columns, 1, COLOURS.panel);
  field('Time', clockText(world.clockTicks / 60), 1, 0);
  field('Lives', '♥'.repeat(PLAYER.lives), 1, bottom, '#33303a');
  field('Lives', '♥'.repeat(world.lives), 1, bottom, COLOURS.player);
  field('Score', String(world.score).padStart(6, '0'), columns / 2 - 6 / zoom, bottom, COLOURS.pooka);
  field('Round', isEndless ? String(world.round) : `${world.round} of ${ROUNDS.length}`, -1, bottom);
  if (!isEndless) return;

  const pressure = pressureOf(world);
  const ageTicks = world.clockTicks - (pressure - 1) * ENDLESS.pressureTicks;
  const share = pressure === ENDLESS.maxPressure ? 1 : ageTicks / ENDLESS.pressureTicks;
  const hasJustRisen = pressure > 1 && ageTicks < WARNING_TICKS && blinks(ageTicks, 10);
  const x = columns / 2 - 7;
  field('Pressure', String(pressure), x, 0, hasJustRisen ? COLOURS.fygar : COLOURS.ember);
  display.fill({ x: x + 12, y: 0.3 }, GAUGE_COLUMNS, 0.4, '#33303a');
  display.fill({ x: x + 12, y: 0.3 }, GAUGE_COLUMNS * share, 0.4, COLOURS.ember);
}
