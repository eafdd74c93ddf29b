import { deepFreeze } from 'retick';

export type Mode = 'classic' | 'endless';

/** In cells. The ground fills the rows from `top` to `bottom`, both included. */
export const FIELD = deepFreeze({ columns: 80, rows: 25, top: 3, bottom: 22, layerRows: 5 });

export const PLAYER = deepFreeze({
  start: { x: 40, y: 3 },
  lives: 3,
  stepTicks: 5,
  // The step after a key press is slower, so that an ordinary tap moves exactly one cell.
  firstStepTicks: 8,
  touchCells: 0.6,
});

export const HOSE = deepFreeze({ cells: 4, cellTicks: 5, chargeTicks: 15 });
export const INFLATION = deepFreeze({ burstStage: 4, deflateTicks: 60 });
export const GHOST = deepFreeze({ stuckTicks: 360, chance: 0.2, extraStepTicks: 6 });
export const FLAME = deepFreeze({ cells: 3, sightCells: 5, warningMs: 500, burningMs: 500, coolingMs: 2000 });
export const ROCK = deepFreeze({ wobbleMs: 750, stepTicks: 4 });
export const POINTS = deepFreeze({ pooka: 200, fygar: 400, crush: 1000, bonus: 100, gem: 500 });
export const SCENE = deepFreeze({ readyMs: 1500, lifeLostMs: 1500, roundClearMs: 3500, effectTicks: 50 });

export const MAP = deepFreeze({
  safeCells: 15,
  pocketCells: 2,
  shaftChance: 0.4,
  rocks: { classic: { min: 4, max: 8 }, endless: { min: 12, max: 16 } },
  bonuses: 3,
  gems: { min: 1, max: 2 },
});

export interface RoundPlan {
  /** How many enemies of each kind. */
  readonly pairs: number;
  /** How many ticks a Pooka takes to cross a cell. A Fygar takes one more. */
  readonly stepTicks: number;
  /** The columns of the vertical tunnels. */
  readonly shafts: readonly number[];
}

export const ROUNDS: readonly RoundPlan[] = deepFreeze([
  { pairs: 2, stepTicks: 12, shafts: [14, 60] },
  { pairs: 3, stepTicks: 11, shafts: [8, 22, 58, 72] },
  { pairs: 4, stepTicks: 10, shafts: [6, 18, 30, 50, 62, 74] },
  { pairs: 5, stepTicks: 9, shafts: [12, 26, 52, 64, 76] },
  { pairs: 6, stepTicks: 8, shafts: [6, 16, 30, 50, 64, 74] },
]);

export const ENDLESS = deepFreeze({
  pairs: { first: 3, max: 10 },
  /** The pressure starts at 1, and rises by one after each such stretch of play. */
  pressureTicks: 900,
  maxPressure: 20,
  stepTicks: { first: 11, perPressure: 0.4 },
  stuckTicksPerPressure: 15,
});

export const MENUS = deepFreeze({
  menu: [
    { label: 'Start', event: 'START' },
    { label: 'Endless', event: 'ENDLESS' },
    { label: 'Letters', event: 'SWITCH_LOOK' },
    { label: 'Credits', event: 'CREDITS' },
  ],
  credits: [{ label: 'Back', event: 'BACK' }],
  paused: [
    { label: 'Resume', event: 'BACK' },
    { label: 'Letters', event: 'SWITCH_LOOK' },
    { label: 'Give up', event: 'GIVE_UP' },
  ],
} as const);

export function planOf(round: number, mode: Mode): Omit<RoundPlan, 'stepTicks'> {
  if (mode === 'classic') return ROUNDS[round - 1]!;
  const { first, max } = ENDLESS.pairs;
  // Round 1's two shafts are too few for these crowds, so the other four take turns.
  return { pairs: Math.min(max, first + round - 1), shafts: ROUNDS[1 + ((round - 1) % (ROUNDS.length - 1))]!.shafts };
}
