import { CENTRE, type Layout, ROOM } from '../../../machines/garden/data/room.ts';
import { noise, strokeCircle } from '../shared/index.ts';
import { around, at, type Canvas, faded, INK, leaf, oval, shadow, shape, slab, stroke } from './paint.ts';
import type { Palette } from './palettes.ts';

/** The ground of a boss's room. It is kept faint, so that warnings stand out on it. */
export function paintArena(canvas: Canvas, layout: Layout, palette: Palette): void {
  if (layout === 'cabbagePatch') paintFurrows(canvas, palette);
  else if (layout === 'apiary') paintHoneycomb(canvas);
  else at(canvas, CENTRE.x, CENTRE.y, () => paintMoonDial(canvas, palette));
}

/** Dug earth, crossed by old snail trails, with what the snail has left of the crop. */
function paintFurrows(canvas: Canvas, { soil }: Palette): void {
  slab(canvas, 26, 26, ROOM.width - 52, ROOM.height - 48, '#a88a5c', 46, 0);
  for (let y = 58; y < ROOM.height - 40; y += 36) {
    faded(canvas, 0.3, () => stroke(canvas, `M60 ${y}H${ROOM.width - 60}`, soil[0], 11));
    for (let x = 70; x < ROOM.width - 60; x += 44) {
      if (noise(x, y) < 0.22)
        faded(canvas, 0.55, () => around(3, (angle) => leaf(canvas, x, y, 9, angle + x, '#8fc46a', 0)));
    }
  }
  for (const trail of ['M70 380Q260 200 420 300T770 90', 'M300 50Q500 130 560 390'])
    stroke(canvas, trail, '#e6fff21c', 22);
}

function paintHoneycomb(canvas: Canvas): void {
  for (let column = -8; column <= 8; column++) {
    for (let row = -4; row <= 4; row++) {
      const [x, y] = [column * 48, (row + (column % 2) / 2) * 55.4];
      const out = Math.hypot(x / 400, y / 215);
      if (out > 0.8 + 0.2 * noise(column, row)) continue;
      const fill = noise(row, column, 3) < 0.2 ? '#c8963a' : '#dcc071';
      const cell = (): void => shape(canvas, 'M30 0L15 26H-15L-30 0L-15-26H15Z', fill, 0);
      faded(canvas, 0.8 - 0.45 * out, () => at(canvas, CENTRE.x + x, CENTRE.y + y, cell));
    }
  }
}

/** Rings of old paving, split by roots. */
function paintMoonDial(canvas: Canvas, { stone, soil }: Palette): void {
  faded(canvas, 0.55, () => oval(canvas, 0, 0, 196, 196, soil[0], 0));
  for (const [radius, count] of [
    [92, 16],
    [136, 24],
    [180, 32],
  ] as const) {
    around(count, (angle, index) => {
      const paver = (): void => slab(canvas, radius - 17, -15, 34, 30, stone[1], 6, 0);
      faded(canvas, 0.25 + 0.4 * noise(radius, index), () => at(canvas, 0, 0, paver, angle));
    });
  }
  strokeCircle(canvas, 0, 0, 204, '#cfe3ff40', 3);
  around(7, (angle) =>
    at(canvas, 0, 0, () => stroke(canvas, 'M30 0q40-24 76 0t84-6m-84 6q20 22 50 30', '#1d182a80', 5), angle),
  );
}

/** A straw skep on a stand, one tile wide. */
export function paintHive(canvas: Canvas): void {
  shadow(canvas, 3, 17, 26);
  slab(canvas, -21, 8, 42, 12, '#7a5230', 3);
  shape(canvas, 'M-19 12Q-22-26 0-26T19 12Z', '#e9b94d');
  stroke(canvas, 'M-19 3q19 5 38 0M-18-6q18 5 36 0M-14-15q14 4 28 0', '#a8741f', 2);
  shape(canvas, 'M-5 12a5 7 0 0 1 10 0Z', INK, 0);
}
