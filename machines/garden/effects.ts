import { deepFreeze } from 'retick';
import { type Point, removeWhere } from 'retick/kit';
import type { Effect, World } from './world.ts';

export const EFFECT_TICKS = deepFreeze({ slash: 10, bolt: 14, splat: 36, wave: 22, note: 100 });

/** The place may be a gardener, or have a gardener's seat. */
export function addEffect(
  world: World,
  kind: Effect['kind'],
  { x, y, seat = 0 }: Point & { seat?: number },
  detail: Effect['detail'] = 0,
): void {
  world.effects.push({ id: world.nextId++, kind, x, y, madeAt: world.clock, seat, detail });
}

export function fadeEffects(world: World): void {
  removeWhere(world.effects, ({ kind, madeAt }) => world.clock - madeAt >= EFFECT_TICKS[kind]);
}

/** An event's place in the room, for heat maps. */
export function spot({ x, y }: Point): Point {
  return { x: Math.round(x), y: Math.round(y) };
}
