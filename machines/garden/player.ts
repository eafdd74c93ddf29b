import { direction, heading, type Point } from 'retick/kit';
import { DASH, dashCooldownTicks, GARDENER, maxHearts, shieldRechargeTicks, walkingSpeed } from './data/gardener.ts';
import { PERENNIAL_HEARTS } from './data/traits.ts';
import { addEffect, spot } from './effects.ts';
import { distanceToBox, settle } from './level/ground.ts';
import { isCoop, isStanding, whose } from './party.ts';
import { type Context, currentRoom, type Death, type Player, type World } from './world.ts';

const KNOCK_BACK = 7;
const PUSH_KEPT = 0.8;

export function isDashing(world: World, player: Player): boolean {
  return world.clock < player.dashUntil;
}

export function hasShield(world: World, player: Player): boolean {
  return player.genes.shield > 0 && world.clock >= player.shieldReadyAt;
}

export function movePlayer(world: World, { inputs, pressed, emit }: Context, player: Player): void {
  const { clock } = world;
  const { seat, genes } = player;
  const wanted = heading(inputs[seat]!);
  player.walking = wanted.x !== 0 || wanted.y !== 0;
  if (player.walking && !isDashing(world, player)) player.facing = wanted;
  if (pressed[seat]!.dash && clock >= player.dashReadyAt) {
    player.dashUntil = clock + DASH.ticks;
    player.dashReadyAt = clock + dashCooldownTicks(genes);
    emit({ type: 'dashed', ...spot(player), ...whose(world, player) });
  }
  const speed = isDashing(world, player)
    ? DASH.speed
    : player.walking
      ? walkingSpeed(genes) * footing(world, player)
      : 0;
  const { facing, push } = player;
  placePlayer(world, player, { x: player.x + facing.x * speed + push.x, y: player.y + facing.y * speed + push.y });
  fadePush(push);
}

export function placePlayer(world: World, player: Player, place: Point): void {
  Object.assign(player, settle(currentRoom(world).layout, place, GARDENER.radius));
}

export function fadePush(push: Point): void {
  const kept = Math.abs(push.x) + Math.abs(push.y) < 0.2 ? 0 : PUSH_KEPT;
  push.x *= kept;
  push.y *= kept;
}

/** Slime does no harm, but it is slow going. */
function footing({ hazards }: World, player: Player): number {
  const isStuck = hazards.some((hazard) => hazard.kind === 'slime' && distanceToBox(player, hazard) < hazard.radius);
  return isStuck ? GARDENER.slimeShare : 1;
}

/** Whether shots, saws and dangerous ground can reach it. */
export function isInHarmsWay(world: World, player: Player): boolean {
  return isStanding(player) && !isDashing(world, player);
}

/** Every hit costs one heart, and is followed by a moment of safety. */
export function hurtPlayer(world: World, context: Context, player: Player, cause: Death['cause'], from?: Point): void {
  const { clock, level } = world;
  const { genes } = player;
  const where = { level, ...spot(player), ...whose(world, player) };
  if (clock < player.safeUntil || player.hearts === 0) return;
  player.hitAt = clock;
  player.safeUntil = clock + GARDENER.graceTicks;
  if (from) player.push = direction(from, player, KNOCK_BACK);
  if (hasShield(world, player)) {
    player.shieldReadyAt = clock + shieldRechargeTicks(genes);
    context.emit({ type: 'shield_broke', cause, ...where });
    return;
  }
  if (!world.invulnerable) player.hearts -= 1;
  context.emit({ type: 'player_hurt', cause, hearts: player.hearts, ...where });
  if (player.hearts > 0) return;
  if (player.traits.includes('perennial')) {
    growBack(world, context, player);
    return;
  }
  Object.assign(player, { walking: false, push: { x: 0, y: 0 }, leanedTicks: 0 });
  if (isCoop(world)) context.emit({ type: 'player_fell', cause, ...where });
  if (world.players.some(isStanding)) return;
  world.lastFallen = player.seat;
  world.death = { level, tick: context.tick, cause, genes: { ...genes } };
  context.machines.send('scene', 'DIE');
}

function growBack(world: World, { emit }: Context, player: Player): void {
  player.traits = player.traits.filter((trait) => trait !== 'perennial');
  player.hearts = PERENNIAL_HEARTS;
  addEffect(world, 'note', player, 'Grew back!');
  emit({ type: 'player_revived', hearts: player.hearts, ...spot(player), ...whose(world, player) });
}

export function heal(world: World, player: Player, hearts: number): void {
  const healed = Math.min(hearts, maxHearts(player.genes) - player.hearts);
  if (healed <= 0 || player.hearts === 0) return;
  player.hearts += healed;
  addEffect(world, 'note', player, healed === 1 ? '+1 heart' : `+${healed} hearts`);
}
