import { direction, type Point, removeWhere } from 'retick/kit';
import { GARDENER, xpFactor } from '../data/gardener.ts';
import { BOSS_STAGES, isBoss, PESTS } from '../data/pests.ts';
import { seasonOf } from '../data/seasons.ts';
import { addEffect, spot } from '../effects.ts';
import { settle } from '../level/ground.ts';
import { nearestPlayer, partyFactor, present } from '../party.ts';
import { burstIntoThorns } from '../weapons/traits.ts';
import { type Context, currentRoom, type Pest, roomKey, type World } from '../world.ts';
import { spawnPest } from './spawn.ts';

const BERRY_CHANCE = 0.028;

export interface Knock {
  readonly from: Point;
  readonly force: number;
}

/** A party's blows count for less. That makes pests tougher for just as long as the partners are here. */
export function wound(world: World, { machines }: Context, pest: Pest, damage: number, knock?: Knock): void {
  const before = pest.hp;
  pest.hp = Math.max(0, before - damage / partyFactor(world, isBoss(pest.kind) ? 'boss' : 'pest'));
  pest.hitAt = world.clock;
  const { give } = PESTS[pest.kind];
  if (knock && give > 0 && pest.doing !== 'striking') pest.push = direction(knock.from, pest, knock.force * give);
  if (!isBoss(pest.kind)) return;
  for (const share of BOSS_STAGES[pest.kind]) {
    if (before > share * pest.mostHp && pest.hp <= share * pest.mostHp) machines.send('boss', 'WEAKENED');
  }
}

export function buryPests(world: World, context: Context): void {
  const dead = world.pests.filter((pest) => pest.hp === 0);
  if (dead.length === 0) return;
  removeWhere(world.pests, (pest) => pest.hp === 0);
  for (const pest of dead) bury(world, context, pest);
  if (dead.some(({ kind }) => isBoss(kind))) context.machines.send('boss', 'KILLED');
  else if (world.pests.length === 0) context.machines.send(roomKey(world.room), 'PESTS_DEAD');
}

function bury(world: World, { random, emit }: Context, pest: Pest): void {
  const { kind } = pest;
  world.kills += 1;
  // The best XP gene counts for all. Larger waves fill the bar no faster.
  const factor = Math.max(...present(world).map(({ genes }) => xpFactor(genes)));
  world.xp += (PESTS[kind].xp * factor) / (isBoss(kind) ? 1 : partyFactor(world, 'wave') * seasonOf(world).waveSize);
  addEffect(world, 'splat', { x: pest.x, y: pest.y, seat: nearestPlayer(world, pest).seat }, kind);
  emit({ type: 'pest_killed', kind, ...spot(pest) });
  if (kind === 'caterpillar') for (const side of [-8, 8]) spawnPest(world, 'moth', { x: pest.x + side, y: pest.y }, 24);
  burstIntoThorns(world, pest);
  if (random.chance(BERRY_CHANCE)) dropBerry(world, pest);
}

function dropBerry(world: World, place: Point): void {
  world.berries.push({ id: world.nextId++, ...settle(currentRoom(world).layout, place, GARDENER.radius) });
}
