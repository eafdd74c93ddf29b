import { FROST, JET } from './data.ts';
import { cellOf, cellsAhead, distance, reach } from './grid.ts';
import { defeat } from './score.ts';
import { type Context, type Enemy, enemyKey, type Jet, type World } from './world.ts';

export function pumpJet(world: World, context: Context): void {
  const held = context.inputs[0].pump;
  if (held && !world.jet) {
    world.jet = { ageTicks: 0, length: 0, target: null, chargeTicks: 0 };
    context.emit({ type: 'jet_fired' });
  }
  const { jet } = world;
  if (!jet) return;
  jet.ageTicks += 1;
  const target = world.enemies.find((enemy) => enemy.id === jet.target);
  if (!target) extend(world, context, jet);
  else if (reach(world, world.player, world.player.facing, jet.length) < jet.length) world.jet = null;
  else if (held && !lockOn(world, context, jet, isMoving)) charge(world, context, jet, target);
}

function extend(world: World, context: Context, jet: Jet): void {
  const { player } = world;
  const grown = Math.ceil(jet.ageTicks / JET.cellTicks);
  // Even a tap sends it all the way out.
  if (grown > JET.cells && !context.inputs[0].pump) {
    world.jet = null;
    return;
  }
  jet.length = reach(world, player, player.facing, Math.min(grown, JET.cells));
  if (!lockOn(world, context, jet, isMoving)) lockOn(world, context, jet, () => true);
}

// These come first, and even take over a lock, or one could walk up the stream unharmed.
function isMoving(enemy: Enemy): boolean {
  return enemy.frost === 0;
}

/** Locks on the nearest such enemy in the stream, if there is one. */
function lockOn(world: World, context: Context, jet: Jet, qualifies: (enemy: Enemy) => boolean): boolean {
  const { player } = world;
  let target: Enemy | undefined;
  for (const enemy of world.enemies) {
    const cells = cellsAhead(player, player.facing, cellOf(enemy));
    if (cells < 0 || cells > jet.length || !qualifies(enemy) || isMist(context, enemy)) continue;
    target = enemy;
    jet.length = cells;
  }
  if (!target) return false;
  jet.target = target.id;
  jet.chargeTicks = 0;
  chill(world, context, target);
  return true;
}

function isMist({ machines }: Context, enemy: Enemy): boolean {
  return machines.value(enemyKey(enemy)) === 'mist';
}

function charge(world: World, context: Context, jet: Jet, target: Enemy): void {
  jet.chargeTicks += 1;
  if (!context.pressed[0].pump && jet.chargeTicks < JET.chargeTicks) return;
  jet.chargeTicks = 0;
  chill(world, context, target);
}

function chill(world: World, context: Context, enemy: Enemy): void {
  const stage = enemy.frost + 1;
  if (stage < FROST.shatterStage) {
    freeze(context, enemy, stage);
    return;
  }
  const cell = cellOf(enemy);
  defeat(world, context, enemy, 'popped');
  for (const other of world.enemies) {
    if (distance(cellOf(other), cell) > FROST.shardCells || isMist(context, other)) continue;
    freeze(context, other, Math.min(other.frost + FROST.shardStages, FROST.shatterStage - 1));
  }
}

function freeze({ machines, emit }: Context, enemy: Enemy, stage: number): void {
  if (enemy.frost === 0) machines.send(enemyKey(enemy), 'FREEZE');
  enemy.frost = stage;
  enemy.thawTicks = FROST.thawTicks;
  emit({ type: 'enemy_chilled', id: enemy.id, stage });
}
