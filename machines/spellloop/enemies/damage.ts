import { removeWhere } from 'retick/kit';
import { endFight } from '../bosses/fights.ts';
import { TRAITS } from '../data/abilities.ts';
import { speciesOf } from '../data/enemies.ts';
import { MODES, POINTS } from '../data/modes.ts';
import { PLAYER } from '../data/player.ts';
import type { SpellName } from '../data/spells.ts';
import { markGround } from '../hazards.ts';
import { dropLoot } from '../pickups.ts';
import { canBeHurt, hurtPlayer, poisonPlayer } from '../player.ts';
import { report, showEffect, spot } from '../signals.ts';
import type { Context, Enemy, World } from '../world.ts';
import { crowd } from './crowd.ts';
import { canBeStruck, damageOf, hasShieldUp, isPhasedOut, radiusOf, xpOf } from './figures.ts';
import { hasRoom, spawnEnemy } from './spawn.ts';

export interface Strike {
  readonly spell: SpellName;
  readonly damage: number;
}

/** The spell is credited only with the HP that the enemy had left. */
export function wound(world: World, enemy: Enemy, spell: SpellName, damage: number): void {
  world.damageBySpell[spell] += Math.min(enemy.hp, damage);
  enemy.hp -= damage;
}

/** True if the blow landed, and so may slow, burn or stun. */
export function strikeEnemy(world: World, enemy: Enemy, { spell, damage }: Strike): boolean {
  const now = world.playTicks;
  if (!canBeStruck(enemy, now)) return false;
  if (hasShieldUp(enemy, now)) {
    enemy.actedAt = now;
    showEffect(world, 'block', enemy, radiusOf(enemy));
    return false;
  }
  const share = speciesOf(enemy.kind).trait === 'armoured' ? TRAITS.armourLetsThrough : 1;
  const dealt = damage * (enemy.rank === 'boss' ? MODES[world.mode].bosses.frailty : share);
  wound(world, enemy, spell, dealt);
  enemy.hitAt = now;
  showEffect(world, 'damage', enemy, Math.round(dealt));
  return true;
}

/** Of the enemies that touch the player, the strongest strikes. */
export function touchPlayer(world: World, context: Context): void {
  if (!canBeHurt(world)) return;
  const { player, enemies, playTicks: now } = world;
  let strongest: Enemy | undefined;
  for (const index of crowd.touching(player.x, player.y, PLAYER.radius)) {
    const enemy = enemies[index]!;
    if (isPhasedOut(enemy, now) || enemy.stunUntil > now) continue;
    if (speciesOf(enemy.kind).trait === 'poisons') poisonPlayer(world);
    if (!strongest || damageOf(enemy, now) > damageOf(strongest, now)) strongest = enemy;
  }
  if (strongest) hurtPlayer(world, context, damageOf(strongest, now), { enemy: strongest.kind, by: strongest.kind });
}

/** Removes the dead enemies. Returns true if there were any. */
export function clearDead(world: World, context: Context): boolean {
  const { enemies } = world;
  let dead: Enemy[] | undefined;
  for (let index = 0, count = enemies.length; index < count; index++) {
    if (enemies[index]!.hp > 0) continue;
    dead ??= [];
    dead.push(enemies[index]!);
  }
  if (!dead) return false;
  // Remove the dead first, so that a slime's fragments do not count against the enemy limit together with it.
  removeWhere(enemies, (enemy) => enemy.hp <= 0);
  for (const enemy of dead) defeat(world, context, enemy);
  return true;
}

function defeat(world: World, context: Context, enemy: Enemy): void {
  const { kind, rank } = enemy;
  const { trait } = speciesOf(kind);
  world.kills += 1;
  world.points += Math.round(xpOf(enemy) * POINTS.perXp);
  report(world, context, 'enemy_defeated', { enemy: kind, rank, id: enemy.id, ...spot(enemy) });
  showEffect(world, 'death', enemy, radiusOf(enemy));
  dropLoot(world, context, enemy);
  if (trait === 'splits' && rank !== 'fragment') split(world, context, enemy);
  if (trait === 'bursts') burst(world, enemy);
  if (rank === 'boss') endFight(world, context, enemy);
  if (enemy.id === world.agenda.eliteId) context.machines.send('director', 'ELITE_DEFEATED');
}

function split(world: World, context: Context, { kind, x, y, step }: Enemy): void {
  for (let piece = 0; piece < TRAITS.splitsInto && hasRoom(world); piece++) {
    spawnEnemy(
      world,
      context,
      kind,
      'fragment',
      { x: x + (piece * 2 - 1) * speciesOf(kind).radius, y },
      'summon',
      step,
    );
  }
}

function burst(world: World, enemy: Enemy): void {
  const { radius, warningTicks, damage } = TRAITS.burst;
  markGround(world, 'spores', enemy, radius, warningTicks, { owner: enemy, share: damage });
}
