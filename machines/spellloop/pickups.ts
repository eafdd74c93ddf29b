import { isWithin, moveToward, type Point, removeWhere } from 'retick/kit';
import { MODES } from './data/modes.ts';
import { PICKUPS, PLAYER } from './data/player.ts';
import { xpOf } from './enemies/figures.ts';
import { bonus, healPlayer } from './player.ts';
import { report } from './signals.ts';
import type { Context, Enemy, Pickup, World } from './world.ts';

/** Hearts and magnets land beside the gem, not on it. */
const BESIDE = 16;

export function dropLoot(world: World, { random }: Context, enemy: Enemy): void {
  const { x, y, rank } = enemy;
  drop(world, 'gem', enemy, xpOf(enemy));
  if (rank === 'elite' || rank === 'boss' || random.chance(MODES[world.mode].heartChance))
    drop(world, 'heart', { x: x - BESIDE, y });
  if (rank === 'boss' || random.chance(PICKUPS.magnetChance)) drop(world, 'magnet', { x: x + BESIDE, y });
}

function drop(world: World, kind: Pickup['kind'], { x, y }: Point, xp = 0): void {
  const { pickups } = world;
  // When the field is full the oldest pickup is removed, and its XP is added to the new one.
  const inherited = pickups.length >= PICKUPS.max ? pickups.shift()!.xp : 0;
  pickups.push({ id: world.nextId++, kind, x, y, xp: xp + inherited, flying: false });
}

export function collectPickups(world: World, context: Context): void {
  const { player, pickups } = world;
  const place = { x: player.x, y: player.y };
  const reach = PLAYER.pickupRadius * (1 + bonus(player, 'magnet'));
  removeWhere(pickups, (pickup) => {
    if (!pickup.flying && !isWithin(pickup, place, reach)) return false;
    pickup.flying = true;
    if (!moveToward(pickup, place, PICKUPS.flySpeed)) return false;
    player.xp += pickup.xp;
    if (pickup.kind === 'heart') healPlayer(world, PICKUPS.heartHeals);
    if (pickup.kind === 'magnet') for (const other of pickups) other.flying ||= other.kind === 'gem';
    report(world, context, 'pickup_collected', { pickup: pickup.kind, xp: pickup.xp });
    return true;
  });
}
