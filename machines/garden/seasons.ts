import { clamp } from 'retick/kit';
import { seasonOf } from './data/seasons.ts';
import { addHazard } from './hazards.ts';
import { present, standing } from './party.ts';
import type { Context, World } from './world.ts';

const HAIL = { kind: 'hail', from: 'hail', radius: 30, warningTicks: 60, ticks: 4 } as const;

/** On the title screen, left and right go through the open seasons. */
export function chooseSeason(world: World, { pressed }: Context): void {
  for (const { seat } of present(world)) {
    const { left, right } = pressed[seat]!;
    world.season = clamp(world.season + Number(right) - Number(left), 1, world.openSeasons);
  }
}

export function dropHail(world: World): void {
  const { hailEveryTicks } = seasonOf(world);
  if (!hailEveryTicks || world.pests.length === 0 || (world.clock - world.enteredAt + 1) % hailEveryTicks !== 0) return;
  for (const player of standing(world)) addHazard(world, player, HAIL);
}
