import { PHASE_LIST, PHASES, type PhaseName } from '../data/schedule.ts';
import { announce, report } from '../signals.ts';
import { minutes } from '../time.ts';
import type { Context, World } from '../world.ts';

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
