import type { MachineReader } from 'retick';
import { polar } from 'retick/kit';
import { hasLivingBoss, startFight } from '../bosses/fights.ts';
import { BOSS_NAMES, type BossName } from '../data/enemies.ts';
import { MODES } from '../data/modes.ts';
import { BOSS_SCHEDULE } from '../data/schedule.ts';
import { announce } from '../signals.ts';
import { minutes, seconds } from '../time.ts';
import type { Charts, Context, Source, World } from '../world.ts';
import { anyBearing } from './patterns.ts';

const ticksBetween = ({ mode }: World): number => minutes(MODES[mode].bosses.everyMinutes);

function nextBossName({ agenda }: World): BossName {
  return BOSS_NAMES[agenda.nextBoss % BOSS_NAMES.length]!;
}

/** On the run clock. */
function nextBossTicks(world: World): number {
  return (world.agenda.nextBoss + 1) * ticksBetween(world);
}

export function nextWarningTicks(world: World): number {
  return nextBossTicks(world) - seconds(BOSS_SCHEDULE.warningSeconds);
}

/** Runs after a skip. If a boss is due in the minute that the skip lands on, it still comes. */
export function planFirstBoss(world: World): void {
  world.agenda.nextBoss = Math.max(0, Math.ceil(world.clockTicks / ticksBetween(world)) - 1);
}

export function hasBossesLeft({ mode, agenda }: World): boolean {
  return MODES[mode].lastsMinutes === null || agenda.nextBoss < BOSS_NAMES.length;
}

export function mustBossWait({ mode }: World, machines: MachineReader<Charts>): boolean {
  return MODES[mode].bosses.waits && hasLivingBoss(machines);
}

/** The last boss came so late that this one's minute has already passed. */
export function isBossOverdue(world: World): boolean {
  return world.clockTicks > nextBossTicks(world);
}

export function warnOfBoss(world: World, context: Context): void {
  const boss = nextBossName(world);
  announce(world, context, 'boss_incoming', boss, { boss, secondsUntil: BOSS_SCHEDULE.warningSeconds });
}

export function spawnScheduledBoss(world: World, context: Context): void {
  const { agenda } = world;
  const id = spawnBossNearby(world, context, nextBossName(world), 'boss');
  agenda.nextBoss += 1;
  if (agenda.nextBoss === BOSS_NAMES.length) agenda.lastBossId = id;
}

/** Returns the boss's id. */
export function spawnBossNearby(world: World, context: Context, boss: BossName, source: Source): number {
  const at = polar(anyBearing(context.random), BOSS_SCHEDULE.distance, world.player);
  return startFight(world, context, boss, at, source);
}
