import type { Gene } from '../../../machines/garden/data/gardener.ts';
import type { Trait } from '../../../machines/garden/data/traits.ts';
import { HYBRIDS, type HybridKind, type WeaponKind } from '../../../machines/garden/data/weapons.ts';
import {
  at,
  bothSides,
  type Canvas,
  CREAM,
  flower,
  GENE,
  GOLD,
  heart,
  INK,
  leaf,
  oval,
  shape,
  slab,
  star,
  stem,
  stroke,
} from './paint.ts';

const STEEL = '#e4ebf0';
export const WILD = '#ff9cd8';
export const VINE = '#8fe05a';

/** From its grip at (0, 0), pointing right. */
export function machete(canvas: Canvas): void {
  shape(canvas, 'M3-2.5L22-5Q28-4 30 3Q16 5 3 2.5Z', STEEL, 1.2);
  slab(canvas, -5, -2, 9, 4, '#8a5229', 1.5, 1.2);
}

export function claw(canvas: Canvas): void {
  bothSides((side) => shape(canvas, `M-4 0Q0 ${side * 14} 13 ${side * 4}Q3 ${side * 5} 2 0Z`, CREAM, 1.2));
  oval(canvas, -3, 0, 4.5, 4.5, VINE, 1.2);
}

export function wingedSeed(canvas: Canvas): void {
  bothSides((side) => leaf(canvas, 2, 0, 15, Math.PI + side * 0.6, '#d6f7ff'));
  oval(canvas, 3, 0, 4.5, 4, '#58c7e8', 1.2);
}

export type IconName = WeaponKind | Gene | Trait;

/** A hybrid shows its two parents on a rosette. */
function hybrid(kind: HybridKind): (canvas: Canvas) => void {
  return (canvas) => {
    star(canvas, 12, 16, 13.5, '#8a5fd0', 1);
    for (const [index, parent] of HYBRIDS[kind].parents.entries())
      drawIcon(canvas, parent, index * 10 - 5, index * 8 - 4, 0.66);
  };
}

/** Each is about 28 units wide, around (0, 0). */
export const ICONS: Readonly<Record<IconName, (canvas: Canvas) => void>> = {
  machete: (canvas) => at(canvas, -9, 9, () => machete(canvas), -0.8),
  spinningBlade(canvas) {
    for (const angle of [0, 2.09, 4.19])
      at(canvas, 0, 0, () => shape(canvas, 'M0-2Q6-17 16-6Q7-9 3 2Z', STEEL, 1.2), angle);
    oval(canvas, 0, 0, 3.5, 3.5, '#8a5229', 1.2);
  },
  cuttingOrbital(canvas) {
    star(canvas, 9, 14, 9.5, '#b9f57a', 1.2);
    stroke(canvas, 'M-7 0H7M0 0l-4-5M0 0l-4 5M4 0l-3-4M4 0l-3 4', '#2d7a36', 1.2);
  },
  shootingOrbital(canvas) {
    shape(canvas, 'M-15 3Q0-17 15-3Q2 14-15 3Z', '#3f9e45', 1.2);
    for (const pea of [-1, 0, 1]) oval(canvas, pea * 6.5, -pea * 1.4 - 1, 3.4, 3.4, '#c8fa8c', 0.8);
  },
  rippingArm(canvas) {
    stem(canvas, 'M-12 12Q-12 0 0-1', VINE, 3);
    at(canvas, 3, -3, () => claw(canvas), -0.6);
  },
  randomArm(canvas) {
    star(canvas, 8, 14, 5, CREAM, 1);
    oval(canvas, 0, 0, 7, 7, '#5bbd62', 1.2);
  },
  homingArm: (canvas) => at(canvas, 4, -4, () => wingedSeed(canvas), -0.8, 1.3),
  lightningRod: (canvas) => shape(canvas, 'M4-15L-9 3H-1L-4 15L9-4H1Z', '#fff07a', 1.2),
  poisonCloud: (canvas) => shape(canvas, 'M-8 9a6.5 6.5 0 0 1-1-13a8 8 0 0 1 16-2a7.5 7.5 0 0 1 1 15Z', '#b6f0b0', 1.2),
  stormScythe: hybrid('stormScythe'),
  thornWheel: hybrid('thornWheel'),
  sporeMortar: hybrid('sporeMortar'),
  seekerLeaf: hybrid('seekerLeaf'),
  bindweed: hybrid('bindweed'),
  bramble(canvas) {
    shape(canvas, 'M-10 3l-4-9l9 4ZM-1 0l6 10l2-11ZM3-4l-2-10l8 7Z', CREAM, 1);
    stem(canvas, 'M-13 10Q-6-2 1-1T13-10', WILD, 3);
  },
  taproot(canvas) {
    for (const angle of [-2.2, -1.57, -0.95]) leaf(canvas, 0, -5, 11, angle, VINE);
    shape(canvas, 'M0 15Q-14-6 0-6T0 15Z', WILD, 1.2);
  },
  perennial(canvas) {
    stem(canvas, 'M0 14V0', VINE, 2);
    bothSides((side) => leaf(canvas, 0, 13, 13, -Math.PI / 2 + side, VINE));
    flower(canvas, 0, -5, 9, WILD);
  },
  nettle(canvas) {
    shape(canvas, 'M0-15l4 6l3-1l1 6l4 1l-3 6l2 3L0 13L-11 6l2-3l-3-6l4-1l1-6l3 1Z', WILD, 1.2);
    stroke(canvas, 'M0 15V-7M0 7l5-5M0 7l-5-5', INK, 1.2);
  },
  seedburst(canvas) {
    star(canvas, 6, 15, 3.5, WILD, 1);
    oval(canvas, 0, 0, 4.5, 4.5, CREAM, 1.2);
  },
  dash(canvas) {
    for (const x of [-9, 2]) stem(canvas, `M${x} -8l8 8l-8 8`, '#9fdcff', 3);
  },
  shield(canvas) {
    shape(canvas, 'M0-13Q6-9 12-9Q12 8 0 14Q-12 8-12-9Q-6-9 0-13Z', '#79c8f5', 1.2);
    leaf(canvas, 0, 8, 15, -Math.PI / 2, CREAM, 0);
  },
  life: (canvas) => at(canvas, 0, 0, () => heart(canvas, '#f0485a'), 0, 1.25),
  xp: (canvas) => star(canvas, 5, 14, 6.5, GENE, 1.2),
  speed(canvas) {
    shape(canvas, 'M-7-13H4V1Q14 3 14 11H-7Z', GOLD, 1.2);
    stroke(canvas, 'M-16-5h5M-15 1h4M-17 7h6', CREAM, 1.6);
  },
  damage(canvas) {
    star(canvas, 7, 14, 7.5, '#ff9440', 1.2);
    star(canvas, 7, 7, 4, CREAM, 0);
  },
  map(canvas) {
    shape(canvas, 'M-13-8l9-3l8 3l9-3v19l-9 3l-8-3l-9 3Z', '#f0dca8', 1.2);
    stroke(canvas, 'M-9 5q4-9 9-3t7-5', INK, 1.2);
    oval(canvas, 8, -4, 2.2, 2.2, '#e0343f', 0);
  },
};

export function drawIcon(canvas: Canvas, name: IconName, x: number, y: number, size = 1): void {
  at(canvas, x, y, () => ICONS[name](canvas), 0, size);
}
