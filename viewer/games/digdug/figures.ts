// Each is painted around (0, 0), a little larger than a cell.
import type { Direction, PickupKind } from '../../../machines/digdug/world.ts';
import { fillCircle, strokeCircle } from '../shared/index.ts';
import { at, type Canvas, COLOURS, drawGlow, fillShape, strokeLine } from './look.ts';

const ANGLES: Record<Direction, number> = { right: 0, down: Math.PI / 2, left: Math.PI, up: -Math.PI / 2 };

/** Cinder: a copper melt probe with a hot nose and one porthole. */
export function drawProbe(canvas: Canvas, facing: Direction, tick: number, moving: boolean): void {
  canvas.save();
  canvas.rotate(ANGLES[facing]);
  if (moving) {
    for (let puff = 0; puff < 3; puff++) {
      const age = (tick + puff * 4) % 12;
      canvas.globalAlpha = 0.5 - age / 24;
      fillCircle(canvas, -10 - age, (puff - 1) * 3, 1.5 + age / 4, COLOURS.frost);
    }
    canvas.globalAlpha = 1;
  }
  for (const side of [-1, 1]) fillShape(canvas, '#b8481f', [-2, side * 6, -12, side * 10, -9, side * 2]);
  canvas.beginPath();
  canvas.ellipse(0, 0, 10.5, 7.5, 0, 0, Math.PI * 2);
  canvas.fillStyle = COLOURS.copper;
  canvas.fill();
  fillShape(canvas, tick % 20 < 10 ? COLOURS.glow : '#fff3c4', [5.5, -6.4, 14, 0, 5.5, 6.4]);
  strokeLine(canvas, '#b8481f', 1.4, [5.3, -6, 5.3, 6]);
  fillCircle(canvas, -1.5, 0, 4.6, '#fff3e0');
  fillCircle(canvas, -1, 0, 3.2, '#12305c');
  fillCircle(canvas, 0, -1.2, 1.1, '#fff');
  canvas.restore();
}

/** A jellyfish that lives in the ice. */
export function drawDrifter(canvas: Canvas, tick: number, mist = false): void {
  const pulse = Math.sin(tick / 7);
  drawGlow(canvas, mist ? 26 : 20, COLOURS.drifter, mist ? 'aa' : '55');
  for (const x of [-5, -1.7, 1.7, 5]) {
    const points = [0, 1, 2, 3, 4].flatMap((part) => [x + Math.sin(tick / 5 + part + x) * part * 0.5, part * 2.7]);
    strokeLine(canvas, mist ? '#ffffff90' : '#ffc7fb', 1.4, points);
  }
  canvas.beginPath();
  canvas.ellipse(0, 1, 8.5 + pulse * 0.8, 11 - pulse, 0, Math.PI, 0);
  canvas.closePath();
  if (mist) {
    canvas.setLineDash([2.5, 2.5]);
    canvas.strokeStyle = '#fff';
    canvas.stroke();
    canvas.setLineDash([]);
  } else {
    canvas.fillStyle = COLOURS.drifter;
    canvas.fill();
    strokeLine(canvas, '#b445d6', 2, [-8, 1, 8, 1]);
  }
  for (const x of [-3.5, 0, 3.5]) fillCircle(canvas, x, x === 0 ? -5.5 : -3.3, 1.4, mist ? '#fff' : '#4a1170');
}

/** A crab that strikes its claws together to light the gas in the ice. */
export function drawFlint(canvas: Canvas, tick: number, striking = false): void {
  drawGlow(canvas, striking ? 28 : 18, striking ? COLOURS.flame : COLOURS.flint, striking ? 'cc' : '40');
  const shell = striking && tick % 8 < 4 ? '#fff' : COLOURS.flint;
  for (const side of [-1, 1]) {
    for (let leg = 0; leg < 3; leg++) {
      const lift = Math.sin(tick / 3 + leg * 2 + side) * 1.2;
      strokeLine(canvas, '#74b02c', 1.4, [side * 3, 4, side * (5 + leg * 2), 5, side * (4 + leg * 3), 10 + lift]);
    }
    const x = side * (striking ? 4 + Math.abs(Math.sin(tick / 2)) * 4 : 8);
    strokeLine(canvas, '#74b02c', 1.8, [side * 6, 1, x, -5]);
    fillShape(canvas, '#e9ffd0', [x, -3, x - 3.2, -7, x - 1.6, -12, x, -7.5, x + 1.6, -12, x + 3.2, -7]);
  }
  fillShape(canvas, shell, [-9, 2, -5, -4, 5, -4, 9, 2, 5, 6.5, -5, 6.5]);
  fillShape(canvas, '#86c934', [-9, 2, 9, 2, 5, 6.5, -5, 6.5]);
  for (const side of [-1, 1]) fillShape(canvas, '#1d2b08', [side * 1.2, 0, side * 5, -2.2, side * 4.4, 1.4]);
}

/** Ice climbs the enemy, and a pip lights for each stage. */
export function drawFrost(canvas: Canvas, stage: number): void {
  const top = [0, 1, -7, -14][stage]!;
  const outline = [-10, 12, -12, top + 4, -5, top, 0, top + 3, 6, top - 1, 12, top + 5, 10, 12];
  fillShape(canvas, '#bdeeffa8', outline);
  strokeLine(canvas, '#fff', 1.2, [...outline, -10, 12]);
  if (stage === 3) strokeLine(canvas, '#fff', 1, [0, -11, -3, -4, 2, 0, -1, 8]);
  for (let pip = 0; pip < 4; pip++) {
    fillCircle(canvas, pip * 6 - 9, -19, 2.9, COLOURS.night);
    fillCircle(canvas, pip * 6 - 9, -19, 2, pip < stage ? '#fff' : '#39507d');
  }
}

export function drawBoulder(canvas: Canvas, loose = false): void {
  const outline = [-10, 4, -8, -7, -1, -12, 7, -9, 10, 1, 7, 11, -6, 11];
  fillShape(canvas, '#77708a', outline);
  fillShape(canvas, '#b3acc2', [-8, -7, -1, -12, 7, -9, 2, -2, -10, 4]);
  fillShape(canvas, '#554f6b', [7, -9, 10, 1, 7, 11, 0, 11, 2, -2]);
  strokeLine(canvas, loose ? COLOURS.glow : '#1b1c38', 1.5, [...outline, -10, 4]);
}

/** A bonus is a fossil shell. */
export function drawPickup(canvas: Canvas, kind: PickupKind, tick: number): void {
  if (kind === 'bonus') {
    drawGlow(canvas, 16, COLOURS.glow, '66');
    fillCircle(canvas, 0, 0, 7.5, COLOURS.glow);
    strokeCircle(canvas, 0, 0, 7.5, '#9a6218', 1.2);
    const turns = Array.from({ length: 28 }, (_, part) => part / 2);
    const spiral = turns.flatMap((angle) => [Math.cos(angle) * angle * 0.53, Math.sin(angle) * angle * 0.53]);
    strokeLine(canvas, '#9a6218', 1.2, spiral);
    return;
  }
  drawGlow(canvas, 20, COLOURS.gem, '88');
  fillShape(canvas, COLOURS.gem, [0, -11, 6, -4, 6, 4, 0, 11, -6, 4, -6, -4]);
  fillShape(canvas, '#19b98c', [0, -11, 6, -4, 6, 4, 0, 11, 2, 0]);
  const glint = (): void => fillShape(canvas, '#fff', [0, -5, 1, -1, 5, 0, 1, 1, 0, 5, -1, 1, -5, 0, -1, -1]);
  at(canvas, { x: -3, y: -5 }, glint, 0.7 + Math.sin(tick / 9) * 0.4);
}
