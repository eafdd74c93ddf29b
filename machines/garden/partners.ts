// Falling, getting up, leaving and coming back.
import { isWithin, type Point } from 'retick/kit';
import { GARDENER } from './data/gardener.ts';
import { RETURN_GAP, REVIVAL } from './data/party.ts';
import { CENTRE } from './data/room.ts';
import { addEffect, spot } from './effects.ts';
import { isClearWalk, isOutside } from './level/ground.ts';
import { isStanding, nearestPlayer, present, standing } from './party.ts';
import { placePlayer } from './player.ts';
import { type Context, currentRoom, type Player, type SeatContext, type World } from './world.ts';

/** A fallen gardener gets up once a partner has stood by for long enough. Stepping away undoes the help slowly. */
export function tendFallen(world: World, context: Context): void {
  for (const fallen of world.players) {
    if (fallen.hearts > 0 || fallen.away) continue;
    const isTended = world.players.some((helper) => isStanding(helper) && isWithin(helper, fallen, REVIVAL.reach));
    fallen.tendedTicks = Math.max(0, fallen.tendedTicks + (isTended ? 1 : -0.5));
    if (fallen.tendedTicks >= REVIVAL.ticks) revive(world, context, fallen, REVIVAL.hearts);
  }
}

export function reviveAll(world: World, context: Context): void {
  for (const player of world.players) if (player.hearts === 0) revive(world, context, player, 1);
}

function revive(world: World, { emit }: Context, player: Player, hearts: number): void {
  player.hearts = hearts;
  player.tendedTicks = 0;
  player.safeUntil = world.clock + REVIVAL.safeTicks;
  addEffect(world, 'note', player, 'Back up!');
  emit({ type: 'player_revived', player: player.seat, hearts, ...spot(player) });
}

export function onLeave(world: World, context: SeatContext): void {
  Object.assign(world.players[context.player]!, { away: true, walking: false, leanedTicks: 0 });
  context.emit({ type: 'player_left', player: context.player });
  keepOneStanding(world, context);
}

/** They come back beside a partner, with a moment to see what is going on. */
export function onJoin(world: World, context: SeatContext): void {
  const player = world.players[context.player]!;
  if (standing(world).length > 0) placePlayer(world, player, placeBeside(world, nearestPlayer(world, player)));
  const safeUntil = world.clock + REVIVAL.safeTicks;
  Object.assign(player, { safeUntil, away: false, atTotem: true, atExit: true });
  context.emit({ type: 'player_joined', player: context.player });
  keepOneStanding(world, context);
}

/** Towards the room's middle, unless something is in the way. */
function placeBeside(world: World, { x, y }: Point): Point {
  const { radius } = GARDENER;
  const gap = x < CENTRE.x ? RETURN_GAP : -RETURN_GAP;
  const isFree = (place: Point): boolean =>
    !isOutside(place, radius) && isClearWalk(currentRoom(world).layout, { x, y }, place, radius);
  return [gap, -gap].map((step) => ({ x: x + step, y })).find(isFree) ?? { x, y };
}

/** A lost connection must neither end the run nor strand the fallen, so the absent gardener hands over a heart. */
function keepOneStanding(world: World, context: Context): void {
  const [fallen] = present(world);
  if (!fallen || world.death || standing(world).length > 0) return;
  world.players.find(({ hearts }) => hearts > 0)!.hearts -= 1;
  revive(world, context, fallen, 1);
}
