// A tap or a click on the picture does what the arrows and `confirm` would.
import type { Game } from 'retick';
import type { Menu, MenuButtons } from 'retick/kit';
import type { Context, Player, SeatContext, World } from './world.ts';

type Move = Omit<Game['moves'][string], 'run'> & { run(world: World, context: SeatContext, ...args: never[]): void };

export function menuOf(world: World, player: Player): Menu<unknown> | null {
  return player.mutationMenu ?? (world.totem?.finder === player.seat ? world.totemMenu : null);
}

export function buttonsOf({ pressed }: Context, { seat, hasTapped }: Player): MenuButtons {
  return hasTapped ? { confirm: true } : pressed[seat]!;
}

export const moves: Readonly<Record<string, Move>> = {
  choose: {
    description: 'Takes a choice of the open menu, counted from 0. On the title screen it picks a season.',
    args: [{ title: 'index', type: 'integer', minimum: 0, maximum: 2 }],
    run(world, { player: seat, machines }, index: number) {
      const player = world.players[seat]!;
      const menu = menuOf(world, player);
      if (machines.matches('scene', 'title') && index < world.openSeasons) world.season = index + 1;
      if (!menu || index >= menu.choices.length) return;
      menu.cursor = index;
      player.hasTapped = true;
    },
  },
  go_on: {
    description: 'Leaves a screen that has no menu.',
    args: [],
    run(world, { player: seat }) {
      const player = world.players[seat]!;
      player.hasTapped ||= !menuOf(world, player);
    },
  },
};
