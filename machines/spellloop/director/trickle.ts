import type { Random } from 'retick';
import { hasLivingBoss } from '../bosses/fights.ts';
import { ENEMY_NAMES, type EnemyName, TIERS } from '../data/enemies.ts';
import { MODES } from '../data/modes.ts';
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
  const { bosses, openingCrowd } = MODES[world.mode];
  const phase = currentPhase(world, machines);
  const spawn = (tierShares: readonly number[]): boolean =>
    spawnOrdinary(world, context, rollKind(random, tierShares), onRing(world.player, random), 'trickle');
  if (world.playTicks === 1) for (let count = 0; count < openingCrowd; count++) spawn(phase.tierShares);
  const step = stepAt(world.clockTicks);
  if (world.enemies.length >= enemyLimit(phase, step)) return;
  const special = currentSpecial(machines);
  const factor = (special?.trickleFactor ?? 1) * (hasLivingBoss(machines) ? bosses.trickleFactor : 1);
  const { agenda } = world;
  agenda.trickle += (spawnsPerSecond(phase, step) * factor) / TICKS_PER_SECOND;
  for (; agenda.trickle >= 1; agenda.trickle -= 1) spawn(special?.tierShares ?? phase.tierShares);
}

/** Under the setup `horde`, fills the field. The first crowd is of tier 1, which earns the mage some spells. */
export function refillHorde(world: World, context: Context): void {
  const { random } = context;
  const kinds = world.playTicks === 1 ? TIERS[0]! : ENEMY_NAMES;
  while (hasRoom(world))
    spawnEnemy(world, context, random.pick(kinds), 'common', onRing(world.player, random), 'trickle');
}
