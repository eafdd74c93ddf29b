import type { Cell, Direction, EnemyKind, PickupKind } from '../../../machines/digdug/world.ts';
import type { Display } from './display.ts';

export type FigureName = 'player' | EnemyKind | PickupKind | 'rock';

export interface Pose {
  readonly facing?: Direction;
  readonly size?: number;
  /** A clock for walking and flickering. Without it the figure stands still. */
  readonly ticks?: number;
  readonly inflation?: number;
  /** True while it drifts through the earth. */
  readonly isFaded?: boolean;
  /** True while it is about to breathe fire. */
  readonly isHot?: boolean;
}

/** One way to draw the things in the field: as drawings, or as letters. */
export interface Look {
  /** The sky, the earth with its tunnels, and the bedrock. */
  ground(display: Display, earth: readonly string[], round: number): void;
  figure(display: Display, name: FigureName, place: Cell, pose?: Pose): void;
  hose(display: Display, from: Cell, facing: Direction, cells: number): void;
  flame(display: Display, from: Cell, facing: Direction, cells: number, ticks: number): void;
}

/** The names on screen. The rules and their events use the keys. */
export const NAMES: Readonly<Record<string, string>> = {
  pooka: 'Puffcap',
  fygar: 'Kiln snail',
  bonus: 'Cog',
  gem: 'Gem',
};

export function blinks(ticks: number, period: number): boolean {
  return Math.floor(ticks / period) % 2 === 0;
}
