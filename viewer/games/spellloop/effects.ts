import { EFFECT_TICKS } from '../../../machines/spellloop/signals.ts';
import type { Effect, EffectKind } from '../../../machines/spellloop/world.ts';
import { drawText, fillCircle, INSTALLED_SANS, noise, strokeCircle } from '../shared/index.ts';
import { ICONS } from './art/icons.ts';
import { INK } from './art/layers.ts';
import { type Camera, isInSight } from './camera.ts';
import { stamp, stampFigure } from './sprites.ts';

/** `age` runs from 0 to 1. */
type Painter = (camera: Camera, effect: Effect, age: number) => void;

const DIGIT_WIDTH = 7;

export function drawEffects(camera: Camera): void {
  const { canvas, world, now } = camera;
  for (const effect of world.effects) {
    const age = (now - effect.shownAt) / EFFECT_TICKS;
    if (age >= 1 || !isInSight(camera, effect, 150)) continue;
    canvas.globalAlpha = Math.min(1, 2 * (1 - age));
    PAINTERS[effect.kind](camera, effect, age);
  }
  canvas.globalAlpha = 1;
}

const ripple =
  (colour: string, from: number, to: number): Painter =>
  ({ canvas, scale }, { x, y, size }, age) =>
    // One pixel wide, which a canvas draws several times faster than any wider line.
    strokeCircle(canvas, x, y, size * (from + (to - from) * Math.sqrt(age)), colour, 1 / scale);

function strokeTwice(canvas: CanvasRenderingContext2D, glow: string, width: number): void {
  canvas.lineCap = 'round';
  canvas.lineWidth = width;
  canvas.strokeStyle = glow;
  canvas.stroke();
  canvas.lineWidth = width * 0.35;
  canvas.strokeStyle = '#fff';
  canvas.stroke();
  canvas.lineCap = 'butt';
}

const PAINTERS: Readonly<Record<EffectKind, Painter>> = {
  block: ripple('#c8fff6', 1, 1.8),
  heal: ripple('#5fd68a', 0.1, 1),
  strengthen: ripple('#c0457f', 0.1, 1),
  splash: ripple('#ffb04d', 0.2, 1),
  collapse({ canvas }, { x, y, size }, age) {
    fillCircle(canvas, x, y, size * (1 - age), '#d0a8ff60');
    strokeCircle(canvas, x, y, size * Math.sqrt(age), '#d0a8ff', 3);
  },
  damage(camera, { id, x, y, size }, age) {
    const digits = [...String(size)];
    const left = x + (noise(id) - 0.5) * 18 - ((digits.length - 1) * DIGIT_WIDTH) / 2;
    for (const [place, digit] of digits.entries()) {
      stamp(camera, `digit ${digit}`, left + place * DIGIT_WIDTH, y - 18 - Math.sqrt(age) * 16, 14, (canvas) =>
        drawText(canvas, digit, 0, 0, { size: 11, family: INSTALLED_SANS, outline: INK, colour: '#fff3d6' }),
      );
    }
  },
  death({ canvas }, { id, x, y, size }, age) {
    if (age < 0.25) fillCircle(canvas, x, y, size * (1.2 - age * 3), '#ffffffc0');
    canvas.fillStyle = '#e4dcff';
    const side = 4 * (1 - age) + 1;
    for (let spark = 0; spark < size * 0.6; spark++) {
      const angle = id + spark * 2.4;
      const apart = size * (0.4 + Math.sqrt(age) * (0.8 + noise(id, spark) * 1.4));
      canvas.fillRect(x + Math.cos(angle) * apart, y + Math.sin(angle) * apart - age * 8, side, side);
    }
  },
  arc({ canvas, now }, { id, x, y, toX, toY }, age) {
    if (age > 0.5) return;
    canvas.beginPath();
    canvas.moveTo(x, y);
    for (let joint = 1; joint < 6; joint++) {
      const jitter = (axis: number): number => (noise(id, joint * 2 + axis, now >> 2) - 0.5) * 20;
      canvas.lineTo(x + ((toX - x) * joint) / 6 + jitter(0), y + ((toY - y) * joint) / 6 + jitter(1));
    }
    canvas.lineTo(toX, toY);
    strokeTwice(canvas, '#ffe95c90', 4.5 - age * 5);
  },
  beam({ canvas }, { x, y, toX, toY, size }, age) {
    if (age > 0.6) return;
    canvas.beginPath();
    canvas.moveTo(x + (toX - x) * 0.05, y + (toY - y) * 0.05);
    canvas.lineTo(toX, toY);
    strokeTwice(canvas, '#ffe9a070', size * 2 * (1.02 - age / 0.6));
  },
  spike(camera, { id, x, y, size }, age) {
    const zoom = age < 0.1 ? 0.5 : 0.9;
    strokeCircle(camera.canvas, x, y, size, '#d6a56680', 2);
    for (let spike = 0; spike < 5; spike++) {
      const angle = id + spike * 1.257;
      stampFigure(
        camera,
        'spike',
        ICONS.earth_spike,
        x + Math.cos(angle) * size * 0.6,
        y + Math.sin(angle) * size * 0.6,
        zoom,
      );
    }
  },
};
