import { direction, isWithin, type Point, polar } from 'retick/kit';
import { type Ability, type AbilityName, TRAITS } from '../data/abilities.ts';
import { anyBearing } from '../director/patterns.ts';
import { fireBolts, markGround } from '../hazards.ts';
import { aheadOf } from '../player.ts';
import { showEffect } from '../signals.ts';
import type { BoltKind, Context, Enemy, HazardKind, World } from '../world.ts';
import { buildAt } from './builds.ts';
import { crowd } from './crowd.ts';
import { damageOf, fullHpOf, radiusOf } from './figures.ts';
import { mustWait } from './turns.ts';

type Use = (world: World, enemy: Enemy, ability: Ability, context: Context) => void;

/** Each enemy gets a turn to act this often, which spreads the work and the attacks over ticks. */
const THINK_EVERY_TICKS = 10;
const BOLT_DAMAGE = 0.7;
const LIGHTNING = { warningTicks: 65, leadTicks: [0, 65] };
const ZONE = { warningTicks: 65, lastsTicks: 200, damage: 0.4, leadTicks: 35 };
const CHANGING_SHOTS: readonly BoltKind[] = ['fire', 'ice', 'poison'];

export function useAbilities(world: World, context: Context): void {
  const { enemies, player, playTicks: now } = world;
  for (let index = now % THINK_EVERY_TICKS; index < crowd.count; index += THINK_EVERY_TICKS) {
    const enemy = enemies[index]!;
    const { abilityName: name, ability } = buildAt(index, enemy);
    if (name === null || ability === null) continue;
    if (now - enemy.actedAt < ability.cooldownTicks || enemy.stunUntil > now) continue;
    if (!isWithin(enemy, player, ability.range) || mustWait(world, name)) continue;
    enemy.actedAt = now;
    USES[name](world, enemy, ability, context);
  }
}

const stomp: Use = (world, enemy, { reach, windUpTicks }) =>
  markGround(world, 'stomp', enemy, reach, windUpTicks, { owner: enemy });

const rush: Use = (world, enemy, { reach, windUpTicks, rushTicks }) => {
  const lane = direction(enemy, aheadOf(world.player, windUpTicks / 2), reach);
  enemy.aimX = lane.x / rushTicks;
  enemy.aimY = lane.y / rushTicks;
  markGround(world, 'lane', enemy, radiusOf(enemy), windUpTicks, { reach: lane, lastsTicks: rushTicks });
};

function shoot(world: World, enemy: Enemy, kind: BoltKind, count: number, target: Point = world.player): void {
  fireBolts(world, kind, enemy, target, damageOf(enemy, world.playTicks) * BOLT_DAMAGE, count);
}

const zone =
  (kind: HazardKind): Use =>
  (world, enemy, { reach }) =>
    markGround(world, kind, aheadOf(world.player, ZONE.leadTicks), reach, ZONE.warningTicks, {
      owner: enemy,
      share: ZONE.damage,
      lastsTicks: ZONE.lastsTicks,
    });

function alliesNear(world: World, enemy: Enemy, radius: number): Enemy[] {
  const near = crowd.touching(enemy.x, enemy.y, radius).map((index) => world.enemies[index]!);
  return near.filter((ally) => ally.id !== enemy.id && ally.rank !== 'boss');
}

const USES: Readonly<Record<AbilityName, Use>> = {
  stomp,
  quake: stomp,
  dive: rush,
  charge: rush,
  fire_zone: zone('fire'),
  frost_zone: zone('frost'),
  shoot: (world, enemy) => shoot(world, enemy, 'arcane', 1),
  ice_shot: (world, enemy) => shoot(world, enemy, 'ice', 1, aheadOf(world.player, 50)),
  changing_shot(world, enemy, { cooldownTicks }) {
    const turn = Math.floor(world.playTicks / cooldownTicks) % CHANGING_SHOTS.length;
    shoot(world, enemy, CHANGING_SHOTS[turn]!, turn * 2 + 1);
  },
  pack(world, enemy, { reach, cooldownTicks }) {
    const mates = crowd.touching(enemy.x, enemy.y, reach).filter((index) => world.enemies[index]!.kind === enemy.kind);
    if (mates.length < TRAITS.packSize) return;
    enemy.strongUntil = Math.max(enemy.strongUntil, world.playTicks + cooldownTicks * 2);
  },
  fire_trail: (world, enemy, { reach }) =>
    markGround(world, 'fire', enemy, reach, 0, { owner: enemy, share: 0.5, lastsTicks: 150 }),
  teleport(world, enemy, { reach, windUpTicks }, { random }) {
    const place = polar(anyBearing(random), reach, world.player);
    // A teleport is a rush of one tick.
    enemy.aimX = place.x - enemy.x;
    enemy.aimY = place.y - enemy.y;
    markGround(world, 'rift', place, radiusOf(enemy) * 1.5, windUpTicks);
    shoot(world, enemy, 'void', 1);
  },
  strengthen(world, enemy, { reach, cooldownTicks }) {
    for (const ally of alliesNear(world, enemy, reach)) ally.strongUntil = world.playTicks + cooldownTicks;
    showEffect(world, 'strengthen', enemy, reach);
  },
  heal(world, enemy, { reach }) {
    const wounded = alliesNear(world, enemy, reach).filter((ally) => ally.hp < fullHpOf(ally));
    for (const ally of wounded.slice(0, TRAITS.heal.allies)) {
      ally.hp = Math.min(fullHpOf(ally), ally.hp + fullHpOf(ally) * TRAITS.heal.share);
    }
    showEffect(world, 'heal', enemy, reach);
  },
  breath: (world, enemy, { reach, windUpTicks }) =>
    markGround(world, 'breath', enemy, reach, windUpTicks, {
      owner: enemy,
      reach: direction(enemy, world.player, reach),
      lastsTicks: 24,
    }),
  lightning(world, enemy, { reach }) {
    for (const leadTicks of LIGHTNING.leadTicks)
      markGround(world, 'lightning', aheadOf(world.player, leadTicks), reach, LIGHTNING.warningTicks, { owner: enemy });
  },
};
