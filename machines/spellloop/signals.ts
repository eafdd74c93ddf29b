import { type Point, removeWhere } from 'retick/kit';
import { TICKS_PER_SECOND } from './time.ts';
import type { Context, EffectKind, World } from './world.ts';

export const EFFECT_TICKS = 30;
export const NOTICE_TICKS = 200;
const MAX_EFFECTS = 64;
/** Damage numbers leave room for the effects that show what a spell did. */
const MAX_EFFECTS_WITH_NUMBERS = 36;
const MAX_NOTICES = 3;
const TIDY_EVERY_TICKS = 10;

/** Emits an event with the run clock. */
export function report(world: World, context: Context, type: string, fields?: Record<string, unknown>): void {
  context.emit({ type, seconds: world.clockTicks / TICKS_PER_SECOND, ...fields });
}

/** An event's place on the field, for heat maps. */
export function spot({ x, y }: Point): Point {
  return { x: Math.round(x), y: Math.round(y) };
}

/** Emits an event and shows it on screen. */
export function announce(
  world: World,
  context: Context,
  type: string,
  subject: string,
  fields?: Record<string, unknown>,
): void {
  report(world, context, type, fields);
  if (world.notices.length === MAX_NOTICES) world.notices.shift();
  world.notices.push({ type, subject, shownAt: world.playTicks });
}

export function showEffect(world: World, kind: EffectKind, at: Point, size: number, to: Point = at): void {
  const { effects } = world;
  if (effects.length >= (kind === 'damage' ? MAX_EFFECTS_WITH_NUMBERS : MAX_EFFECTS)) return;
  effects.push({ id: world.nextId++, kind, x: at.x, y: at.y, size, toX: to.x, toY: to.y, shownAt: world.playTicks });
}

export function fadeEffects(world: World): void {
  const now = world.playTicks;
  if (now % TIDY_EVERY_TICKS !== 0) return;
  removeWhere(world.effects, (effect) => now - effect.shownAt >= EFFECT_TICKS);
  removeWhere(world.notices, (notice) => now - notice.shownAt >= NOTICE_TICKS);
}
