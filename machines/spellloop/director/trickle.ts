import type { Random } from 'retick';
import { hasLivingBoss } from '../bosses/fights.ts';
import { ENEMY_NAMES, type EnemyName, TIERS } from '../data/enemies.ts';
import { BOSS_SCHEDULE } from '../data/schedule.ts';
import { hasRoom, spawnEnemy, spawnOrdinary } from '../enemies/spawn.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import type { Context, World } from '../world.ts';
import { onRing } from './patterns.ts';
import { currentPhase, currentSpecial } from './phases.ts';
import { enemyLimit, spawnsPerSecond, stepAt } from './scaling.ts';

/** Rolls a tier by its share, raises it by `tiersUp`, and picks one of its kinds. */
export function rollKind(random: Random, tierShares: readonly number[], tiersUp = 0): EnemyName {
  return random.pick(TIERS[Math.min(TIERS.length - 1, random.weighted(tierShares) + tiersUp)]!);
}

export function trickle(world: World, context: Context): void {
  const { machines, random } = context;
  const phase = currentPhase(machines);
  const step = stepAt(world.clockTicks);
  if (world.enemies.length >= enemyLimit(phase, step)) return;
  const special = currentSpecial(machines);
  const factor = (special?.trickleFactor ?? 1) * (hasLivingBoss(machines) ? BOSS_SCHEDULE.trickleFactor : 1);
  const { agenda } = world;
  // The highest rate is 40 a second, so one spawn a tick is enough.
  agenda.trickle += (spawnsPerSecond(phase, step) * factor) / TICKS_PER_SECOND;
  if (agenda.trickle < 1) return;
  agenda.trickle -= 1;
  const kind = rollKind(random, special?.tierShares ?? phase.tierShares);
  spawnOrdinary(world, context, kind, onRing(world.player, random), 'trickle');
}

/** Under the setup `horde`, fills the field. The first crowd is of tier 1, which earns the mage some spells. */
export function refillHorde(world: World, context: Context): void {
  const { random } = context;
  const kinds = world.playTicks === 1 ? TIERS[0]! : ENEMY_NAMES;
  while (hasRoom(world))
    spawnEnemy(world, context, random.pick(kinds), 'common', onRing(world.player, random), 'trickle');
}
