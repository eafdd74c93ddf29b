import type { MachineReader } from 'retick';
import { PHASES, type Phase, type PhaseName, SPECIALS, type Special, type SpecialName } from '../data/schedule.ts';

interface DirectorValue {
  readonly phase: PhaseName;
  readonly event: 'calm' | Exclude<SpecialName, 'elite_surge'> | { readonly elite_surge: string };
}

function directorValue(machines: MachineReader): DirectorValue {
  return machines.value('director') as unknown as DirectorValue;
}

export function currentPhase(machines: MachineReader): Phase {
  return PHASES[directorValue(machines).phase];
}

export function currentSpecialName(machines: MachineReader): SpecialName | undefined {
  const { event } = directorValue(machines);
  if (event === 'calm') return undefined;
  return typeof event === 'string' ? event : 'elite_surge';
}

export function currentSpecial(machines: MachineReader): Special | undefined {
  const name = currentSpecialName(machines);
  return name && SPECIALS[name];
}
