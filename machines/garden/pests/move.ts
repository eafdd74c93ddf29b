import { direction, Grid, isWithin, moveToward } from 'retick/kit';
import { DASH, GARDENER } from '../data/gardener.ts';
import { isBoss, statsOf } from '../data/pests.ts';
import { routeTo, settle, withinWalls } from '../level/ground.ts';
import { fadePush, hurtPlayer, placePlayer } from '../player.ts';
import { type Context, currentRoom, type World } from '../world.ts';
import { moveBoss } from './boss.ts';
import { begin, ROUTINES } from './routines.ts';
import { isExposed } from './spawn.ts';

const crowd = new Grid(40);

export function movePests(world: World, context: Context): void {
  const { clock, pests } = world;
  if (pests.length === 0) return;
  const route = routeTo(currentRoom(world).layout, world.player);
  for (const pest of pests) {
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
  const { player } = world;
  for (const pest of world.pests) {
    const reach = statsOf(pest.kind).radius + GARDENER.radius - 3;
    if (!isWithin(pest, player, reach) || !isExposed(pest)) continue;
    const away = direction(pest, player, reach);
    // The push is limited to one tick of a dash, so that a pest cannot shove the player through a hedge.
    moveToward(player, { x: pest.x + away.x, y: pest.y + away.y }, DASH.speed);
    placePlayer(world, player);
    player.dashUntil = Math.min(player.dashUntil, world.clock);
    hurtPlayer(world, context, pest.kind, pest);
  }
}
