import type { MachineReader } from 'retick';
import { MODES } from '../data/modes.ts';
import { type Phase, type PhaseName, SPECIALS, type Special, type SpecialName } from '../data/schedule.ts';
import { announce, report } from '../signals.ts';
import { minutes } from '../time.ts';
import type { Charts, Context, World } from '../world.ts';

export function beginPhase(world: World, context: Context, name: PhaseName): void {
  const { phases, lastsMinutes } = MODES[world.mode];
  const { number, ...config } = phases[name];
  world.agenda.wavesThisPhase = 0;
  announce(world, context, 'phase_changed', name, { phase: number, config });
  if (name === 'infinite' && lastsMinutes === null) report(world, context, 'game_phase_infinite');
}

/** When each phase begins, on the run clock. */
export function phaseStarts({ mode }: World): number[] {
  return Object.values(MODES[mode].phases).map(({ startMinute }) => minutes(startMinute));
}

export function nextPhaseTicks(world: World): number {
  return phaseStarts(world).find((start) => start > world.clockTicks)!;
}

export function isPhaseStart({ mode, clockTicks }: World, _: Context, name: PhaseName): boolean {
  return clockTicks === minutes(MODES[mode].phases[name].startMinute);
}

export function currentPhase({ mode }: World, machines: MachineReader<Charts>): Phase {
  return MODES[mode].phases[machines.value('director')!.phase];
}

export function currentSpecialName(machines: MachineReader<Charts>): SpecialName | undefined {
  const { event } = machines.value('director')!;
  if (event === 'calm') return undefined;
  return typeof event === 'string' ? event : 'elite_surge';
}

export function currentSpecial(machines: MachineReader<Charts>): Special | undefined {
  const name = currentSpecialName(machines);
  return name && SPECIALS[name];
}
