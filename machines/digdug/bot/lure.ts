import type { MachineReader, PartialInput } from 'retick';
import { FIELD, PLAYER } from '../data.ts';
import { ahead, distance, hasRock, inField, isTunnel } from '../grid.ts';
import { findPaths } from '../paths.ts';
import { stepTicksOf } from '../pressure.ts';
import { type Cell, type Charts, enemyKey, type Rock, rockKey, type World } from '../world.ts';
import { DEADLY, mapDanger } from './danger.ts';
import { firstStep, stopOf } from './route.ts';

/** A plan to dig a shaft up to a rock, wait there until enemies follow, and slip out sideways as it loosens. */
export interface Lure {
  /** The rock's id. */
  readonly rock: number;
  readonly untilTick: number;
  isInShaft: boolean;
}

const SHAFT_CELLS = 5;
const MAX_RUN_CELLS = 14;
const MAX_CHASE_STEPS = 30;
const GIVE_UP_TICKS = 420;
/** An enemy this many ticks from the top of the shaft is in it when the rock comes down. */
const SPRING_TICKS = 48;

export function planLure(world: World, machines: MachineReader<Charts>, tried: ReadonlySet<number>): Lure | undefined {
  const { player } = world;
  const steps = stepsOfChaser(world);
  if (steps < 3 || steps > MAX_CHASE_STEPS || (world.hose?.target ?? null) !== null) return undefined;
  if (stepTicksOf(world) <= PLAYER.stepTicks) return undefined;
  const runTo = (rock: Rock): number => distance(footOf(rock), player);
  const [rock] = world.rocks
    .filter((rock) => !tried.has(rock.id) && machines.matches(rockKey(rock), 'resting'))
    .filter((rock) => rock.y + 3 <= FIELD.bottom && runTo(rock) <= MAX_RUN_CELLS)
    .filter((rock) => world.enemies.every((enemy) => distance(footOf(rock), enemy) > Math.min(runTo(rock), 5)))
    .sort((a, b) => runTo(a) - runTo(b));
  return rock && { rock: rock.id, untilTick: world.clockTicks + GIVE_UP_TICKS, isInShaft: false };
}

/** The next input, or undefined once the plan is done or has gone wrong. */
export function stepLure(world: World, machines: MachineReader<Charts>, lure: Lure): PartialInput | undefined {
  const { player } = world;
  const rock = world.rocks.find(({ id }) => id === lure.rock);
  if (!rock) return undefined;
  if (!machines.matches(rockKey(rock), 'resting')) return slipOut(world, rock);
  const costOf = mapDanger(world, machines);
  const isGhostNear = world.enemies.some(
    (enemy) => machines.value(enemyKey(enemy)) === 'ghost' && distance(enemy, player) <= 3,
  );
  if (world.clockTicks > lure.untilTick || costOf(player) > DEADLY || isGhostNear) return undefined;

  const foot = footOf(rock);
  if (distance(player, foot) === 0) lure.isInShaft = true;
  if (!lure.isInShaft) {
    const goals = (['up', 'down', 'left', 'right'] as const).map((way) => stopOf(foot, way));
    const way = firstStep(player, (stop) => goals.includes(stop), costOf);
    return way && costOf(ahead(player, way)) < DEADLY / 2 ? { [way]: true } : undefined;
  }
  if (costOf(ahead(player, 'up')) > DEADLY / 2) return undefined;
  const isAtTop = player.y === rock.y + 2;
  return isAtTop && stepsOfChaser(world) * stepTicksOf(world) > SPRING_TICKS ? {} : { up: true };
}

/** Two cells to one side of the loose rock, through fresh earth if there is any. */
function slipOut(world: World, rock: Rock): PartialInput | undefined {
  const { player } = world;
  if (player.y !== rock.y + 1 || Math.abs(player.x - rock.x) >= 2) return undefined;
  if (player.x !== rock.x) {
    const onward = player.x < rock.x ? 'left' : 'right';
    return canEnter(world, ahead(player, onward)) ? { [onward]: true } : undefined;
  }
  const sides = (['left', 'right'] as const).filter((side) => canEnter(world, ahead(player, side)));
  const side = sides.find((way) => !isTunnel(world.earth, ahead(player, way))) ?? sides[0];
  return side && { [side]: true };
}

function canEnter(world: World, cell: Cell): boolean {
  return inField(cell) && !hasRock(world, cell) && world.enemies.every((enemy) => distance(enemy, cell) > 1);
}

function footOf({ x, y }: Rock): Cell {
  return { x, y: Math.min(FIELD.bottom, y + SHAFT_CELLS) };
}

/** How far the nearest enemy that can walk to the player has to go. */
function stepsOfChaser(world: World): number {
  const paths = findPaths(world);
  return Math.min(...world.enemies.filter(({ inflation }) => inflation === 0).map(paths));
}
