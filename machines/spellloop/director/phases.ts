import type { MachineReader } from 'retick';
import {
  PHASE_LIST,
  PHASES,
  type Phase,
  type PhaseName,
  SPECIALS,
  type Special,
  type SpecialName,
} from '../data/schedule.ts';
import { announce, report } from '../signals.ts';
import { minutes } from '../time.ts';
import type { Charts, Context, World } from '../world.ts';

export function beginPhase(world: World, context: Context, name: PhaseName): void {
  const { number, ...config } = PHASES[name];
  const next = PHASE_LIST[number];
  world.agenda.alarms.phase = next ? minutes(next.startMinute) : null;
  world.agenda.wavesThisPhase = 0;
  announce(world, context, 'phase_changed', name, { phase: number, config });
  if (!next) report(world, context, 'game_phase_infinite');
}

export function isPhaseStart(world: World, _: Context, name: PhaseName): boolean {
  return world.clockTicks === minutes(PHASES[name].startMinute);
}

export function currentPhase(machines: MachineReader<Charts>): Phase {
  return PHASES[machines.value('director')!.phase];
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
