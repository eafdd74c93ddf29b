import { MODES } from '../data/modes.ts';
import { DEATH_WAVES, SPECIALS, type SpecialName } from '../data/schedule.ts';
import { fullHp, healPlayer } from '../player.ts';
import { announce, report } from '../signals.ts';
import { minutes } from '../time.ts';
import type { Context, World } from '../world.ts';

/** The first special event from now on, with its time on the run clock. */
export function upcomingSpecial({ mode, clockTicks }: World): {
  readonly special: SpecialName;
  readonly ticks: number;
} {
  const listed = MODES[mode].specials.find(({ minute }) => minutes(minute) >= clockTicks);
  if (listed) return { special: listed.special, ticks: minutes(listed.minute) };
  const first = minutes(DEATH_WAVES.firstMinute);
  const every = minutes(DEATH_WAVES.everyMinutes);
  return { special: 'death_wave', ticks: first + Math.max(0, Math.ceil((clockTicks - first) / every)) * every };
}

export function startSpecial(world: World, context: Context, event: SpecialName): void {
  announce(world, context, 'special_event_started', event, { event, config: SPECIALS[event] });
}

export function endSpecial(world: World, context: Context, event: SpecialName): void {
  report(world, context, 'special_event_ended', { event });
}

export function catchBreath(world: World): void {
  healPlayer(world, fullHp(world.player) * SPECIALS.breather.healsShare);
}
