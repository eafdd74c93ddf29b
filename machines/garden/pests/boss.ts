import type { MachineReader } from 'retick';
import { direction, isWithin, polar, rotate } from 'retick/kit';
import { isBoss, type PestKind, statsOf } from '../data/pests.ts';
import { CENTRE, LAYOUTS } from '../data/room.ts';
import { addHazard, fireVolley } from '../hazards.ts';
import { distanceToBox, isOutside, withinWalls } from '../level/ground.ts';
import { standing, targetOf } from '../party.ts';
import { type Charts, type Context, currentRoom, type Pest, type World } from '../world.ts';
import { leaveSlime, stride } from './routines.ts';
import { spawnPest } from './spawn.ts';

const MAX_HELPERS = 6;
const CHARGE_SPEED = 7.5;

/** The boss is always first in the list: it spawns first, and removing other pests keeps the order. */
export function findBoss(world: World): Pest | undefined {
  const first = world.pests[0];
  return first && isBoss(first.kind) ? first : undefined;
}

/** Each boss's machine is a stage with a move inside it, as in `cracked.charging`. */
export function bossState(machines: MachineReader<Charts>): { stage: string; move: string | undefined } {
  const value = machines.value('boss') ?? '';
  const [stage, move] = typeof value === 'string' ? [value] : Object.entries(value)[0]!;
  return { stage, move: move as string | undefined };
}

/** The moves that go on from tick to tick. All else happens on entering a state. */
export function moveBoss(world: World, { machines }: Context, boss: Pest): void {
  const { clock } = world;
  const player = targetOf(world, boss);
  const { stage, move } = bossState(machines);
  const toPlayer = direction(boss, player);
  if (move === 'crawling') stride(boss, toPlayer);
  else if (move === 'circling') stride(boss, rotate(toPlayer, isWithin(boss, player, 150) ? 1.5 : 0.6));
  else if (move === 'charging') {
    stride(boss, boss.aim, CHARGE_SPEED);
    if (boss.kind === 'snail' && stage === 'cracked' && clock % 6 === 0) leaveSlime(world, boss, 30);
    if (hasCrashed(world, boss)) machines.send('boss', 'HIT_WALL');
  } else if (move === 'spiralling' && clock % 11 === 0) {
    fireVolley(world, boss, { kind: 'petal', count: 4, speed: 2.3 }, polar(clock / 42, 1));
  }
}

/** A walker can be lured into an obstacle, while a flier stops only at the wall. */
function hasCrashed(world: World, boss: Pest): boolean {
  const { radius, flies } = statsOf(boss.kind);
  const obstacles = flies ? [] : LAYOUTS[currentRoom(world).layout];
  return isOutside(boss, radius) || obstacles.some((box) => distanceToBox(boss, box) < radius - 1);
}

/** A boss takes the gardeners in turn, so that nobody can stand back in safety. */
export function turnOnNext(world: World, boss: Pest): void {
  const seats = standing(world).map(({ seat }) => seat);
  boss.target = seats.find((seat) => seat > boss.target) ?? seats[0] ?? boss.target;
}

export function callHelpers(world: World, { random }: Context, kind: PestKind, count: number): void {
  const first = random.range(0, 2 * Math.PI);
  for (let index = 0; index < count && world.pests.length <= MAX_HELPERS; index++) {
    spawnPest(world, kind, withinWalls(polar(first + (index * 2 * Math.PI) / count, 190, CENTRE), 40));
  }
}

/** One drop lands on a gardener, and the rest around. */
export function dropHoney(world: World, { random }: Context, boss: Pest, count: number): void {
  turnOnNext(world, boss);
  for (let index = 0; index < count; index++) {
    const place = polar(random.range(0, 2 * Math.PI), index === 0 ? 0 : random.range(90, 210), targetOf(world, boss));
    const timing = { warningTicks: 54 + 6 * index, ticks: 110 };
    addHazard(world, withinWalls(place, 20), { kind: 'honey', from: 'queen', radius: 36, ...timing });
  }
}

/** Lines of roots break the ground one after another, outward from the boss. */
export function sendRoots(world: World, boss: Pest, lines: number): void {
  const aim = direction(boss, targetOf(world, boss));
  for (let line = 0; line < lines; line++) {
    const way = rotate(aim, (line * 2 * Math.PI) / lines);
    for (let step = 0; step < 12; step++) {
      const place = { x: boss.x + way.x * (62 + 42 * step), y: boss.y + way.y * (62 + 42 * step) };
      if (isOutside(place)) break;
      addHazard(world, place, { kind: 'root', from: 'mandrake', radius: 22, warningTicks: 42 + 3 * step, ticks: 20 });
    }
  }
}
