import { direction, heading, type Point } from 'retick/kit';
import { DASH, dashCooldownTicks, GARDENER, maxHearts, shieldRechargeTicks, walkingSpeed } from './data/gardener.ts';
import { addEffect, spot } from './effects.ts';
import { distanceToBox, settle } from './level/ground.ts';
import { type Context, currentRoom, type Death, type World } from './world.ts';

const KNOCK_BACK = 7;
const PUSH_KEPT = 0.8;

export function isDashing(world: World): boolean {
  return world.clock < world.player.dashUntil;
}

export function hasShield(world: World): boolean {
  return world.genes.shield > 0 && world.clock >= world.player.shieldReadyAt;
}

export function movePlayer(world: World, { inputs, pressed, emit }: Context): void {
  const { player, clock, genes } = world;
  const wanted = heading(inputs[0]);
  player.walking = wanted.x !== 0 || wanted.y !== 0;
  if (player.walking && !isDashing(world)) player.facing = wanted;
  if (pressed[0].dash && clock >= player.dashReadyAt) {
    player.dashUntil = clock + DASH.ticks;
    player.dashReadyAt = clock + dashCooldownTicks(genes);
    emit({ type: 'dashed', ...spot(player) });
  }
  const speed = isDashing(world) ? DASH.speed : player.walking ? walkingSpeed(genes) * footing(world) : 0;
  const { facing, push } = player;
  placePlayer(world, { x: player.x + facing.x * speed + push.x, y: player.y + facing.y * speed + push.y });
  fadePush(push);
}

export function placePlayer(world: World, place: Point): void {
  Object.assign(world.player, settle(currentRoom(world).layout, place, GARDENER.radius));
}

export function fadePush(push: Point): void {
  const kept = Math.abs(push.x) + Math.abs(push.y) < 0.2 ? 0 : PUSH_KEPT;
  push.x *= kept;
  push.y *= kept;
}

/** Slime does no harm, but it is slow going. */
function footing({ hazards, player }: World): number {
  const isStuck = hazards.some((hazard) => hazard.kind === 'slime' && distanceToBox(player, hazard) < hazard.radius);
  return isStuck ? GARDENER.slimeShare : 1;
}

/** Every hit costs one heart, and is followed by a moment of safety. */
export function hurtPlayer(world: World, context: Context, cause: Death['cause'], from?: Point): void {
  const { player, clock, genes } = world;
  if (clock < player.safeUntil || player.hearts === 0) return;
  player.safeUntil = clock + GARDENER.graceTicks;
  if (from) player.push = direction(from, player, KNOCK_BACK);
  if (hasShield(world)) {
    player.shieldReadyAt = clock + shieldRechargeTicks(genes);
    context.emit({ type: 'shield_broke', cause, level: world.level, ...spot(player) });
    return;
  }
  if (!world.invulnerable) player.hearts -= 1;
  context.emit({ type: 'player_hurt', cause, hearts: player.hearts, level: world.level, ...spot(player) });
  if (player.hearts > 0) return;
  world.death = { level: world.level, tick: context.tick, cause, genes: { ...genes } };
  context.machines.send('scene', 'DIE');
}

export function heal(world: World, hearts: number): void {
  const { player } = world;
  const healed = Math.min(hearts, maxHearts(world.genes) - player.hearts);
  if (healed <= 0) return;
  player.hearts += healed;
  addEffect(world, 'note', player, healed === 1 ? '+1 heart' : `+${healed} hearts`);
}
