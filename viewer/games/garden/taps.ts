import type { Point } from 'retick/kit';
import type { View } from 'retick/view';
import { present } from '../../../machines/garden/party.ts';
import type { Charts, World } from '../../../machines/garden/world.ts';
import type { Box } from '../shared/index.ts';
import { ownCardBoxes, rowCardBoxes } from './mutation-menu.ts';
import { MIDDLE } from './paint.ts';
import { ownPlayer } from './seats.ts';
import { SEASON_BOX } from './title.ts';
import { ANSWER_BOXES } from './totem-menu.ts';

const WAITING_SCENES = ['title', 'paused', 'levelClear', 'totemChoice.spliced', 'crossed'] as const;

function isInside(point: Point, { x, y, width, height }: Box): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

export const moveAt: View<World, Charts>['moveAt'] = (point, world, machines, display) => {
  const choose = (boxes: readonly Box[], player: number) => {
    const index = boxes.findIndex((box) => isInside(point, box));
    return index < 0 ? undefined : { name: 'choose', args: [index], player };
  };
  if (machines.matches('scene', 'title') && world.openSeasons > 1 && isInside(point, SEASON_BOX)) {
    const index = world.season - 1 + (point.x < MIDDLE ? -1 : 1);
    return index >= 0 && index < world.openSeasons ? { name: 'choose', args: [index] } : undefined;
  }
  if (WAITING_SCENES.some((scene) => machines.matches('scene', scene))) return { name: 'go_on' };
  const own = ownPlayer({ world, ...display });
  if (world.totemMenu) return choose(ANSWER_BOXES, own?.seat ?? world.totem!.finder);
  if (own) return choose(ownCardBoxes(display, own.mutationMenu?.choices.length ?? 0), own.seat);
  const rows = present(world);
  return rows
    .map(({ seat, mutationMenu }, row) => (mutationMenu ? choose(rowCardBoxes(row, rows.length), seat) : undefined))
    .find(Boolean);
};
