import { math } from 'retick';
import { flyShots, Grid, removeWhere, turnToward } from 'retick/kit';
import { PESTS } from '../data/pests.ts';
import { WEAPONS, type WeaponKind } from '../data/weapons.ts';
import { isOutside, stopsShot } from '../level/ground.ts';
import { isStanding, whose } from '../party.ts';
import { isExposed } from '../pests/spawn.ts';
import { wound } from '../pests/wounds.ts';
import { type Context, currentRoom, type World } from '../world.ts';
import { ATTACKS, type Use } from './attacks.ts';
import { cooldownTicksOf } from './figures.ts';
import { useTraits } from './traits.ts';

const SEED_RADIUS = 5;
const HOMING_RATE = 0.13;
const PIERCING: readonly WeaponKind[] = ['randomArm', 'thornWheel', 'seekerLeaf'];
const STEERING: readonly WeaponKind[] = ['homingArm', 'seekerLeaf'];
const POISON_EVERY_TICKS = 15;
/** Copies that are ready together fire one after another, so that each can be seen. */
const COPY_GAP_TICKS = 5;

const CELL = 40;

const targets = new Grid(CELL);

export function useWeapons(world: World, context: Context): void {
  const near = findTargets(world);
  for (const player of world.players) {
    if (!isStanding(player)) continue;
    useTraits(world, context, player, near);
    for (const weapon of player.weapons) {
      weapon.copies.forEach((copy, index) => {
        useCopy({ world, context, player, weapon, copy, index, near });
      });
    }
  }
  flySeeds(world, context, near);
  spreadPoison(world, context, near);
}

function findTargets(world: World): Use['near'] {
  const exposed = world.pests.filter(isExposed);
  if (exposed.length === 0) return () => [];
  const everyIndex = [...exposed.keys()];
  targets.clear();
  for (const { x, y, kind } of exposed) targets.add(x, y, PESTS[kind].radius);
  return ({ x, y }, range) => {
    const gap = (index: number): number =>
      math.hypot(targets.x[index]! - x, targets.y[index]! - y) - targets.radius[index]!;
    // For a range of more than a few cells, testing every pest is faster than searching the grid.
    const found = range > CELL ? everyIndex.filter((index) => gap(index) < range) : targets.touching(x, y, range);
    if (found.length === 0) return [];
    const nearestFirst = [...found].sort((a, b) => gap(a) - gap(b));
    return nearestFirst.map((index) => exposed[index]!).filter(({ hp }) => hp > 0);
  };
}

function useCopy(use: Use): void {
  const { world, context, weapon, copy } = use;
  const attack = ATTACKS[weapon.kind];
  if (copy.firedAt !== null) attack.follow?.(use, world.clock - copy.firedAt);
  if (world.clock < copy.readyAt || copy.pestId !== null || !attack.fire(use)) return;
  for (const other of weapon.copies) other.readyAt = Math.max(other.readyAt, world.clock + gapTicks(use));
  copy.firedAt = world.clock;
  copy.readyAt = world.clock + cooldownTicksOf(weapon);
  // These two fire too often to be worth an event.
  if (weapon.kind !== 'randomArm' && weapon.kind !== 'cuttingOrbital') {
    context.emit({ type: 'weapon_fired', weapon: weapon.kind, ...whose(world, use.player) });
  }
}

function gapTicks({ weapon }: Use): number {
  return Math.min(COPY_GAP_TICKS, Math.floor(cooldownTicksOf(weapon) / weapon.copies.length));
}

function flySeeds(world: World, context: Context, near: Use['near']): void {
  const { layout } = currentRoom(world);
  flyShots(world.seeds, (seed) => {
    const pest = near(seed, SEED_RADIUS).find(({ id }) => !seed.pierced.includes(id));
    if (pest) {
      wound(world, context, pest, seed.damage, { from: world.players[seed.seat]!, force: 1.5 });
      if (!PIERCING.includes(seed.weapon)) return true;
      seed.pierced.push(pest.id);
    }
    if (!STEERING.includes(seed.weapon)) return stopsShot(layout, seed);
    // Winged seeds sail over hedges.
    const target = near(seed, 1000).find(({ id }) => !seed.pierced.includes(id));
    if (target) turnToward(seed, target, HOMING_RATE);
    return isOutside(seed, -60);
  });
}

function spreadPoison(world: World, context: Context, near: Use['near']): void {
  removeWhere(world.clouds, (cloud) => {
    const ticksLeft = cloud.endsAt - world.clock;
    if (ticksLeft % POISON_EVERY_TICKS === 0) {
      for (const pest of near(cloud, WEAPONS.poisonCloud.range)) wound(world, context, pest, cloud.damage);
    }
    return ticksLeft <= 0;
  });
}
