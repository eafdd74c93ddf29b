import { polar } from 'retick/kit';
import { startFight } from '../bosses/fights.ts';
import { BOSS_NAMES, type BossName } from '../data/enemies.ts';
import { BOSS_SCHEDULE } from '../data/schedule.ts';
import { announce } from '../signals.ts';
import { minutes, seconds } from '../time.ts';
import type { Context, Source, World } from '../world.ts';
import { anyBearing } from './patterns.ts';

const EVERY_TICKS = minutes(BOSS_SCHEDULE.everyMinutes);
const WARNING_TICKS = seconds(BOSS_SCHEDULE.warningSeconds);

export function nextBossName({ agenda }: World): BossName {
  return BOSS_NAMES[agenda.nextBoss % BOSS_NAMES.length]!;
}

/** On the run clock. */
export function nextBossTicks({ agenda }: World): number {
  return (agenda.nextBoss + 1) * EVERY_TICKS;
}

/** Runs at the start and after a skip. If a boss is due in the minute that the skip lands on, it still comes. */
export function planFirstBoss(world: World): void {
  world.agenda.nextBoss = Math.max(0, Math.ceil(world.clockTicks / EVERY_TICKS) - 1);
  planWarning(world);
}

function planWarning(world: World): void {
  world.agenda.alarms.boss = nextBossTicks(world) - WARNING_TICKS;
}

/** The last boss came so late that this one's minute has already passed. */
export function isBossOverdue(world: World): boolean {
  return world.clockTicks > nextBossTicks(world);
}

export function warnOfBoss(world: World, context: Context): void {
  const boss = nextBossName(world);
  announce(world, context, 'boss_incoming', boss, { boss, secondsUntil: BOSS_SCHEDULE.warningSeconds });
  world.agenda.alarms.boss = world.clockTicks + WARNING_TICKS;
}

export function spawnScheduledBoss(world: World, context: Context): void {
  spawnBossNearby(world, context, nextBossName(world), 'boss');
  world.agenda.nextBoss += 1;
  planWarning(world);
}

export function spawnBossNearby(world: World, context: Context, boss: BossName, source: Source): void {
  startFight(world, context, boss, polar(anyBearing(context.random), BOSS_SCHEDULE.distance, world.player), source);
}
