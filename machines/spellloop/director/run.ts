import type { Context, Region, World } from '../world.ts';
import { trickle } from './trickle.ts';
import { marchWaves } from './waves.ts';

export function runDirector(world: World, context: Context): void {
  ringAlarms(world, context);
  marchWaves(world, context);
  trickle(world, context);
}

/** Alarms that are due on the same tick ring in this order. */
export function ringAlarms(world: World, context: Context): void {
  const { alarms } = world.agenda;
  const now = world.clockTicks;
  if (isDue(alarms.phase, now)) ring(world, context, 'phase');
  if (isDue(alarms.event, now)) ring(world, context, 'event');
  if (isDue(alarms.boss, now)) ring(world, context, 'boss');
  if (isDue(alarms.elite, now)) ring(world, context, 'elite');
  if (isDue(alarms.wave, now)) ring(world, context, 'wave');
}

function isDue(alarm: number | null, now: number): boolean {
  return alarm !== null && alarm <= now;
}

function ring(world: World, { machines }: Context, region: Region): void {
  world.agenda.alarms[region] = null;
  machines.send('director', `${region.toUpperCase() as Uppercase<Region>}_DUE`);
}
