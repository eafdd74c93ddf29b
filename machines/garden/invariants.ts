import type { MachineReader } from 'retick';
import { GARDENER, GENE_NAMES, GENES, maxHearts } from './data/gardener.ts';
import { LAYOUTS } from './data/room.ts';
import { UPGRADES, WEAPONS } from './data/weapons.ts';
import { distanceToBox, isOutside } from './level/ground.ts';
import { isStanding } from './party.ts';
import { findBoss } from './pests/boss.ts';
import { type Charts, type Player, type RoomState, roomKey, type World } from './world.ts';

const isIn = (world: World, machines: MachineReader<Charts>, state: RoomState): boolean =>
  machines.matches(roomKey(world.room), state);

const ofEach =
  (holds: (player: Player, world: World) => boolean) =>
  (world: World): boolean =>
    world.players.every((player) => holds(player, world));

export const invariants: Readonly<Record<string, (world: World, machines: MachineReader<Charts>) => boolean>> = {
  'gardeners stand on open ground': ofEach(
    (player, { rooms, room }) =>
      !isOutside(player, GARDENER.radius) &&
      LAYOUTS[rooms[room]?.layout ?? 'lawn'].every((obstacle) => distanceToBox(player, obstacle) > GARDENER.radius - 1),
  ),
  'a locked room is never left': ({ rooms, room }, machines) =>
    rooms.every(({ id }) => id === room || !machines.matches(roomKey(id), 'locked')),
  'only a locked room holds dangers': (world, machines) =>
    isIn(world, machines, 'locked') ||
    [world.pests, world.shots, world.hazards, world.saws].every((dangers) => dangers.length === 0),
  'a fight has something left to kill': (world, machines) =>
    isIn(world, machines, 'locked.boss')
      ? findBoss(world) !== undefined
      : !isIn(world, machines, 'locked.wave') || world.pests.length > 0,
  'pests stay in the room': ({ pests }) => pests.every((pest) => !isOutside(pest)),
  'hearts stay in range': ofEach(({ hearts, genes }) => hearts >= 0 && hearts <= maxHearts(genes)),
  'the run goes on only while somebody stands, or everyone is away': ({ players, death, lastFallen }) =>
    death ? players[lastFallen]!.hearts === 0 : players.some(isStanding) || players.every(({ away }) => away),
  'genes stay in range': ofEach(({ genes }) =>
    GENE_NAMES.every((gene) => genes[gene] >= 0 && genes[gene] <= GENES[gene].max),
  ),
  'weapons keep to their limits': ofEach(({ weapons }) =>
    weapons.every(
      ({ kind, copies, damage, cooldown }) =>
        copies.length <= WEAPONS[kind].maxCopies && Math.max(damage, cooldown) <= UPGRADES.max,
    ),
  ),
};
