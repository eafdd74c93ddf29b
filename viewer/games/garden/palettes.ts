export interface Palette {
  /** The lawn's two mown stripes, and its tufts. */
  readonly grass: readonly [string, string, string];
  /** From the hedge's depths to its lit leaves. */
  readonly hedge: readonly [string, string, string, string];
  readonly stone: readonly [string, string];
  readonly blossoms: readonly string[];
  readonly water: readonly [string, string];
  readonly soil: readonly [string, string];
}

/** One for each level: summer, autumn and night. */
export const PALETTES: readonly Palette[] = [
  {
    grass: ['#79b654', '#70ad4d', '#5b9940'],
    hedge: ['#16381f', '#245a2c', '#33783a', '#55a04a'],
    stone: ['#d8cfae', '#a39c7c'],
    blossoms: ['#ffffff', '#ffe27a', '#f9b6d2'],
    water: ['#3f93c4', '#8ed3ee'],
    soil: ['#684529', '#52351f'],
  },
  {
    grass: ['#8c9f4e', '#839647', '#6b7d38'],
    hedge: ['#3d2012', '#7c3d1a', '#b0601f', '#dc9433'],
    stone: ['#dbc7a2', '#a58f6a'],
    blossoms: ['#f3d06a', '#e0913a', '#c8742c'],
    water: ['#40848f', '#98cfd0'],
    soil: ['#5f3d26', '#492d1a'],
  },
  {
    grass: ['#3b6a6e', '#366367', '#2b5158'],
    hedge: ['#0c1729', '#162f46', '#214a5e', '#3a7182'],
    stone: ['#8fa3b5', '#5c7086'],
    blossoms: ['#cfe3ff', '#b6a4f5', '#8fd0f0'],
    water: ['#1f3f7c', '#7da2e6'],
    soil: ['#373049', '#282238'],
  },
];
