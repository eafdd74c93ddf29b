import type { MachineReader } from 'retick';
import { GARDENER, GENE_NAMES, GENES, maxHearts } from './data/gardener.ts';
import { LAYOUTS } from './data/room.ts';
import { UPGRADES, WEAPONS } from './data/weapons.ts';
import { distanceToBox, isOutside } from './level/ground.ts';
import { findBoss } from './pests/boss.ts';
import { type Charts, type RoomState, roomKey, type World } from './world.ts';

const isIn = (world: World, machines: MachineReader<Charts>, state: RoomState): boolean =>
  machines.matches(roomKey(world.room), state);

export const invariants: Readonly<Record<string, (world: World, machines: MachineReader<Charts>) => boolean>> = {
  'the gardener stands on open ground': ({ player, rooms, room }) =>
    !isOutside(player, GARDENER.radius) &&
    LAYOUTS[rooms[room]?.layout ?? 'lawn'].every((obstacle) => distanceToBox(player, obstacle) > GARDENER.radius - 1),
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
  'hearts stay in range': ({ player, genes, death }) =>
    player.hearts <= maxHearts(genes) && (death ? player.hearts === 0 : player.hearts > 0),
  'genes stay in range': ({ genes }) => GENE_NAMES.every((gene) => genes[gene] >= 0 && genes[gene] <= GENES[gene].max),
  'weapons keep to their limits': ({ weapons }) =>
    weapons.every(
      ({ kind, copies, damage, cooldown }) =>
        copies.length <= WEAPONS[kind].maxCopies && Math.max(damage, cooldown) <= UPGRADES.max,
    ),
};
