import { DEATH_WAVES, SPECIAL_TIMES, SPECIALS, type SpecialName } from '../data/schedule.ts';
import { fullHp, healPlayer } from '../player.ts';
import { announce, report } from '../signals.ts';
import { minutes, seconds } from '../time.ts';
import type { Context, World } from '../world.ts';
import { spawnAnyElite } from './elites.ts';

/** The first special event at or after a time on the run clock. */
export function upcomingSpecial(clockTicks: number): { readonly special: SpecialName; readonly ticks: number } {
  const listed = SPECIAL_TIMES.find(({ minute }) => minutes(minute) >= clockTicks);
  if (listed) return { special: listed.special, ticks: minutes(listed.minute) };
  const first = minutes(DEATH_WAVES.firstMinute);
  const every = minutes(DEATH_WAVES.everyMinutes);
  return { special: 'death_wave', ticks: first + Math.max(0, Math.ceil((clockTicks - first) / every)) * every };
}

export function planSpecial(world: World): void {
  world.agenda.alarms.event = upcomingSpecial(world.clockTicks).ticks;
}

export function startSpecial(world: World, context: Context, event: SpecialName): void {
  announce(world, context, 'special_event_started', event, { event, config: SPECIALS[event] });
  world.agenda.alarms.event = world.clockTicks + seconds(SPECIALS[event].lastsSeconds);
}

export function endSpecial(world: World, context: Context, event: SpecialName): void {
  report(world, context, 'special_event_ended', { event });
}

export function catchBreath(world: World): void {
  healPlayer(world, fullHp(world.player) * SPECIALS.breather.healsShare);
}

export function sendFirstSurgeElite(world: World, context: Context): void {
  spawnAnyElite(world, context, 'elite');
  world.agenda.alarms.event = world.clockTicks + seconds(SPECIALS.elite_surge.secondsBetween);
}

export function sendSecondSurgeElite(world: World, context: Context): void {
  const { lastsSeconds, secondsBetween } = SPECIALS.elite_surge;
  spawnAnyElite(world, context, 'elite');
  world.agenda.alarms.event = world.clockTicks + seconds(lastsSeconds - secondsBetween);
}
