import { FLAME, FROST, MIST, siteOf } from './data.ts';
import { ahead, beginStep, DIRECTIONS, distance, finishStep, hasRock, isOpen, isTunnel, OPPOSITES } from './grid.ts';
import { findPaths, type StepsToPlayer } from './paths.ts';
import { type Context, type Direction, type Enemy, enemyKey, type World } from './world.ts';

export function moveEnemies(world: World, context: Context): void {
  const paths = findPaths(world);
  for (const enemy of world.enemies) {
    if (enemy.frost > 0) thaw(world, context, enemy);
    else if (!finishStep(enemy)) continue;
    else if (enemy.kind === 'drifter') moveDrifter(world, context, enemy, paths);
    else moveFlint(world, context, enemy, paths);
  }
}

function thaw(world: World, { machines }: Context, enemy: Enemy): void {
  enemy.thawTicks -= 1;
  if (enemy.thawTicks > 0) return;
  enemy.frost -= 1;
  if (enemy.frost > 0) {
    enemy.thawTicks = FROST.thawTicks;
    return;
  }
  machines.send(enemyKey(enemy), 'THAW');
  if (world.jet?.target === enemy.id) world.jet = null;
}

function moveDrifter(world: World, context: Context, enemy: Enemy, paths: StepsToPlayer): void {
  const { machines, random, emit } = context;
  const key = enemyKey(enemy);
  const { stepTicks } = siteOf(world.round);
  const apart = distance(enemy, world.player);
  if (machines.matches(key, 'mist') && isTunnel(world.ice, enemy)) {
    machines.send(key, 'CONDENSE');
    enemy.nearest = apart;
    enemy.stuckTicks = 0;
  }
  if (machines.matches(key, 'hunting')) {
    enemy.stuckTicks = apart < enemy.nearest ? 0 : enemy.stuckTicks + enemy.stepTicks;
    enemy.nearest = Math.min(enemy.nearest, apart);
    const way = enemy.stuckTicks >= MIST.stuckTicks && straightWay(world, enemy);
    if (!way || isTunnel(world.ice, ahead(enemy, way)) || !random.chance(MIST.chance)) {
      followTunnel(world, context, enemy, paths, stepTicks);
      return;
    }
    machines.send(key, 'SEEP');
    emit({ type: 'enemy_misted', id: enemy.id });
  }
  const way = straightWay(world, enemy);
  if (way) beginStep(enemy, way, stepTicks + MIST.extraStepTicks);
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

function moveFlint(world: World, context: Context, enemy: Enemy, paths: StepsToPlayer): void {
  const { machines, emit } = context;
  const key = enemyKey(enemy);
  const state = machines.value(key);
  if (state === 'sparking' || state === 'burning') return;
  const across = world.player.x - enemy.x;
  if (state === 'hunting' && world.player.y === enemy.y && Math.abs(across) <= FLAME.sightCells) {
    const side = across < 0 ? 'left' : 'right';
    if (isOpen(world, ahead(enemy, side))) {
      enemy.facing = side;
      machines.send(key, 'STRIKE');
      emit({ type: 'enemy_sparked', id: enemy.id });
      return;
    }
  }
  followTunnel(world, context, enemy, paths, siteOf(world.round).stepTicks + 1);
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
