import type { MachineReader } from 'retick';
import { PHASES, type Phase, SPECIALS, type Special, type SpecialName } from '../data/schedule.ts';
import type { Charts } from '../world.ts';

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
