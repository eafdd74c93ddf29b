import type { Game } from 'retick';
import { GENE_NAMES, GENES, type Gene, maxHearts } from './data/gardener.ts';
import { LEVELS } from './data/levels.ts';
import { SIDES } from './data/room.ts';
import { WEAPON_KINDS, WEAPONS, type WeaponKind } from './data/weapons.ts';
import { enterRoom, startLevel } from './level/travel.ts';
import { mutate } from './mutations.ts';
import { type Context, type RoomKind, roomKey, type World } from './world.ts';

type Command = Omit<Game['commands'][string], 'run'> & { run(world: World, context: Context, ...args: never[]): void };

/** Leaves the title screen if it is showing. Returns false in a menu or a locked room, where a jump is not allowed. */
function canJump(world: World, { machines }: Context): boolean {
  if (machines.matches('scene', 'title')) machines.send('scene', 'CONFIRM');
  const isPlaying = machines.matches('scene', 'exploring') || machines.matches('scene', 'paused');
  return isPlaying && !machines.matches(roomKey(world.room), 'locked');
}

const isChoosing = ({ players }: World): boolean => players.some(({ mutationMenu }) => mutationMenu);

export const commands: Readonly<Record<string, Command>> = {
  skip_to_level: {
    description: 'Starts a level afresh. It does nothing in a menu or a locked room.',
    args: [{ title: 'level', enum: LEVELS.map((_, index) => index + 1) }],
    run(world, context, level: number) {
      if (canJump(world, context)) startLevel(world, context, level);
    },
  },
  go_to_room: {
    description: "Enters the level's first room of a kind. It does nothing in a menu or a locked room.",
    args: [{ title: 'kind', enum: ['start', 'fight', 'waves', 'chest', 'trap', 'boss'] }],
    run(world, context, kind: RoomKind) {
      if (!canJump(world, context)) return;
      const { id, doors } = world.rooms.find((room) => room.kind === kind)!;
      const door = SIDES.find((side) => doors[side] !== undefined);
      enterRoom(world, context, id, door);
    },
  },
  give_weapon: {
    description:
      'Gives everyone a weapon, or another copy of it, up to its limit. It does nothing while cards are on offer.',
    args: [{ title: 'weapon', enum: [...WEAPON_KINDS] }],
    run(world, _, weapon: WeaponKind) {
      for (const player of world.players) {
        const copies = player.weapons.find(({ kind }) => kind === weapon)?.copies.length ?? 0;
        if (isChoosing(world) || copies === WEAPONS[weapon].maxCopies) continue;
        world.pampered = true;
        mutate(world, player, { kind: copies === 0 ? 'weapon' : 'copy', weapon });
      }
    },
  },
  set_gene: {
    description: 'Sets an attribute for everyone, up to its limit. It does nothing while cards are on offer.',
    args: [
      { title: 'gene', enum: [...GENE_NAMES] },
      { title: 'level', type: 'integer', minimum: 0, maximum: 5 },
    ],
    run(world, _, gene: Gene, level: number) {
      if (isChoosing(world)) return;
      world.pampered = true;
      for (const player of world.players) {
        player.genes[gene] = Math.min(level, GENES[gene].max);
        player.hearts = Math.min(player.hearts, maxHearts(player.genes));
      }
    },
  },
};
