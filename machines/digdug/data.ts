import { deepFreeze } from 'retick';

/** In cells. The glacier fills the rows from `top` to `bottom`, both included. */
export const FIELD = deepFreeze({ columns: 80, rows: 25, top: 3, bottom: 22, layerRows: 5 });

export const PLAYER = deepFreeze({
  start: { x: 40, y: 3 },
  lives: 3,
  stepTicks: 5,
  // The step after a key press is slower, so that an ordinary tap moves exactly one cell.
  firstStepTicks: 8,
  touchCells: 0.6,
});

export const JET = deepFreeze({ cells: 4, cellTicks: 2, chargeTicks: 15 });
export const FROST = deepFreeze({ shatterStage: 4, thawTicks: 60, shardCells: 2, shardStages: 2 });
export const MIST = deepFreeze({ stuckTicks: 360, chance: 0.2, extraStepTicks: 6 });
export const FLAME = deepFreeze({ cells: 3, sightCells: 5, warningMs: 500, burningMs: 500, coolingMs: 2000 });
export const ROCK = deepFreeze({ wobbleMs: 750, stepTicks: 4 });
export const POINTS = deepFreeze({ drifter: 200, flint: 400, crush: 1000, bonus: 100, gem: 500 });
export const SCENE = deepFreeze({ readyMs: 1500, lifeLostMs: 1500, roundClearMs: 3500, effectTicks: 50 });

export const MAP = deepFreeze({
  safeCells: 15,
  pocketCells: 2,
  crevasseChance: 0.4,
  rocks: { min: 4, max: 8 },
  bonuses: 3,
  gems: { min: 1, max: 2 },
});

export interface Site {
  readonly name: string;
  /** How many enemies of each kind. */
  readonly pairs: number;
  /** A Drifter's ticks for a cell. A Flint takes one more. */
  readonly stepTicks: number;
  /** Each crevasse's column at its top, and the way that it leans going down. */
  readonly crevasses: readonly (readonly [column: number, lean: number])[];
}

/** One for each round. */
// biome-ignore format: a table
export const SITES: readonly Site[] = deepFreeze([
  { name: 'Base Camp', pairs: 2, stepTicks: 12, crevasses: [[14, 1], [60, 1]] },
  { name: 'The Funnel', pairs: 3, stepTicks: 11, crevasses: [[8, 1], [20, 1], [60, -1], [72, -1]] },
  { name: 'Organ Pipes', pairs: 4, stepTicks: 10, crevasses: [[6, 0], [18, 0], [30, 0], [50, 0], [62, 0], [74, 0]] },
  { name: 'Shear Zone', pairs: 5, stepTicks: 9, crevasses: [[12, -1], [26, -1], [52, -1], [64, -1], [76, -1]] },
  { name: 'Old Blue', pairs: 6, stepTicks: 8, crevasses: [[10, -1], [14, 1], [32, -1], [48, 1], [66, -1], [70, 1]] },
]);

export const MENUS = deepFreeze({
  menu: [
    { label: 'Start', event: 'START' },
    { label: 'Credits', event: 'CREDITS' },
  ],
  paused: [
    { label: 'Resume', event: 'BACK' },
    { label: 'Give up', event: 'GIVE_UP' },
  ],
});

export function siteOf(round: number): Site {
  return SITES[round - 1]!;
}
