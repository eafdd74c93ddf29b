import type { Random } from 'retick';
import { hasLivingBoss } from '../bosses/fights.ts';
import { type EnemyName, TIERS } from '../data/enemies.ts';
import { BOSS_SCHEDULE } from '../data/schedule.ts';
import { spawnOrdinary } from '../enemies/spawn.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import type { Context, World } from '../world.ts';
import { onRing } from './patterns.ts';
import { enemyLimit, spawnsPerSecond, stepAt } from './scaling.ts';
import { currentPhase, currentSpecial } from './state.ts';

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
