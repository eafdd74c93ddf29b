import { findById, type Point } from 'retick/kit';
import { type EnemyName, TIERS } from '../data/enemies.ts';
import { MODES } from '../data/modes.ts';
import { ELITE_SCHEDULE } from '../data/schedule.ts';
import { spawnEnemy } from '../enemies/spawn.ts';
import { announce } from '../signals.ts';
import { seconds } from '../time.ts';
import type { Context, Source, World } from '../world.ts';
import { onRing } from './patterns.ts';
import { currentPhase } from './phases.ts';
import { stepAt } from './scaling.ts';

export function spawnElite(world: World, context: Context, kind: EnemyName, at: Point, source: Source): number {
  const id = spawnEnemy(world, context, kind, 'elite', at, source);
  announce(world, context, 'elite_spawned', kind, { enemy: kind });
  return id;
}

/** One of the phase's top two tiers, somewhere on the ring. */
export function spawnAnyElite(world: World, context: Context, source: Source): number {
  const { tierShares } = currentPhase(world, context.machines);
  const kinds = TIERS.filter((_, tier) => tierShares[tier]! > 0).slice(-2);
  return spawnElite(world, context, context.random.pick(kinds.flat()), onRing(world.player, context.random), source);
}

export function spawnScheduledElite(world: World, context: Context): void {
  world.agenda.eliteId = spawnAnyElite(world, context, 'elite');
  world.agenda.elitesSpawned += 1;
}

/** On the run clock. */
export function nextEliteTicks({ mode, clockTicks }: World, { random }: Context): number {
  const { firstSeconds, everySeconds, giveOrTakeSeconds } = MODES[mode].elites;
  if (clockTicks === 0) return seconds(firstSeconds);
  return clockTicks + seconds(everySeconds) + random.int(-seconds(giveOrTakeSeconds), seconds(giveOrTakeSeconds));
}

export function isEliteAlive({ enemies, agenda }: World): boolean {
  return findById(enemies, agenda.eliteId) !== undefined;
}

export function areElitesSpent({ agenda, clockTicks }: World): boolean {
  return agenda.elitesSpawned >= ELITE_SCHEDULE.perRun + ELITE_SCHEDULE.morePerStep * stepAt(clockTicks);
}
