import { MENUS } from './data.ts';
import type { Context, World } from './world.ts';

export function steerMenu(world: World, { pressed, machines, emit }: Context, name: keyof typeof MENUS): void {
  const { up, down, confirm, pump, pause } = pressed[0];
  const items = MENUS[name];
  if (up !== down) {
    world.cursor = (world.cursor + items.length + (down ? 1 : -1)) % items.length;
    emit({ type: 'menu_moved' });
  }
  if (confirm || pump) machines.send('scene', items[world.cursor]!.event);
  else if (pause) machines.send('scene', 'BACK');
}

export function leaveCredits({ pressed, machines }: Context): void {
  const { confirm, pump, pause } = pressed[0];
  if (confirm || pump || pause) machines.send('scene', 'BACK');
}
