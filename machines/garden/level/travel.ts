import { isWithin } from 'retick/kit';
import { GARDENER } from '../data/gardener.ts';
import { GATHERING } from '../data/party.ts';
import { CENTRE, DOOR_HALF_WIDTH, DOORS, SIDES, type Side } from '../data/room.ts';
import { isStanding, standing } from '../party.ts';
import { isDashing } from '../player.ts';
import { placeTotem } from '../totem.ts';
import { placeTwinTotem } from '../twin-totem.ts';
import { type Context, currentRoom, type Player, roomKey, type World } from '../world.ts';
import { generateRooms } from './generate.ts';

const ARRIVAL_DEPTH = 28;
const ARRIVAL_GAP = 30;
const EXIT_REACH = 30;
const CHEST_REACH = 34;

export function startLevel(world: World, context: Context, level: number): void {
  for (const key of context.machines.keys()) if (key !== 'scene') context.machines.stop(key);
  world.level = level;
  world.rooms = generateRooms(world.seed, level);
  world.totem = placeTotem(world);
  world.twinTotem = placeTwinTotem(world);
  context.emit({ type: 'level_started', level });
  enterRoom(world, context, 0);
}

/** The party comes in abreast by the door on the given side, or else stands at the centre. */
export function enterRoom(world: World, { machines, emit }: Context, id: number, by?: Side): void {
  const door = by ? DOORS[by] : { ...CENTRE, stepX: 0, stepY: 0 };
  for (const player of world.players) {
    const aside = (player.seat - (world.players.length - 1) / 2) * ARRIVAL_GAP;
    player.x = door.x - door.stepX * ARRIVAL_DEPTH + (door.stepX === 0 ? aside : 0);
    player.y = door.y - door.stepY * ARRIVAL_DEPTH + (door.stepX === 0 ? 0 : aside);
    player.leanedTicks = 0;
  }
  world.room = id;
  world.enteredAt = world.clock;
  for (const left of [world.seeds, world.clouds, world.berries, world.effects]) left.length = 0;
  const { kind, waves } = currentRoom(world);
  emit({ type: 'room_entered', level: world.level, room: id, kind });
  if (!machines.has(roomKey(id))) machines.start('room', { key: roomKey(id), input: { kind, waves } });
}

/** A door takes everyone. It holds for a moment if somebody is far from it, so that nobody is snatched by accident. */
export function passDoors(world: World, context: Context): void {
  if (context.machines.matches(roomKey(world.room), 'locked')) return;
  const party = standing(world);
  for (const player of party) {
    const side = SIDES.find((one) => isLeavingBy(world, player, one));
    player.leanedTicks = side ? player.leanedTicks + 1 : 0;
    if (!side) continue;
    const isGathered = party.every((other) => isWithin(other, player, GATHERING.reach));
    if (!isGathered && player.leanedTicks < GATHERING.leanTicks) continue;
    enterRoom(world, context, currentRoom(world).doors[side]!, DOORS[side].opposite);
    return;
  }
}

function isLeavingBy(world: World, player: Player, side: Side): boolean {
  const { x, y, stepX, stepY } = DOORS[side];
  const { walking, facing } = player;
  const [dx, dy] = [player.x - x, player.y - y];
  const isInDoorway =
    dx * stepX + dy * stepY >= -GARDENER.radius && Math.abs(dx * stepY + dy * stepX) < DOOR_HALF_WIDTH;
  // Without this, a gardener standing against the brambles would leave the room the moment they open.
  const isLeaving = (walking || isDashing(world, player)) && facing.x * stepX + facing.y * stepY > 0;
  return isInDoorway && isLeaving && currentRoom(world).doors[side] !== undefined;
}

/** Returns true if this opened the chest's menu. */
export function touchChest(world: World, { machines }: Context): boolean {
  const key = roomKey(world.room);
  if (!machines.matches(key, 'open.chestShut')) return false;
  if (!standing(world).some((player) => isWithin(player, CENTRE, CHEST_REACH))) return false;
  machines.send(key, 'OPEN');
  return true;
}

/** True if the party has just left the level. */
export function touchExit(world: World, { machines }: Context): boolean {
  let hasSteppedIn = false;
  for (const player of world.players) {
    const wasAtExit = player.atExit;
    player.atExit = currentRoom(world).kind === 'boss' && isWithin(player, CENTRE, EXIT_REACH);
    hasSteppedIn ||= player.atExit && !wasAtExit && isStanding(player);
  }
  if (!hasSteppedIn || !machines.matches(roomKey(world.room), 'cleared')) return false;
  machines.send('scene', 'EXIT');
  return true;
}
