// The wild genes that strike. The others are in the rules that they change.
import { fan, type Point } from 'retick/kit';
import { BRAMBLE, NETTLE, SEEDBURST } from '../data/traits.ts';
import { addEffect } from '../effects.ts';
import { standing } from '../party.ts';
import { wound } from '../pests/wounds.ts';
import { isDashing } from '../player.ts';
import type { Context, Player, World } from '../world.ts';
import type { Use } from './attacks.ts';

export function useTraits(world: World, context: Context, player: Player, near: Use['near']): void {
  const { traits, weapons } = player;
  if (traits.includes('taproot') && !player.walking) {
    for (const { copies } of weapons) for (const copy of copies) if (copy.readyAt > world.clock) copy.readyAt -= 1;
  }
  if (traits.includes('bramble') && isDashing(world, player)) {
    for (const pest of near(player, BRAMBLE.range)) wound(world, context, pest, BRAMBLE.damagePerTick * world.level);
  }
  if (traits.includes('nettle') && player.hitAt === world.clock - 1) {
    const knock = { from: player, force: NETTLE.force };
    for (const pest of near(player, NETTLE.range)) wound(world, context, pest, NETTLE.damage * world.level, knock);
    world.shots.length = 0;
    addEffect(world, 'wave', player, NETTLE.range);
  }
}

export function burstIntoThorns(world: World, { x, y }: Point): void {
  for (const { seat, traits } of standing(world)) {
    if (!traits.includes('seedburst')) continue;
    const thorn = { seat, weapon: 'randomArm', damage: SEEDBURST.damage * world.level, x, y, ticksLeft: 30 } as const;
    for (const way of fan({ x: 6, y: 0 }, SEEDBURST.thorns, (2 * Math.PI) / SEEDBURST.thorns))
      world.seeds.push({ id: world.nextId++, ...thorn, pierced: [], vx: way.x, vy: way.y });
  }
}
