import type { Gait } from '../data/enemies.ts';

/** Shares of an enemy's speed, toward the player and across that line. */
export interface Stride {
  readonly forward: number;
  readonly sideways: number;
}

const stride = (forward: number, sideways: number): Stride => ({ forward, sideways });

export const STRAIGHT: Stride = stride(1, 0);
const HOVERING = stride(0.2, 0);
// Not frozen, because an item of a frozen list is several times slower to read.
const ZIGZAG = [stride(0.8, -0.6), stride(0.8, 0.6)];
const CIRCLING = [stride(0, -0.6), stride(0, 0.6)];
const DARTS = [-1, 0.5, -0.5, 1, 0].map((sideways) => stride(1.7, sideways));

/** The id shifts each enemy's rhythm, so that neighbours do not move in step. */
export function strideOf(gait: Gait, id: number, now: number, isNearEnough: boolean): Stride {
  if (gait === 'keep_away') return isNearEnough ? CIRCLING[id & 1]! : STRAIGHT;
  if (gait === 'zigzag') return ZIGZAG[((now + id * 11) >> 5) & 1]!;
  if (gait !== 'flit') return STRAIGHT;
  const beat = now + id * 7;
  return beat & 16 ? DARTS[(beat >> 5) % DARTS.length]! : HOVERING;
}
