import type { Point } from 'retick/kit';
import type { Frame } from 'retick/view';
import { DASH, dashCooldownTicks } from '../../../machines/garden/data/gardener.ts';
import { hasShield, isDashing } from '../../../machines/garden/player.ts';
import type { Charts, World } from '../../../machines/garden/world.ts';
import { drawBar, strokeCircle } from '../shared/index.ts';
import { machete } from './icons.ts';
import { at, bothSides, type Canvas, faded, flower, INK, oval, shadow, shape, slab, stroke } from './paint.ts';

const SKIN = '#f6c9a0';
const STRAW = '#f7dc82';
const FALL_TICKS = 40;

/** `stride` swings from -1 to 1 while walking. */
export function drawGardenerFigure(canvas: Canvas, facing: Point, stride: number): void {
  const look = facing.x * 3;
  bothSides((side) => slab(canvas, side * 4.5 - 3.5, 7 + side * stride * 2.5, 7, 7, '#e8b020', 2.5, 1.2));
  bothSides((side) => oval(canvas, side * 10, 2 - side * stride * 2, 3.4, 4.5, '#fdfaf0', 1.2));
  slab(canvas, -8.5, -5, 17, 15, '#3a6fd0', 5);
  stroke(canvas, 'M-4-4v6h8v-6', '#9cc0ff', 1.3);
  oval(canvas, look / 2, -9, 8, 7.5, facing.y < -0.9 ? '#8a5229' : SKIN);
  if (facing.y >= -0.9) bothSides((side) => oval(canvas, look + side * 3, -7, 1.2, 1.7, INK, 0));
  oval(canvas, 0, -15, 16, 5.5, STRAW);
  shape(canvas, 'M-8-16Q-8-26 0-26T8-16Q0-13-8-16Z', STRAW);
  stroke(canvas, 'M-7-17Q0-14.5 7-17', '#d8483a', 2.4);
  flower(canvas, 6, -19, 3.4, '#fff');
}

export function drawGardener(canvas: Canvas, { world, tick }: Frame<World, Charts>): void {
  const { player, clock, death } = world;
  const { x, y, facing } = player;
  if (death) {
    const fallen = Math.min(1, (tick - death.tick) / FALL_TICKS);
    at(
      canvas,
      x,
      y - Math.sin(fallen * Math.PI) * 26,
      () => drawGardenerFigure(canvas, { x: 0, y: 1 }, 0),
      fallen * Math.PI * 2.5,
      1.1,
    );
    return;
  }
  shadow(canvas, x, y + 14, 14);
  if (isDashing(world)) {
    const gone = DASH.ticks - (player.dashUntil - clock);
    for (let back = 2; back <= Math.min(gone, 6); back += 2) {
      const ghost = (): void => drawGardenerFigure(canvas, facing, 0);
      faded(canvas, 0.4 - back * 0.05, () =>
        at(canvas, x - facing.x * back * DASH.speed, y - facing.y * back * DASH.speed, ghost),
      );
    }
  }
  const stride = player.walking ? Math.sin(clock / 3) : 0;
  const draw = (): void => {
    drawGardenerFigure(canvas, facing, stride);
    if (world.effects.some(({ kind }) => kind === 'slash')) return;
    at(canvas, facing.x < 0 ? -11 : 11, 3, () => machete(canvas), facing.x < 0 ? -2.4 : -0.75, 0.7);
  };
  faded(canvas, clock < player.safeUntil && clock % 12 < 6 ? 0.45 : 1, () =>
    at(canvas, x, y - Math.abs(stride) * 1.5, draw, 0, 1.1),
  );
  if (hasShield(world)) {
    oval(canvas, x, y - 5, 26, 26, 'rgba(150, 220, 255, 0.16)', 0);
    strokeCircle(canvas, x, y - 5, 26, 'rgba(190, 235, 255, 0.85)', 1.8);
  }
  if (clock < player.dashReadyAt) {
    const ready = 1 - (player.dashReadyAt - clock) / dashCooldownTicks(world.genes);
    drawBar(canvas, { x: x - 12, y: y + 22, width: 24, height: 3.5 }, ready, '#9fdcff');
  }
}
