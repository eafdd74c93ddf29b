import { createRandom, type Random } from 'retick';
import { FIELD, MAP, type Mode, PLAYER, planOf } from './data.ts';
import { ahead, dig, distance, isTunnel, sameCell } from './grid.ts';
import type { Cell, EnemyKind, PickupKind } from './world.ts';

export interface Layout {
  readonly earth: string[];
  readonly enemies: (Cell & { kind: EnemyKind })[];
  readonly rocks: Cell[];
  readonly pickups: (Cell & { kind: PickupKind })[];
}

const MAX_TRIES = 10_000;
const LAYERS = 4;

/** A round's map, from the seed, the round and the mode alone. */
export function makeLayout(seed: number, round: number, mode: Mode): Layout {
  const random = createRandom(seed, mode === 'classic' ? 'map' : mode, round);
  const plan = planOf(round, mode);
  const earth = Array.from({ length: FIELD.bottom - FIELD.top + 1 }, () => '#'.repeat(FIELD.columns));
  const layout: Layout = { earth, enemies: [], rocks: [], pickups: [] };
  dig(earth, PLAYER.start);
  for (const column of plan.shafts) carveShaft(earth, random, column);
  for (let pair = 0; pair < plan.pairs; pair++) {
    placeEnemy(layout, random, 'pooka');
    placeEnemy(layout, random, 'fygar');
  }
  const rocks = random.int(MAP.rocks[mode].min, MAP.rocks[mode].max);
  for (let rock = 0; rock < rocks; rock++) placeRock(layout, random, rock % LAYERS);
  for (let bonus = 0; bonus < MAP.bonuses; bonus++) placePickup(layout, random, 'bonus', FIELD.top);
  const gems = random.int(MAP.gems.min, MAP.gems.max);
  for (let gem = 0; gem < gems; gem++) placePickup(layout, random, 'gem', layerTop(LAYERS - 1));
  return layout;
}

function layerTop(layer: number): number {
  return FIELD.top + layer * FIELD.layerRows;
}

function carveShaft(earth: string[], random: Random, column: number): void {
  const top = FIELD.top + random.int(1, 4);
  const bottom = FIELD.bottom - random.int(1, 4);
  for (let y = top; y <= bottom; y++) dig(earth, { x: column, y });
}

function placeEnemy({ earth, enemies }: Layout, random: Random, kind: EnemyKind): void {
  const inShaft = random.chance(MAP.shaftChance);
  const home = findCell(
    random,
    FIELD.top + 1,
    FIELD.bottom,
    (cell) =>
      isTunnel(earth, cell) === inShaft &&
      distance(cell, PLAYER.start) > MAP.safeCells + MAP.pocketCells &&
      enemies.every((other) => distance(cell, other) > MAP.pocketCells),
  );
  enemies.push({ ...home, kind });
  if (inShaft) return;
  for (let side = -MAP.pocketCells; side <= MAP.pocketCells; side++) dig(earth, ahead(home, 'right', side));
}

function placeRock({ earth, enemies, rocks }: Layout, random: Random, layer: number): void {
  // Each rock gets a column of its own, so that it can never land where the player or an enemy restarts.
  const taken = [PLAYER.start, ...enemies, ...rocks];
  const fits = (cell: Cell): boolean =>
    !isTunnel(earth, cell) && !isTunnel(earth, ahead(cell, 'down')) && taken.every(({ x }) => x !== cell.x);
  rocks.push(findCell(random, layerTop(layer), Math.min(layerTop(layer + 1), FIELD.bottom) - 1, fits));
}

function placePickup({ earth, rocks, pickups }: Layout, random: Random, kind: PickupKind, top: number): void {
  const taken = [...rocks, ...pickups];
  const fits = (cell: Cell): boolean => !isTunnel(earth, cell) && !taken.some((other) => sameCell(other, cell));
  pickups.push({ ...findCell(random, top, FIELD.bottom, fits), kind });
}

function findCell(random: Random, top: number, bottom: number, fits: (cell: Cell) => boolean): Cell {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const cell = { x: random.int(MAP.pocketCells, FIELD.columns - 1 - MAP.pocketCells), y: random.int(top, bottom) };
    if (fits(cell)) return cell;
  }
  throw new Error(`The map has no free cell between rows ${top} and ${bottom}.`);
}
