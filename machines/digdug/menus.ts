import type { MachineReader } from 'retick';
import { MENUS } from './data.ts';
import type { Charts, Context, World } from './world.ts';

export type Menu = (typeof MENUS)[keyof typeof MENUS];

export function openMenuOf(machines: MachineReader<Charts>): Menu | undefined {
  const scene = machines.value('scene');
  return scene === 'menu' || scene === 'credits' || scene === 'paused' ? MENUS[scene] : undefined;
}

export function steerMenu(world: World, context: Context, items: Menu): void {
  const { up, down, confirm, pump, pause } = context.pressed[0];
  if (up !== down && items.length > 1) {
    world.cursor = (world.cursor + items.length + (down ? 1 : -1)) % items.length;
    context.emit({ type: 'menu_moved' });
  }
  if (confirm || pump) chooseItem(world, context, world.cursor);
  else if (pause) context.machines.send('scene', 'BACK');
}

/** Does nothing unless a menu is open and has that item. */
export function chooseItem(world: World, { machines }: Context, index: number): void {
  const item = openMenuOf(machines)?.[index];
  if (!item) return;
  world.cursor = index;
  machines.send('scene', item.event);
}
