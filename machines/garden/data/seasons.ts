import { deepFreeze } from 'retick';

export interface Season {
  readonly name: string;
  /** These multiply every pest's health, the size of a wave, and the speed of pests' shots. */
  readonly toughness: number;
  readonly waveSize: number;
  readonly shotSpeed: number;
  /** How often a hailstone falls on each gardener in a fight. */
  readonly hailEveryTicks?: number;
}

/** A win opens the next. */
export const SEASONS: readonly Season[] = deepFreeze([
  { name: 'Fair Season', toughness: 1, waveSize: 1, shotSpeed: 1 },
  { name: 'Storm Season', toughness: 1.5, waveSize: 1.25, shotSpeed: 1.2, hailEveryTicks: 270 },
  { name: 'Frost Season', toughness: 1.9, waveSize: 1.45, shotSpeed: 1.3, hailEveryTicks: 180 },
]);

export function seasonOf({ season }: { readonly season: number }): Season {
  return SEASONS[season - 1]!;
}

export function openSeasons({ trophies = [] }: { readonly trophies?: readonly { readonly season: number }[] }): number {
  return Math.min(SEASONS.length, 1 + Math.max(0, ...trophies.map(({ season }) => season)));
}
