import { FLAME } from './data.ts';
import { cellOf, cellsAhead, reach } from './grid.ts';
import { touches } from './rocks.ts';
import { type Cause, type Context, type Enemy, enemyKey, rockKey, type World } from './world.ts';

/** A death comes before a cleared round, even on the tick of the last kill. */
export function resolveContacts(world: World, context: Context): void {
  const { machines, emit } = context;
  const cause = findCause(world, context);
  if (cause) {
    world.lives -= 1;
    emit({ type: 'life_lost', cause, lives: world.lives, round: world.round, ...cellOf(world.player) });
    machines.send('scene', 'HIT');
  } else if (world.enemies.length === 0) machines.send('scene', 'CLEARED');
}

export function flameLength(world: World, fygar: Enemy): number {
  return reach(world, fygar, fygar.facing, FLAME.cells);
}

function findCause(world: World, { machines }: Context): Cause | undefined {
  const { player } = world;
  for (const rock of world.rocks) {
    if (rock.x === cellOf(player).x && machines.matches(rockKey(rock), 'falling') && touches(rock, player))
      return 'rock';
  }
  for (const enemy of world.enemies) {
    if (enemy.inflation > 0) continue;
    if (touches(enemy, player)) return 'touch';
    if (enemy.kind !== 'fygar' || !machines.matches(enemyKey(enemy), 'burning')) continue;
    const cells = cellsAhead(enemy, enemy.facing, cellOf(player));
    if (cells > 0 && cells <= flameLength(world, enemy)) return 'fire';
  }
  return undefined;
}
