import { ENDLESS, GHOST, ROUNDS } from './data.ts';
import type { Context, World } from './world.ts';

/** The endless mode's pressure. It follows the clock and not the round, so waiting for a better chance has a price. */
export function pressureOf({ clockTicks }: World): number {
  return Math.min(ENDLESS.maxPressure, 1 + Math.floor(clockTicks / ENDLESS.pressureTicks));
}

export function reportPressure(world: World, { emit }: Context): void {
  const pressure = pressureOf(world);
  if (world.mode === 'endless' && world.clockTicks === (pressure - 1) * ENDLESS.pressureTicks)
    emit({ type: 'pressure_rose', pressure });
}

/** How many ticks a Pooka takes to cross a cell. */
export function stepTicksOf(world: World): number {
  if (world.mode === 'classic') return ROUNDS[world.round - 1]!.stepTicks;
  const { first, perPressure } = ENDLESS.stepTicks;
  return first - Math.floor(pressureOf(world) * perPressure);
}

/** How many ticks a Pooka goes without getting closer before it may turn ghost. */
export function patienceOf(world: World): number {
  if (world.mode === 'classic') return GHOST.stuckTicks;
  return GHOST.stuckTicks - (pressureOf(world) - 1) * ENDLESS.stuckTicksPerPressure;
}
