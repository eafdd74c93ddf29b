import { createRandom, type Random } from 'retick';
import { FIELD, MAP, PLAYER, siteOf } from './data.ts';
import { ahead, distance, isTunnel, melt, sameCell } from './grid.ts';
import type { Cell, EnemyKind, PickupKind } from './world.ts';

export interface Layout {
  readonly ice: string[];
  readonly enemies: (Cell & { kind: EnemyKind })[];
  readonly rocks: Cell[];
  readonly pickups: (Cell & { kind: PickupKind })[];
}

const MOST_TRIES = 10_000;
const LAYERS = 4;
const LEAN_ROWS = 3;

/** A round's map, from the seed and the round alone. */
export function makeLayout(seed: number, round: number): Layout {
  const random = createRandom(seed, 'map', round);
  const site = siteOf(round);
  const ice = Array.from({ length: FIELD.bottom - FIELD.top + 1 }, () => '#'.repeat(FIELD.columns));
  const layout: Layout = { ice, enemies: [], rocks: [], pickups: [] };
  melt(ice, PLAYER.start);
  for (const [column, lean] of site.crevasses) carveCrevasse(ice, random, column, lean);
  for (let pair = 0; pair < site.pairs; pair++) {
    placeEnemy(layout, random, 'drifter');
    placeEnemy(layout, random, 'flint');
  }
  const rocks = random.int(MAP.rocks.min, MAP.rocks.max);
  for (let rock = 0; rock < rocks; rock++) placeRock(layout, random, rock % LAYERS);
  for (let bonus = 0; bonus < MAP.bonuses; bonus++) placePickup(layout, random, 'bonus', FIELD.top);
  const gems = random.int(MAP.gems.min, MAP.gems.max);
  for (let gem = 0; gem < gems; gem++) placePickup(layout, random, 'gem', layerTop(LAYERS - 1));
  return layout;
}

function layerTop(layer: number): number {
  return FIELD.top + layer * FIELD.layerRows;
}

function carveCrevasse(ice: string[], random: Random, column: number, lean: number): void {
  const top = FIELD.top + random.int(1, 4);
  const bottom = FIELD.bottom - random.int(1, 4);
  let x = column;
  for (let y = top; y <= bottom; y++) {
    melt(ice, { x, y });
    if ((y - top) % LEAN_ROWS === LEAN_ROWS - 1) {
      x += lean;
      melt(ice, { x, y });
    }
  }
}

function placeEnemy({ ice, enemies }: Layout, random: Random, kind: EnemyKind): void {
  const inCrevasse = random.chance(MAP.crevasseChance);
  const home = findCell(
    random,
    FIELD.top + 1,
    FIELD.bottom,
    (cell) =>
      isTunnel(ice, cell) === inCrevasse &&
      distance(cell, PLAYER.start) > MAP.safeCells + MAP.pocketCells &&
      enemies.every((other) => distance(cell, other) > MAP.pocketCells),
  );
  enemies.push({ ...home, kind });
  if (inCrevasse) return;
  for (let side = -MAP.pocketCells; side <= MAP.pocketCells; side++) melt(ice, ahead(home, 'right', side));
}

function placeRock({ ice, enemies, rocks }: Layout, random: Random, layer: number): void {
  // A column of its own, so that it can never come to rest where someone restarts.
  const taken = [PLAYER.start, ...enemies, ...rocks];
  const fits = (cell: Cell): boolean =>
    !isTunnel(ice, cell) && !isTunnel(ice, ahead(cell, 'down')) && taken.every(({ x }) => x !== cell.x);
  rocks.push(findCell(random, layerTop(layer), Math.min(layerTop(layer + 1), FIELD.bottom) - 1, fits));
}

function placePickup({ ice, rocks, pickups }: Layout, random: Random, kind: PickupKind, top: number): void {
  const taken = [...rocks, ...pickups];
  const fits = (cell: Cell): boolean => !isTunnel(ice, cell) && !taken.some((other) => sameCell(other, cell));
  pickups.push({ ...findCell(random, top, FIELD.bottom, fits), kind });
}

function findCell(random: Random, top: number, bottom: number, fits: (cell: Cell) => boolean): Cell {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const cell = { x: random.int(MAP.pocketCells, FIELD.columns - 1 - MAP.pocketCells), y: random.int(top, bottom) };
    if (fits(cell)) return cell;
  }
  throw new Error(`The map has no free cell between rows ${top} and ${bottom}.`);
}
