import type { MachineReader } from 'retick';
import { direction, distance, type Point } from 'retick/kit';
import { maxHearts } from '../data/gardener.ts';
import { PESTS } from '../data/pests.ts';
import { CENTRE, DOORS, SIDES, type Side, TOTEM_PLACE, TWIN_TOTEM_PLACE } from '../data/room.ts';
import { present } from '../party.ts';
import { type Charts, currentRoom, type Player, type Room, type RoomState, roomKey, type World } from '../world.ts';

/** A place, and how far from it the bot would like to stand. */
export interface Goal extends Point {
  readonly gap: number;
}

/** Whether the bot has finished with each of this level's totems. */
export interface Errands {
  readonly totem: boolean;
  readonly twinTotem: boolean;
}

const MACHETE_GAP = 56;

export function chooseGoal(world: World, player: Player, machines: MachineReader<Charts>, done: Errands): Goal {
  const { pests, totem, twinTotem } = world;
  const isIn = (state: RoomState): boolean => machines.matches(roomKey(world.room), state);
  const fallen = present(world).find(({ hearts }) => hearts === 0);
  if (fallen) return { x: fallen.x, y: fallen.y, gap: 24 };
  const [berry] = world.berries;
  if (berry && player.hearts < maxHearts(player.genes)) return { x: berry.x, y: berry.y, gap: 0 };
  if (pests.length > 0) {
    const { x, y, kind } = pests.reduce((a, b) => (distance(player, b) < distance(player, a) ? b : a));
    return { x, y, gap: PESTS[kind].radius + MACHETE_GAP };
  }
  if (isIn('locked')) return { ...CENTRE, gap: 60 };
  if (isIn('open.chestShut')) return { ...CENTRE, gap: 0 };
  // The totem and the exit trigger only when stepped onto, so step off first.
  if (totem?.room === world.room && !done.totem) return { ...TOTEM_PLACE, gap: player.atTotem ? 90 : 0 };
  if (twinTotem?.room === world.room && !done.twinTotem) return { ...TWIN_TOTEM_PLACE, gap: 30 };
  if (currentRoom(world).kind === 'boss') return { ...CENTRE, gap: player.atExit ? 90 : 0 };
  const door = DOORS[nextDoor(world, machines)];
  const beyond = direction(CENTRE, door, 4);
  return { x: door.x + beyond.x, y: door.y + beyond.y, gap: 0 };
}

/** Toward the nearest unvisited room, with the boss left for last. */
function nextDoor(world: World, machines: MachineReader<Charts>): Side {
  const queue: { room: Room; first?: Side }[] = [{ room: currentRoom(world) }];
  for (const { room, first } of queue) {
    if (first && room.kind !== 'boss' && !machines.has(roomKey(room.id))) return first;
    for (const side of SIDES) {
      const next = world.rooms[room.doors[side] ?? room.id]!;
      if (!queue.some((seen) => seen.room.id === next.id)) queue.push({ room: next, first: first ?? side });
    }
  }
  return queue.find(({ room }) => room.kind === 'boss')!.first!;
}
