import type { Bot, MachineReader, PartialInput } from 'retick';
import { HOSE } from '../data.ts';
import { ahead, cellOf, cellsAhead, DIRECTIONS, distance, OPPOSITES, reach } from '../grid.ts';
import { openMenuOf } from '../menus.ts';
import { findPaths } from '../paths.ts';
import { type Cell, type Charts, type Direction, type Enemy, enemyKey, type World } from '../world.ts';
import { DEADLY, mapDanger } from './danger.ts';
import { type Lure, planLure, stepLure } from './lure.ts';
import { firstStep, stopOf } from './route.ts';

/** No key changes sooner than this after the last, which is the length of a quick tap. */
const HOLD_TICKS = 5;
const AMBUSH_STEPS = 6;
const PATIENCE_TICKS = 90;
const DETOUR_CELLS = 14;
const STALL_TICKS = 600;

/** Tunnels up to the nearest enemy. It leads that under a rock if one is near, and otherwise inflates it. */
export const skilled: Bot<World, Charts> = () => {
  let input: PartialInput = {};
  let changedTick = 0;
  let busyTick = 0;
  let progress = { score: 0, clockTicks: 0 };
  let lure: Lure | undefined;
  const tried = new Set<number>();
  return (world, { tick, machines }) => {
    if (tick - changedTick < HOLD_TICKS) return input;
    const scene = machines.value('scene');
    let next: PartialInput = {};
    if (scene === 'playing') {
      if (world.player.waitTicks > 1) return input;
      if (world.player.waitTicks > 0 || (world.hose?.target ?? null) !== null) busyTick = tick;
      if (world.score !== progress.score) progress = { score: world.score, clockTicks: world.clockTicks };
      const isStalled = world.clockTicks - progress.clockTicks > STALL_TICKS;
      lure ??= planLure(world, machines, tried);
      const step = lure && stepLure(world, machines, lure);
      if (lure) tried.add(lure.rock);
      if (!step) lure = undefined;
      next = step ?? decide(world, machines, tick - busyTick < PATIENCE_TICKS, isStalled);
    } else {
      lure = undefined;
      const wanted = scene === 'menu' && world.mode === 'endless' ? 'ENDLESS' : undefined;
      const items: readonly { event: string }[] | undefined = openMenuOf(machines);
      if (items && tick - world.sceneTick > 30 && !input.confirm) {
        const isThere = wanted ? items[world.cursor]!.event === wanted : world.cursor === 0;
        next = isThere ? { confirm: true } : { up: !input.up };
      }
    }
    if (JSON.stringify(next) !== JSON.stringify(input)) changedTick = tick;
    input = next;
    return input;
  };
};

function decide(world: World, machines: MachineReader<Charts>, patient: boolean, isStalled: boolean): PartialInput {
  const { player } = world;
  const costOf = mapDanger(world, machines);
  const solid = world.enemies.filter((enemy) => machines.value(enemyKey(enemy)) !== 'ghost');
  const ghostNear = world.enemies.some((enemy) => !solid.includes(enemy) && distance(enemy, player) <= 2);
  const aim = chooseAim(world, solid);
  const pump = (way: Direction): PartialInput => (way === player.facing ? { pump: true } : { pump: true, [way]: true });
  const go = (way: Direction | undefined): PartialInput => (way ? { [way]: true } : {});
  const flee = (): PartialInput => go(firstStep(player, (_, cost) => cost === 1, costOf));
  const underRock = world.rocks.some(({ x, y }) => x === player.x && y < player.y) && costOf(player) > DEADLY;

  if (underRock || (ghostNear && !aim)) return flee();
  if (aim) return pump(aim);
  if (costOf(player) > DEADLY) return flee();

  const paths = findPaths(world);
  const [coming] = solid.filter((enemy) => paths(enemy) <= AMBUSH_STEPS).sort((a, b) => paths(a) - paths(b));
  if (coming && patient) {
    const way = wayTowards(world, coming);
    if (way) return pump(way);
  }

  // Following an enemy that paces a closed tunnel can go round in circles. Digging to where it started cannot.
  const shutIn = isStalled && solid.find((enemy) => enemy.kind === 'fygar' && paths(enemy) === Infinity);
  const goals = shutIn ? new Set(DIRECTIONS.map((way) => stopOf(shutIn.home, way))) : findGoals(world, solid);
  return goals.size > 0 ? go(firstStep(player, (stop) => goals.has(stop), costOf)) : {};
}

/** The cells to head for: those from which to fire, and any nearby pickup while no enemy is close. */
function findGoals(world: World, enemies: readonly Enemy[]): Set<number> {
  const { player } = world;
  const calm = world.enemies.every((enemy) => distance(enemy, player) > AMBUSH_STEPS);
  const finds = calm ? world.pickups.filter((pickup) => distance(pickup, player) <= DETOUR_CELLS) : [];
  const goals = new Set<number>();
  for (const way of DIRECTIONS) {
    for (const find of finds) goals.add(stopOf(find, way));
    for (const enemy of enemies) {
      // One cell past the open ones, as arriving there digs it.
      const farthest = Math.min(HOSE.cells, reach(world, enemy, way, HOSE.cells) + 1);
      for (let cells = 1; cells <= farthest; cells++) goals.add(stopOf(ahead(enemy, way, cells), OPPOSITES[way]));
    }
  }
  return goals;
}

function inLine(world: World, from: Cell, way: Direction, cell: Cell): boolean {
  const cells = cellsAhead(from, way, cell);
  return cells >= 0 && cells <= reach(world, from, way, HOSE.cells);
}

/** Towards the enemy in range that could do harm soonest. */
function chooseAim(world: World, enemies: readonly Enemy[]): Direction | undefined {
  const { player } = world;
  let best: { way: Direction; safety: number } | undefined;
  for (const way of [player.facing, ...DIRECTIONS]) {
    for (const enemy of enemies) {
      if (!inLine(world, player, way, cellOf(enemy))) continue;
      const safety = distance(enemy, player) + (enemy.inflation > 0 ? HOSE.cells : 0) - (way === player.facing ? 1 : 0);
      if (!best || safety < best.safety) best = { way, safety };
    }
  }
  return best?.way;
}

/** The tunnel by which an enemy will arrive. */
function wayTowards(world: World, enemy: Enemy): Direction | undefined {
  const fromEnemy = findPaths({ ...world, player: { ...world.player, x: enemy.x, y: enemy.y } });
  return DIRECTIONS.find((way) => fromEnemy(ahead(world.player, way)) < fromEnemy(world.player));
}
