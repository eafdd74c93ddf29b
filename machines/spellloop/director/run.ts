import type { Context, World } from '../world.ts';
import { trickle } from './trickle.ts';
import { marchWaves } from './waves.ts';

export function runDirector(world: World, context: Context): void {
  context.machines.fireTimers('director');
  marchWaves(world, context);
  trickle(world, context);
}

/** Sets the run clock to a phase's start. Every region of the director plans again from there. */
export function skipTo(world: World, { machines }: Context, clockTicks: number): void {
  world.clockTicks = clockTicks;
  machines.send('director', 'SKIP');
}
