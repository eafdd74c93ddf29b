import { FIELD, PLAYER, ROUNDS } from '../../../machines/digdug/data.ts';
import type { World } from '../../../machines/digdug/world.ts';
import { clockText } from '../shared/index.ts';
import { COLOURS, type Display } from './display.ts';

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
