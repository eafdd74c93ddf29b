import { type Bot, deepFreeze, type PartialInput } from 'retick';
import { distance, EIGHT_WAYS, menuInput, type Point } from 'retick/kit';
import { completeGenes, DASH, GARDENER, GENE_NAMES, maxHearts, walkingSpeed } from '../data/gardener.ts';
import { routeTo, settle } from '../level/ground.ts';
import { present } from '../party.ts';
import { findPair } from '../twin-totem.ts';
import { type Charts, currentRoom, type Mutation, type Player, type World } from '../world.ts';
import { type Danger, senseDanger } from './danger.ts';
import { chooseGoal, type Goal } from './goals.ts';

const DECIDE_EVERY_TICKS = 8;
const LOOK_STEP_TICKS = 4;
const LOOK_STEPS = 6;
const OVERLOOK_CHANCE = 0.35;
const DANGER_COST = 90;
const DASH_COST = 70;
/** How long it stays for a crossing. A person in the other seat may not want one. */
const TWIN_TOTEM_TICKS = 480;
const WAYS = deepFreeze([{ x: 0, y: 0, input: {} }, ...EIGHT_WAYS]);
const LIKING = deepFreeze({ weapon: 8, copy: 7, damage: 5, cooldown: 4, hybrid: 8, xp: 6 });
const TRAIT_LIKING = deepFreeze({ perennial: 9, nettle: 8.5, seedburst: 7, taproot: 3, bramble: 3 });
const GENE_LIKING = deepFreeze({ shield: 9, life: 6.5, damage: 7.5, speed: 3, xp: 4.5, dash: 2, map: 1 });

/** Explores every room, fights at the machete's reach, and dodges by trying each way a short time ahead. */
export const skilled: Bot<World, Charts> = ({ random, player: seat }) => {
  let firstUnseenId = 0;
  let held: PartialInput = {};
  let answeredTotemOn = 0;
  let waited = { level: 0, ticks: 0 };
  return (world, { tick, machines }) => {
    const player = world.players[seat]!;
    if (player.mutationMenu) {
      const likings = player.mutationMenu.choices.map((mutation) => likingOf(player, mutation));
      return menuInput(player.mutationMenu, likings.indexOf(Math.max(...likings)), tick);
    }
    if (world.totemMenu) {
      answeredTotemOn = world.level;
      return menuInput(world.totemMenu, isWorthSplicing(world) ? 0 : 1, tick);
    }
    if (world.death) return {};
    if (!machines.matches('scene', 'exploring')) return { confirm: tick % 45 === 44 };
    if (waited.level !== world.level) waited = { level: world.level, ticks: 0 };
    if (world.twinTotem?.room === world.room && world.pests.length === 0) waited.ticks += 1;
    if (tick % DECIDE_EVERY_TICKS === 0) {
      // Like a person, the bot reacts late to new dangers and misses some altogether.
      const notices = (id: number): boolean => id < firstUnseenId && !random.chance(OVERLOOK_CHANCE);
      const twinTotem =
        waited.ticks > TWIN_TOTEM_TICKS || !world.twinTotem || !findPair(world.twinTotem, present(world));
      const goal = chooseGoal(world, player, machines, { totem: answeredTotemOn === world.level, twinTotem });
      held = chooseMove(world, player, senseDanger(world, player, machines, notices), goal);
      firstUnseenId = world.nextId;
    }
    return held;
  };
};

function likingOf(player: Player, mutation: Mutation): number {
  const missingHearts = maxHearts(player.genes) - player.hearts;
  if (mutation.kind === 'healing') return 3 * missingHearts;
  if (mutation.kind === 'trait') return TRAIT_LIKING[mutation.trait];
  if (mutation.kind !== 'attribute') return LIKING[mutation.kind];
  return GENE_LIKING[mutation.gene] - player.genes[mutation.gene] + (mutation.gene === 'life' ? missingHearts : 0);
}

/** A splice brings about half of the ancestor's levels, and costs one or two. */
function isWorthSplicing({ totem }: World): boolean {
  const genes = completeGenes(totem!.ancestor.genes);
  return GENE_NAMES.reduce((sum, gene) => sum + genes[gene], 0) >= 2;
}

function chooseMove(world: World, player: Player, danger: Danger, goal: Goal): PartialInput {
  const next = routeTo(currentRoom(world).layout, goal)(player, GARDENER.radius * 1.5);
  const isDirect = next.x === goal.x && next.y === goal.y;
  const offGoal = (place: Point): number =>
    isDirect || distance(player, goal) < goal.gap ? Math.abs(distance(place, goal) - goal.gap) : distance(place, next);
  let best: PartialInput = {};
  let bestCost = Number.POSITIVE_INFINITY;
  for (const dash of world.clock >= player.dashReadyAt ? [false, true] : [false]) {
    for (const way of dash ? EIGHT_WAYS : WAYS) {
      const cost = costOf(world, player, way, dash, danger, offGoal);
      if (cost < bestCost) [best, bestCost] = [{ ...way.input, dash }, cost];
    }
  }
  return best;
}

function costOf(
  world: World,
  player: Player,
  way: Point,
  dash: boolean,
  danger: Danger,
  offGoal: (place: Point) => number,
): number {
  const { layout } = currentRoom(world);
  let place: Point = player;
  let cost = dash ? DASH_COST : 0;
  for (let step = 1; step <= LOOK_STEPS; step++) {
    const ticks = step * LOOK_STEP_TICKS;
    const isDashing = dash && ticks <= DASH.ticks;
    const length = LOOK_STEP_TICKS * (isDashing ? DASH.speed : walkingSpeed(player.genes));
    place = settle(layout, { x: place.x + way.x * length, y: place.y + way.y * length }, GARDENER.radius);
    cost += (DANGER_COST * danger(place, ticks, isDashing) * (LOOK_STEPS + 3 - step)) / LOOK_STEPS;
    // Look one step further, so that walking into a doorway scores better than standing in it.
    if (ticks === DECIDE_EVERY_TICKS) cost += offGoal({ x: place.x + way.x, y: place.y + way.y });
  }
  return cost;
}
