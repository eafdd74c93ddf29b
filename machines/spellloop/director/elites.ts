import type { Point } from 'retick/kit';
import { type EnemyName, TIERS } from '../data/enemies.ts';
import { ELITE_SCHEDULE } from '../data/schedule.ts';
import { spawnEnemy } from '../enemies/spawn.ts';
import { announce } from '../signals.ts';
import { minutes, seconds } from '../time.ts';
import type { Context, Source, World } from '../world.ts';
import { onRing } from './patterns.ts';
import { currentPhase } from './phases.ts';
import { nextStepTicks, stepAt } from './scaling.ts';

export function spawnElite(world: World, context: Context, kind: EnemyName, at: Point, source: Source): number {
  const id = spawnEnemy(world, context, kind, 'elite', at, source);
  announce(world, context, 'elite_spawned', kind, { enemy: kind });
  return id;
}

/** One of the phase's top two tiers, somewhere on the ring. */
export function spawnAnyElite(world: World, context: Context, source: Source): number {
  const { tierShares } = currentPhase(context.machines);
  const kinds = TIERS.filter((_, tier) => tierShares[tier]! > 0).slice(-2);
  return spawnElite(world, context, context.random.pick(kinds.flat()), onRing(world.player, context.random), source);
}

export function spawnScheduledElite(world: World, context: Context): void {
  world.agenda.eliteId = spawnAnyElite(world, context, 'elite');
  world.agenda.elitesSpawned += 1;
  planNextElite(world, context);
}

/** At the start of the run, or after a skip. */
export function planFirstElite(world: World, context: Context): void {
  if (world.clockTicks === 0) world.agenda.alarms.elite = minutes(ELITE_SCHEDULE.firstMinute);
  else planNextElite(world, context);
}

function planNextElite(world: World, { random }: Context): void {
  const { everySeconds, giveOrTakeSeconds } = ELITE_SCHEDULE;
  const wait = seconds(everySeconds) + random.int(-seconds(giveOrTakeSeconds), seconds(giveOrTakeSeconds));
  world.agenda.alarms.elite = world.clockTicks + wait;
}

export function areElitesSpent({ agenda, clockTicks }: World): boolean {
  return agenda.elitesSpawned >= ELITE_SCHEDULE.perRun + ELITE_SCHEDULE.morePerStep * stepAt(clockTicks);
}

export function waitForMoreElites(world: World): void {
  world.agenda.alarms.elite = nextStepTicks(world.clockTicks);
}
