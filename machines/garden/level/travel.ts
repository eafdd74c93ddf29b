import { isWithin } from 'retick/kit';
import { GARDENER } from '../data/gardener.ts';
import { CENTRE, DOOR_HALF_WIDTH, DOORS, SIDES, type Side } from '../data/room.ts';
import { isDashing } from '../player.ts';
import { placeTotem } from '../totem.ts';
import { type Context, currentRoom, roomKey, type World } from '../world.ts';
import { generateRooms } from './generate.ts';

const ARRIVAL_DEPTH = 28;
const EXIT_REACH = 30;
const CHEST_REACH = 34;

export function startLevel(world: World, context: Context, level: number): void {
  for (const key of context.machines.keys()) if (key !== 'scene') context.machines.stop(key);
  world.level = level;
  world.rooms = generateRooms(world.seed, level);
  world.totem = placeTotem(world);
  context.emit({ type: 'level_started', level });
  enterRoom(world, context, 0);
}

/** The player comes in by the door on the given side, or else stands at the centre. */
export function enterRoom(world: World, { machines, emit }: Context, id: number, by?: Side): void {
  const door = by ? DOORS[by] : { ...CENTRE, stepX: 0, stepY: 0 };
  world.player.x = door.x - door.stepX * ARRIVAL_DEPTH;
  world.player.y = door.y - door.stepY * ARRIVAL_DEPTH;
  world.room = id;
  world.enteredAt = world.clock;
  for (const left of [world.seeds, world.clouds, world.berries, world.effects]) left.length = 0;
  const { kind, waves } = currentRoom(world);
  emit({ type: 'room_entered', level: world.level, room: id, kind });
  if (!machines.has(roomKey(id))) machines.start('room', { key: roomKey(id), input: { kind, waves } });
}

export function passDoors(world: World, context: Context): void {
  if (context.machines.matches(roomKey(world.room), 'locked')) return;
  const { doors } = currentRoom(world);
  const { walking, facing } = world.player;
  for (const side of SIDES) {
    const { x, y, stepX, stepY, opposite } = DOORS[side];
    const [dx, dy] = [world.player.x - x, world.player.y - y];
    const isInDoorway =
      dx * stepX + dy * stepY >= -GARDENER.radius && Math.abs(dx * stepY + dy * stepX) < DOOR_HALF_WIDTH;
    // Without this, a gardener standing against the brambles would leave the room the moment they open.
    const isLeaving = (walking || isDashing(world)) && facing.x * stepX + facing.y * stepY > 0;
    const beyond = doors[side];
    if (!isInDoorway || !isLeaving || beyond === undefined) continue;
    enterRoom(world, context, beyond, opposite);
    return;
  }
}

export function touchChest(world: World, { machines }: Context): void {
  const key = roomKey(world.room);
  if (machines.matches(key, 'open.chestShut') && isWithin(world.player, CENTRE, CHEST_REACH))
    machines.send(key, 'OPEN');
}

/** True if the player has just left the level. */
export function touchExit(world: World, { machines }: Context): boolean {
  const wasAtExit = world.atExit;
  world.atExit = currentRoom(world).kind === 'boss' && isWithin(world.player, CENTRE, EXIT_REACH);
  if (wasAtExit || !world.atExit || !machines.matches(roomKey(world.room), 'cleared')) return false;
  machines.send('scene', 'EXIT');
  return true;
}
