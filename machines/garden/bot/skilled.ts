import { type Bot, deepFreeze, type PartialInput } from 'retick';
import { distance, EIGHT_WAYS, menuInput, type Point } from 'retick/kit';
import { completeGenes, DASH, GARDENER, GENE_NAMES, maxHearts, walkingSpeed } from '../data/gardener.ts';
import { routeTo, settle } from '../level/ground.ts';
import { type Charts, currentRoom, type Mutation, type World } from '../world.ts';
import { type Danger, senseDanger } from './danger.ts';
import { chooseGoal, type Goal } from './goals.ts';

const DECIDE_EVERY_TICKS = 8;
const LOOK_STEP_TICKS = 4;
const LOOK_STEPS = 6;
const OVERLOOK_CHANCE = 0.35;
const DANGER_COST = 90;
const DASH_COST = 70;
const WAYS = deepFreeze([{ x: 0, y: 0, input: {} }, ...EIGHT_WAYS]);
const LIKING = deepFreeze({ weapon: 8, copy: 7, damage: 5, cooldown: 4 });
const GENE_LIKING = deepFreeze({ shield: 9, life: 6.5, damage: 7.5, speed: 3, xp: 4.5, dash: 2, map: 1 });

/** Explores every room, fights at the machete's reach, and dodges by trying each way a short time ahead. */
export const skilled: Bot<World, Charts> = ({ random }) => {
  let firstUnseenId = 0;
  let held: PartialInput = {};
  let answeredTotemOn = 0;
  return (world, { tick, machines }) => {
    if (world.mutationMenu) {
      const likings = world.mutationMenu.choices.map((mutation) => likingOf(world, mutation));
      return menuInput(world.mutationMenu, likings.indexOf(Math.max(...likings)), tick);
    }
    if (world.totemMenu) {
      answeredTotemOn = world.level;
      return menuInput(world.totemMenu, isWorthSplicing(world) ? 0 : 1, tick);
    }
    if (world.death) return {};
    if (!machines.matches('scene', 'exploring')) return { confirm: tick % 45 === 44 };
    if (tick % DECIDE_EVERY_TICKS === 0) {
      // Like a person, the bot reacts late to new dangers and misses some altogether.
      const notices = (id: number): boolean => id < firstUnseenId && !random.chance(OVERLOOK_CHANCE);
      const goal = chooseGoal(world, machines, answeredTotemOn === world.level);
      held = chooseMove(world, senseDanger(world, machines, notices), goal);
      firstUnseenId = world.nextId;
    }
    return held;
  };
};

function likingOf(world: World, mutation: Mutation): number {
  if (mutation.kind !== 'attribute') return LIKING[mutation.kind];
  const missingHearts = maxHearts(world.genes) - world.player.hearts;
  return GENE_LIKING[mutation.gene] - world.genes[mutation.gene] + (mutation.gene === 'life' ? missingHearts : 0);
}

/** A splice brings about half of the ancestor's levels, and costs one or two. */
function isWorthSplicing({ totem }: World): boolean {
  const genes = completeGenes(totem!.ancestor.genes);
  return GENE_NAMES.reduce((sum, gene) => sum + genes[gene], 0) >= 2;
}

function chooseMove(world: World, danger: Danger, goal: Goal): PartialInput {
  const { player } = world;
  const next = routeTo(currentRoom(world).layout, goal)(player, GARDENER.radius * 1.5);
  const isDirect = next.x === goal.x && next.y === goal.y;
  const offGoal = (place: Point): number =>
    isDirect || distance(player, goal) < goal.gap ? Math.abs(distance(place, goal) - goal.gap) : distance(place, next);
  let best: PartialInput = {};
  let bestCost = Number.POSITIVE_INFINITY;
  for (const dash of world.clock >= player.dashReadyAt ? [false, true] : [false]) {
    for (const way of dash ? EIGHT_WAYS : WAYS) {
      const cost = costOf(world, way, dash, danger, offGoal);
      if (cost < bestCost) [best, bestCost] = [{ ...way.input, dash }, cost];
    }
  }
  return best;
}

function costOf(world: World, way: Point, dash: boolean, danger: Danger, offGoal: (place: Point) => number): number {
  const { layout } = currentRoom(world);
  let place: Point = world.player;
  let cost = dash ? DASH_COST : 0;
  for (let step = 1; step <= LOOK_STEPS; step++) {
    const ticks = step * LOOK_STEP_TICKS;
    const isDashing = dash && ticks <= DASH.ticks;
    const length = LOOK_STEP_TICKS * (isDashing ? DASH.speed : walkingSpeed(world.genes));
    place = settle(layout, { x: place.x + way.x * length, y: place.y + way.y * length }, GARDENER.radius);
    cost += (DANGER_COST * danger(place, ticks, isDashing) * (LOOK_STEPS + 3 - step)) / LOOK_STEPS;
    // Look one step further, so that walking into a doorway scores better than standing in it.
    if (ticks === DECIDE_EVERY_TICKS) cost += offGoal({ x: place.x + way.x, y: place.y + way.y });
  }
  return cost;
}
