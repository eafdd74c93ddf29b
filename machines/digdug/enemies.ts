import { FLAME, GHOST, INFLATION } from './data.ts';
import { ahead, beginStep, DIRECTIONS, distance, finishStep, hasRock, isOpen, isTunnel, OPPOSITES } from './grid.ts';
import { findPaths, type StepsToPlayer } from './paths.ts';
import { patienceOf, stepTicksOf } from './pressure.ts';
import { type Context, type Direction, type Enemy, enemyKey, type World } from './world.ts';

export function moveEnemies(world: World, context: Context): void {
  const paths = findPaths(world);
  for (const enemy of world.enemies) {
    if (enemy.inflation > 0) deflate(world, context, enemy);
    // One that has just recovered moves at once. Otherwise a held hose could pin a crowd for ever.
    if (enemy.inflation > 0 || !finishStep(enemy)) continue;
    if (enemy.kind === 'pooka') movePooka(world, context, enemy, paths);
    else moveFygar(world, context, enemy, paths);
  }
}

function deflate(world: World, { machines }: Context, enemy: Enemy): void {
  enemy.deflateTicks -= 1;
  if (enemy.deflateTicks > 0) return;
  enemy.inflation -= 1;
  if (enemy.inflation > 0) {
    enemy.deflateTicks = INFLATION.deflateTicks;
    return;
  }
  machines.send(enemyKey(enemy), 'RECOVER');
  if (world.hose?.target === enemy.id) world.hose = null;
}

function movePooka(world: World, context: Context, enemy: Enemy, paths: StepsToPlayer): void {
  const { machines, random, emit } = context;
  const key = enemyKey(enemy);
  const stepTicks = stepTicksOf(world);
  const apart = distance(enemy, world.player);
  if (machines.matches(key, 'ghost') && isTunnel(world.earth, enemy)) {
    machines.send(key, 'SOLIDIFY');
    enemy.nearest = apart;
    enemy.stuckTicks = 0;
  }
  if (machines.matches(key, 'hunting')) {
    enemy.stuckTicks = apart < enemy.nearest ? 0 : enemy.stuckTicks + enemy.stepTicks;
    enemy.nearest = Math.min(enemy.nearest, apart);
    const way = enemy.stuckTicks >= patienceOf(world) && straightWay(world, enemy);
    if (!way || isTunnel(world.earth, ahead(enemy, way)) || !random.chance(GHOST.chance)) {
      followTunnel(world, context, enemy, paths, stepTicks);
      return;
    }
    machines.send(key, 'FADE');
    emit({ type: 'enemy_ghosted', id: enemy.id });
  }
  const way = straightWay(world, enemy);
  if (way) beginStep(enemy, way, stepTicks + GHOST.extraStepTicks);
}

/** The step that closes the longer side of the gap to the player, or the shorter if a rock is in the way. */
function straightWay(world: World, enemy: Enemy): Direction | undefined {
  const across = world.player.x - enemy.x;
  const down = world.player.y - enemy.y;
  const ways: Direction[] = [];
  if (across !== 0) ways.push(across < 0 ? 'left' : 'right');
  if (down !== 0) ways.push(down < 0 ? 'up' : 'down');
  if (Math.abs(down) > Math.abs(across)) ways.reverse();
  return ways.find((way) => !hasRock(world, ahead(enemy, way)));
}

function moveFygar(world: World, context: Context, enemy: Enemy, paths: StepsToPlayer): void {
  const { machines, emit } = context;
  const key = enemyKey(enemy);
  const state = machines.value(key);
  if (state === 'warning' || state === 'burning') return;
  const across = world.player.x - enemy.x;
  if (state === 'hunting' && world.player.y === enemy.y && Math.abs(across) <= FLAME.sightCells) {
    const side = across < 0 ? 'left' : 'right';
    if (isOpen(world, ahead(enemy, side))) {
      enemy.facing = side;
      machines.send(key, 'BREATHE');
      emit({ type: 'fire_warned', id: enemy.id });
      return;
    }
  }
  followTunnel(world, context, enemy, paths, stepTicksOf(world) + 1);
}

/** Takes the shortest tunnel to the player. With none it roams, and turns back only at a dead end. */
function followTunnel(world: World, { random }: Context, enemy: Enemy, paths: StepsToPlayer, ticks: number): void {
  const ways = DIRECTIONS.filter((way) => isOpen(world, ahead(enemy, way)));
  if (ways.length === 0) return;
  const steps = paths(enemy);
  const onward = ways.filter((way) => way !== OPPOSITES[enemy.facing]);
  const way = ways.find((next) => paths(ahead(enemy, next)) < steps) ?? random.pick(onward.length > 0 ? onward : ways);
  beginStep(enemy, way, ticks);
}
