import { HOSE, INFLATION } from './data.ts';
import { cellOf, cellsAhead, reach } from './grid.ts';
import { pop } from './score.ts';
import { type Context, type Enemy, enemyKey, type Hose, type World } from './world.ts';

export function pumpHose(world: World, context: Context): void {
  const held = context.inputs[0].pump;
  if (held && !world.hose) {
    world.hose = { ageTicks: 0, length: 0, target: null, chargeTicks: 0 };
    context.emit({ type: 'hose_thrown' });
  }
  const { hose } = world;
  if (!hose) return;
  hose.ageTicks += 1;
  const target = world.enemies.find((enemy) => enemy.id === hose.target);
  if (!target) extend(world, context, hose);
  else if (reach(world, world.player, world.player.facing, hose.length) < hose.length) world.hose = null;
  else if (held && !hook(world, context, hose, isMoving)) charge(world, context, hose, target);
}

function extend(world: World, context: Context, hose: Hose): void {
  const { player } = world;
  if (!context.inputs[0].pump) {
    world.hose = null;
    return;
  }
  const grown = Math.ceil(hose.ageTicks / HOSE.cellTicks);
  hose.length = reach(world, player, player.facing, Math.min(grown, HOSE.cells));
  if (!hook(world, context, hose, isMoving)) hook(world, context, hose, () => true);
}

// A moving enemy takes over the hook from an inflated one. Otherwise it could walk up the hose unharmed.
function isMoving(enemy: Enemy): boolean {
  return enemy.inflation === 0;
}

/** Hooks the nearest such enemy on the hose, if there is one. */
function hook(world: World, context: Context, hose: Hose, qualifies: (enemy: Enemy) => boolean): boolean {
  const { player } = world;
  let target: Enemy | undefined;
  for (const enemy of world.enemies) {
    const cells = cellsAhead(player, player.facing, cellOf(enemy));
    if (cells < 0 || cells > hose.length || !qualifies(enemy) || isGhost(context, enemy)) continue;
    target = enemy;
    hose.length = cells;
  }
  if (!target) return false;
  hose.target = target.id;
  hose.chargeTicks = 0;
  inflate(world, context, target);
  return true;
}

function isGhost({ machines }: Context, enemy: Enemy): boolean {
  return machines.value(enemyKey(enemy)) === 'ghost';
}

function charge(world: World, context: Context, hose: Hose, target: Enemy): void {
  hose.chargeTicks += 1;
  if (!context.pressed[0].pump && hose.chargeTicks < HOSE.chargeTicks) return;
  hose.chargeTicks = 0;
  inflate(world, context, target);
}

function inflate(world: World, context: Context, enemy: Enemy): void {
  const { machines, emit } = context;
  const stage = enemy.inflation + 1;
  if (stage === INFLATION.burstStage) {
    pop(world, context, enemy);
    return;
  }
  if (enemy.inflation === 0) machines.send(enemyKey(enemy), 'INFLATE');
  enemy.inflation = stage;
  enemy.deflateTicks = INFLATION.deflateTicks;
  emit({ type: 'enemy_inflated', id: enemy.id, stage });
}
