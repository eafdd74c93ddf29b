import { math } from 'retick';
import { direction, distance, fan, isWithin, type Point, polar, removeWhere } from 'retick/kit';
import { isBoss } from '../data/pests.ts';
import { CLOUD_TICKS, GRIP_TICKS, SWEEP_TICKS, WEAPONS, type WeaponKind } from '../data/weapons.ts';
import { addEffect } from '../effects.ts';
import { wound } from '../pests/wounds.ts';
import type { Context, Pest, Player, Weapon, WeaponCopy, World } from '../world.ts';
import { damageOf, orbitalPlace } from './figures.ts';

/** One copy of a weapon on one tick. */
export interface Use {
  readonly world: World;
  readonly context: Context;
  readonly player: Player;
  readonly weapon: Weapon;
  readonly copy: WeaponCopy;
  readonly index: number;
  /** The pests that can be hit, and whose bodies reach within `range` of a place, nearest first. */
  near(place: Point, range: number): Pest[];
}

export interface Attack {
  /** Called when the cooldown is over. Returns false if it found no target, and the weapon then stays ready. */
  fire(use: Use): boolean;
  /** Called on each tick after it fired, for an attack that takes time. */
  follow?(use: Use, ticksSince: number): void;
}

const EVERYWHERE = 1000;
const SLASH_COSINE = 0.35;
const CHAIN = { links: 3, range: 200 };
/** An odd number, so that one flies straight at the target. */
const WHEEL_THORNS = 13;
const BIND_TICKS = 60;
const SAW_LEAF_RADIUS = 16;
const TEAR_EVERY_TICKS = 12;

function hit({ world, context, player, weapon }: Use, pests: readonly Pest[], force = 0): boolean {
  const knock = force > 0 ? { from: player, force } : undefined;
  for (const pest of pests) wound(world, context, pest, damageOf(player, weapon), knock);
  return pests.length > 0;
}

function shoot({ world, player, weapon }: Use, { x, y }: Point, { x: vx, y: vy }: Point, ticksLeft: number): true {
  const damage = damageOf(player, weapon);
  world.seeds.push({
    id: world.nextId++,
    seat: player.seat,
    weapon: weapon.kind,
    damage,
    pierced: [],
    x,
    y,
    vx,
    vy,
    ticksLeft,
  });
  return true;
}

const inReach = ({ player, weapon, near }: Use): Pest[] => near(player, WEAPONS[weapon.kind].range);
const anywhere = ({ player, near }: Use): Pest[] => near(player, EVERYWHERE);

/** The tick of a sweep, from 1, on which the blade passes a place. */
function sweptAt(player: Point, { x, y }: Point): number {
  const turns = math.atan2(y - player.y, x - player.x) / (2 * Math.PI);
  return 1 + (Math.floor((turns + 1) * SWEEP_TICKS) % SWEEP_TICKS);
}

/** Gives the pests that it struck, nearest first. */
function slash(use: Use): Pest[] {
  const { player } = use;
  const close = inReach(use);
  if (close.length === 0) return [];
  const aim = direction(player, close[use.index % close.length]!);
  const isInArc = (pest: Pest): boolean =>
    (pest.x - player.x) * aim.x + (pest.y - player.y) * aim.y >= SLASH_COSINE * distance(player, pest);
  const struck = close.filter(isInArc);
  addEffect(use.world, 'slash', player, math.atan2(aim.y, aim.x));
  hit(use, struck, 6);
  return struck;
}

function leaveCloud({ world, player, weapon }: Use, { x, y }: Point): true {
  world.clouds.push({ id: world.nextId++, x, y, damage: damageOf(player, weapon), endsAt: world.clock + CLOUD_TICKS });
  return true;
}

export const ATTACKS: Readonly<Record<WeaponKind, Attack>> = {
  machete: { fire: (use) => slash(use).length > 0 },

  spinningBlade: {
    fire: (use) => inReach(use).length > 0 || use.world.shots.some((shot) => isWithin(shot, use.player, 70)),
    follow(use, ticksSince) {
      if (ticksSince > SWEEP_TICKS) return;
      const { player } = use;
      const { shots } = use.world;
      const swept = inReach(use).filter((pest) => sweptAt(player, pest) === ticksSince);
      hit(use, swept, 8);
      removeWhere(
        shots,
        (shot) =>
          isWithin(shot, player, WEAPONS.spinningBlade.range) && Math.abs(sweptAt(player, shot) - ticksSince) < 2,
      );
    },
  },

  cuttingOrbital: {
    fire: (use) =>
      hit(use, use.near(orbitalPlace(use.world.clock, use.player, use.weapon, use.index), SAW_LEAF_RADIUS), 3),
  },

  shootingOrbital: {
    fire(use) {
      const pod = orbitalPlace(use.world.clock, use.player, use.weapon, use.index);
      const [target] = use.near(pod, 420);
      return target !== undefined && shoot(use, pod, direction(pod, target, 8), 60);
    },
  },

  rippingArm: {
    fire(use) {
      const close = inReach(use);
      const target = close.find((pest) => pest.heldUntil <= use.world.clock) ?? close[0];
      if (!target) return false;
      use.copy.pestId = target.id;
      if (!isBoss(target.kind)) target.heldUntil = use.world.clock + GRIP_TICKS;
      return true;
    },
    follow(use, ticksSince) {
      const { copy } = use;
      if (copy.pestId === null || ticksSince % TEAR_EVERY_TICKS !== 0) return;
      const held = anywhere(use).filter(({ id }) => id === copy.pestId);
      if (!hit(use, held) || ticksSince >= GRIP_TICKS) copy.pestId = null;
    },
  },

  randomArm: {
    fire: (use) =>
      anywhere(use).length > 0 && shoot(use, use.player, polar(use.context.random.range(0, 2 * Math.PI), 7), 70),
  },

  homingArm: {
    fire(use) {
      const { player } = use;
      const [target] = anywhere(use);
      if (!target) return false;
      const { x, y } = direction(player, target, use.index === 0 ? 4.6 : -4.6);
      return shoot(use, player, { x: -y, y: x }, 170);
    },
  },

  lightningRod: {
    fire(use) {
      const pests = anywhere(use);
      if (pests.length === 0) return false;
      const target = use.context.random.pick(pests);
      addEffect(use.world, 'bolt', target);
      return hit(use, use.near(target, WEAPONS.lightningRod.range));
    },
  },

  poisonCloud: {
    fire: (use) => use.near(use.player, 2 * WEAPONS.poisonCloud.range).length > 0 && leaveCloud(use, use.player),
  },

  stormScythe: {
    fire(use) {
      const struck = slash(use);
      if (struck.length === 0) return false;
      const chained = use
        .near(struck[0]!, CHAIN.range)
        .filter((pest) => !struck.includes(pest))
        .slice(0, CHAIN.links);
      for (const pest of chained) addEffect(use.world, 'bolt', pest);
      hit(use, chained);
      return true;
    },
  },

  thornWheel: {
    fire(use) {
      const [target] = inReach(use);
      if (!target) return false;
      for (const way of fan(direction(use.player, target, 7), WHEEL_THORNS, (2 * Math.PI) / WHEEL_THORNS))
        shoot(use, use.player, way, 45);
      return true;
    },
  },

  sporeMortar: {
    fire(use) {
      const [target] = inReach(use);
      return target !== undefined && leaveCloud(use, target);
    },
  },

  seekerLeaf: {
    fire(use) {
      const [target] = anywhere(use);
      return target !== undefined && shoot(use, use.player, direction(use.player, target, 5), 200);
    },
  },

  bindweed: {
    fire(use) {
      const close = inReach(use);
      if (close.length === 0) return false;
      for (const pest of close) if (!isBoss(pest.kind)) pest.heldUntil = use.world.clock + BIND_TICKS;
      addEffect(use.world, 'wave', use.player, WEAPONS.bindweed.range);
      return hit(use, close);
    },
  },
};
