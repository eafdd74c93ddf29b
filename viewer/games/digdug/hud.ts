import { PLAYER, SITES, siteOf } from '../../../machines/digdug/data.ts';
import type { World } from '../../../machines/digdug/world.ts';
import { clockText, drawText, fillCircle } from '../shared/index.ts';
import { drawProbe } from './figures.ts';
import { at, type Canvas, COLOURS, HEIGHT, WIDTH } from './look.ts';

export function pointsText(points: number): string {
  return points.toLocaleString('en-US');
}

export function drawHud(canvas: Canvas, world: World): void {
  const y = HEIGHT - 16;
  const label = { size: 13, colour: COLOURS.quiet };
  drawText(canvas, clockText(world.clockTicks / 60), 16, 15, { size: 17, align: 'left', colour: COLOURS.text });
  drawText(canvas, 'LIVES', 16, y, { ...label, align: 'left' });
  for (let life = 0; life < PLAYER.lives; life++) {
    canvas.globalAlpha = life < world.lives ? 1 : 0.18;
    at(canvas, { x: 84 + life * 30, y }, () => drawProbe(canvas, 'right', 0, false), 0.9);
  }
  canvas.globalAlpha = 1;
  drawText(canvas, 'SCORE', WIDTH / 2 - 6, y, { ...label, align: 'right' });
  drawText(canvas, pointsText(world.score), WIDTH / 2 + 6, y, { size: 20, align: 'left', colour: COLOURS.glow });
  const site = `ROUND ${world.round} · ${siteOf(world.round).name.toUpperCase()}`;
  drawText(canvas, site, WIDTH - 104, y, { ...label, align: 'right' });
  for (let round = 1; round <= SITES.length; round++) {
    const colour = round < world.round ? COLOURS.gem : round === world.round ? COLOURS.copper : '#2a3560';
    fillCircle(canvas, WIDTH - 100 + round * 16, y, 5, colour);
  }
}
