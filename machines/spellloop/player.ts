import { heading, type Point } from 'retick/kit';
import { PLAYER, STATS, type StatName } from './data/player.ts';
import { report, spot } from './signals.ts';
import { TICKS_PER_SECOND } from './time.ts';
import type { Blow, Context, Player, World } from './world.ts';

/** What the player's levels of a stat add. */
export function bonus(player: Player, stat: StatName): number {
  return player.stats[stat] * STATS[stat].perLevel;
}

export function fullHp(player: Player): number {
  return PLAYER.hp + bonus(player, 'vitality');
}

/** Units a tick. */
export function walkingSpeed(player: Player, now: number): number {
  const slowed = player.slowUntil > now ? PLAYER.slow.speed : 1;
  return (PLAYER.speed / TICKS_PER_SECOND) * (1 + bonus(player, 'swiftness')) * slowed;
}

/** Where the player will be if it keeps its course. */
export function aheadOf({ x, y, vx, vy }: Player, ticks: number): Point {
  return { x: x + vx * ticks, y: y + vy * ticks };
}

export function movePlayer({ player, playTicks }: World, { inputs }: Context): void {
  const { x, y } = heading(inputs[0]);
  const speed = walkingSpeed(player, playTicks);
  player.vx = x * speed;
  player.vy = y * speed;
  player.x += player.vx;
  player.y += player.vy;
  if (x !== 0) player.facesLeft = x < 0;
}

export function canBeHurt({ invulnerable, player, playTicks }: World): boolean {
  return !invulnerable && playTicks - player.hurtAt >= PLAYER.graceTicks;
}

/** True if it hurt. */
export function hurtPlayer(world: World, context: Context, damage: number, blow: Blow): boolean {
  if (!canBeHurt(world)) return false;
  const { player } = world;
  const taken = damage / (1 + bonus(player, 'armour'));
  player.hp = Math.max(0, player.hp - taken);
  player.hurtAt = world.playTicks;
  world.lastBlow = blow;
  report(world, context, 'player_hurt', { damage: taken, ...blow, ...spot(player) });
  return true;
}

export function healPlayer({ player }: World, hp: number): void {
  // Nothing that is picked up on the tick of a death undoes it.
  if (player.hp > 0) player.hp = Math.min(fullHp(player), player.hp + hp);
}

export function slowPlayer(world: World): void {
  if (!world.invulnerable) world.player.slowUntil = world.playTicks + PLAYER.slow.lastsTicks;
}

export function poisonPlayer(world: World): void {
  world.player.poisonUntil = world.playTicks + PLAYER.poison.lastsTicks;
}

/** Poison and recovery. Poison never takes the last hit point. */
export function tendPlayer(world: World): void {
  const { player, playTicks: now } = world;
  const { everyTicks, damage } = PLAYER.poison;
  if (player.poisonUntil > now && now % everyTicks === 0 && player.hp > damage) player.hp -= damage;
  if (now % TICKS_PER_SECOND === 0) healPlayer(world, bonus(player, 'recovery'));
}
