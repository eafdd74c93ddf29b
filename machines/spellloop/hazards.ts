import { direction, fan, flyShots, type Point, removeWhere } from 'retick/kit';
import { PLAYER } from './data/player.ts';
import { damageOf } from './enemies/figures.ts';
import { hurtPlayer, poisonPlayer, slowPlayer } from './player.ts';
import type { BoltKind, Context, Enemy, Hazard, HazardKind, World } from './world.ts';

export const BOLT = { radius: 5, speed: 2.7, lastsTicks: 190, gap: 0.26 } as const;
/** The cosine of half a breath's width. */
export const BREATH_EDGE = 0.9;
/** Shorter than the player's invulnerability after a hit, so that one blow hurts only once. */
const BLOW_TICKS = 14;

interface MarkOptions {
  /** Whose attack it is. Without one, the mark is only a warning. */
  readonly owner?: Enemy;
  /** Of the owner's damage. */
  readonly share?: number;
  readonly lastsTicks?: number;
  readonly reach?: Point;
}

export function markGround(
  world: World,
  kind: HazardKind,
  { x, y }: Point,
  radius: number,
  warningTicks: number,
  { owner, share = 1, lastsTicks = BLOW_TICKS, reach }: MarkOptions = {},
): void {
  const markedAt = world.playTicks;
  const strikesAt = markedAt + warningTicks;
  world.hazards.push({
    id: world.nextId++,
    kind,
    owner: owner?.kind ?? null,
    x,
    y,
    radius,
    reachX: reach?.x ?? 0,
    reachY: reach?.y ?? 0,
    damage: owner ? damageOf(owner, markedAt) * share : 0,
    markedAt,
    strikesAt,
    endsAt: strikesAt + lastsTicks,
  });
}

/** A fan of bolts centred on a target. */
export function fireBolts(
  world: World,
  kind: BoltKind,
  from: Enemy,
  target: Point,
  damage: number,
  count: number,
  gap: number = BOLT.gap,
): void {
  const { x, y, kind: owner } = from;
  for (const { x: vx, y: vy } of fan(direction(from, target, BOLT.speed), count, gap)) {
    world.bolts.push({ id: world.nextId++, kind, owner, x, y, vx, vy, ticksLeft: BOLT.lastsTicks, damage });
  }
}

export function flyBolts(world: World, context: Context): void {
  const player = { x: world.player.x, y: world.player.y };
  flyShots(world.bolts, (bolt) => {
    if (!isInRange(bolt.x - player.x, bolt.y - player.y, BOLT.radius + PLAYER.radius)) return false;
    if (hurtPlayer(world, context, bolt.damage, { enemy: bolt.owner, by: `${bolt.kind}_bolt` })) {
      if (bolt.kind === 'ice') slowPlayer(world);
      if (bolt.kind === 'poison') poisonPlayer(world);
    }
    return true;
  });
}

export function runHazards(world: World, context: Context): void {
  const now = world.playTicks;
  const player = { x: world.player.x, y: world.player.y };
  removeWhere(world.hazards, (hazard) => {
    if (now >= hazard.endsAt) return true;
    if (now < hazard.strikesAt || hazard.owner === null || !covers(hazard, player)) return false;
    if (hazard.kind === 'frost') slowPlayer(world);
    hurtPlayer(world, context, hazard.damage, { enemy: hazard.owner, by: hazard.kind });
    return false;
  });
}

/** Only the player's centre counts, so whoever stands outside the drawn edge is safe. */
function covers(hazard: Hazard, place: Point): boolean {
  if (!isInRange(hazard.x - place.x, hazard.y - place.y, hazard.radius)) return false;
  if (hazard.kind !== 'breath') return true;
  const { x, y } = direction(hazard, place);
  return x * hazard.reachX + y * hazard.reachY >= BREATH_EDGE * hazard.radius;
}

/**
 * A local copy of the kit's `isWithin`. That one sees objects of many shapes, which makes it too slow for this hot
 * loop.
 */
function isInRange(dx: number, dy: number, range: number): boolean {
  return dx * dx + dy * dy <= range * range;
}
