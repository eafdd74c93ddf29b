import { isWithin, polar } from 'retick/kit';
import { LEVELS, SAW_RADIUS } from '../data/levels.ts';
import { CENTRE, COLUMNS, ROOM, ROWS, TILE } from '../data/room.ts';
import { addHazard } from '../hazards.ts';
import { hurtPlayer, isInHarmsWay } from '../player.ts';
import type { Context, World } from '../world.ts';
import { withinWalls } from './ground.ts';

const SAW_WARNING_TICKS = 60;
const SPIKE_TICKS = 26;

type Patch = readonly [column: number, row: number, columns: number, rows: number];

const multiples = (first: number, step: number, end: number): number[] =>
  Array.from({ length: Math.ceil((end - first) / step) }, (_, index) => first + index * step);

/** Every spike pattern leaves safe ground within a tile and a half of any place in the room. */
const PATTERNS: readonly ((shift: number) => Patch[])[] = [
  (shift) => multiples(shift * 2, 4, COLUMNS).map((column) => [column, 0, Math.min(2, COLUMNS - column), ROWS]),
  (shift) => multiples(shift * 2, 4, ROWS).map((row) => [0, row, COLUMNS, Math.min(2, ROWS - row)]),
  (shift) =>
    multiples(0, 3, ROWS).flatMap((row, index) =>
      multiples(((index + shift) % 2) * 3, 6, COLUMNS).map(
        (column): Patch => [column, row, 3, Math.min(3, ROWS - row)],
      ),
    ),
];

export function raiseSpikes(world: World, { random }: Context): void {
  const timing = { warningTicks: LEVELS[world.level - 1]!.spikeWarningTicks, ticks: SPIKE_TICKS };
  for (const [column, row, columns, rows] of random.pick(PATTERNS)(random.int(0, 1))) {
    const [halfWidth, halfHeight] = [(columns * TILE) / 2, (rows * TILE) / 2];
    const centre = { x: column * TILE + halfWidth, y: row * TILE + halfHeight };
    addHazard(world, centre, { kind: 'spikes', from: 'trap', radius: 0, halfWidth, halfHeight, ...timing });
  }
}

/** A saw starts at the wall, and shows its way there before it flies. */
export function launchSaw(world: World, { random }: Context): void {
  if (world.saws.length >= LEVELS[world.level - 1]!.maxSaws) return;
  const angle = (random.int(0, 3) + random.range(0.2, 0.8)) * (Math.PI / 2);
  const place = withinWalls(polar(angle, ROOM.width / 2, CENTRE), SAW_RADIUS);
  const { x: vx, y: vy } = polar(angle, -(1.9 + 0.3 * world.level));
  world.saws.push({ id: world.nextId++, ...place, vx, vy, armedAt: world.clock + SAW_WARNING_TICKS });
}

export function flySaws(world: World, context: Context): void {
  for (const saw of world.saws) {
    if (world.clock < saw.armedAt) continue;
    saw.x += saw.vx;
    saw.y += saw.vy;
    const inside = withinWalls(saw, SAW_RADIUS);
    if (inside.x !== saw.x) saw.vx = Math.sign(inside.x - saw.x) * Math.abs(saw.vx);
    if (inside.y !== saw.y) saw.vy = Math.sign(inside.y - saw.y) * Math.abs(saw.vy);
    for (const player of world.players) {
      if (isInHarmsWay(world, player) && isWithin(saw, player, SAW_RADIUS + 7))
        hurtPlayer(world, context, player, 'trap', saw);
    }
  }
}
