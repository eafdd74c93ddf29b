import { ENEMY_NAMES, TIERS } from '../data/enemies.ts';
import { hasRoom, spawnEnemy } from '../enemies/spawn.ts';
import type { Context, World } from '../world.ts';
import { onRing } from './patterns.ts';

/** Under the setup `horde`, fills the field. The first crowd is of tier 1, which earns the mage some spells. */
export function refillHorde(world: World, context: Context): void {
  const { random } = context;
  const kinds = world.playTicks === 1 ? TIERS[0]! : ENEMY_NAMES;
  while (hasRoom(world))
    spawnEnemy(world, context, random.pick(kinds), 'common', onRing(world.player, random), 'trickle');
}
