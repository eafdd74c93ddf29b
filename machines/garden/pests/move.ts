import { direction, Grid, isWithin, moveToward } from 'retick/kit';
import { DASH, GARDENER } from '../data/gardener.ts';
import { isBoss, statsOf } from '../data/pests.ts';
import { routeTo, settle, withinWalls } from '../level/ground.ts';
import { isStanding, nearestPlayer, targetOf } from '../party.ts';
import { fadePush, hurtPlayer, isDashing, placePlayer } from '../player.ts';
import { type Context, currentRoom, type Pest, type Player, type World } from '../world.ts';
import { moveBoss } from './boss.ts';
import { begin, ROUTINES } from './routines.ts';
import { isExposed } from './spawn.ts';

const RETARGET_EVERY_TICKS = 45;

const crowd = new Grid(40);

export function movePests(world: World, context: Context): void {
  const { clock, pests } = world;
  if (pests.length === 0) return;
  const routes = world.players.map((player) => routeTo(currentRoom(world).layout, player));
  for (const pest of pests) {
    chooseTarget(world, pest);
    const route = routes[pest.target]!;
    const { kind, push } = pest;
    const isDue = clock >= pest.doingUntil;
    pest.x += push.x;
    pest.y += push.y;
    if (isExposed(pest)) fadePush(push);
    if (isBoss(kind)) moveBoss(world, context, pest);
    else if (pest.doing === 'sprouting') {
      if (isDue) begin(world, pest, 'moving', kind === 'mole' ? 130 : context.random.int(15, 110));
    } else if (clock >= pest.heldUntil || !isExposed(pest)) ROUTINES[kind](pest, { world, context, route, isDue });
  }
  partCrowd(world);
}

/** Between attacks, a pest turns now and then to the nearest gardener. It drops a fallen or absent one at once. */
function chooseTarget(world: World, pest: Pest): void {
  const isFree = pest.doing === 'moving' && !isBoss(pest.kind);
  if (!isStanding(targetOf(world, pest)) || (isFree && (world.clock + pest.id) % RETARGET_EVERY_TICKS === 0))
    pest.target = nearestPlayer(world, pest).seat;
}

function partCrowd(world: World): void {
  const { layout } = currentRoom(world);
  const bodies = world.pests.filter((pest) => isExposed(pest) || pest.doing === 'burrowing');
  crowd.clear();
  for (const { x, y, kind } of bodies) crowd.add(x, y, statsOf(kind).radius);
  crowd.separate(0.5);
  bodies.forEach((pest, index) => {
    const { radius, flies, give } = statsOf(pest.kind);
    const share = give > 0 ? 1 : 0;
    const place = { x: pest.x + crowd.pushX[index]! * share, y: pest.y + crowd.pushY[index]! * share };
    Object.assign(pest, flies ? withinWalls(place, radius) : settle(layout, place, radius));
  });
}

/** Bodies are solid and hurt, even in a dash, which they stop. */
export function touchPests(world: World, context: Context): void {
  for (const player of world.players) if (isStanding(player)) bumpInto(world, context, player);
}

function bumpInto(world: World, context: Context, player: Player): void {
  if (player.traits.includes('bramble') && isDashing(world, player)) return;
  for (const pest of world.pests) {
    const reach = statsOf(pest.kind).radius + GARDENER.radius - 3;
    if (!isWithin(pest, player, reach) || !isExposed(pest)) continue;
    const away = direction(pest, player, reach);
    // The push is limited to one tick of a dash, so that a pest cannot shove the player through a hedge.
    moveToward(player, { x: pest.x + away.x, y: pest.y + away.y }, DASH.speed);
    placePlayer(world, player, player);
    player.dashUntil = Math.min(player.dashUntil, world.clock);
    hurtPlayer(world, context, player, pest.kind, pest);
  }
}
