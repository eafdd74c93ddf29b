import type { Arrows } from './steering.ts';

/** A row of choices with a cursor. Keep it in the world; the scene's machine says whether it is open. */
export interface Menu<Choice> {
  choices: Choice[];
  cursor: number;
}

/** The buttons that work a menu. */
export type MenuButtons = Arrows & { readonly confirm?: boolean };

/**
 * A menu with the cursor on the first choice. The choices go into the world, so `copy` any that come from a module's
 * constants.
 */
export function openMenu<Choice>(choices: Choice[]): Menu<Choice> {
  return { choices, cursor: 0 };
}

/**
 * Runs one tick of an open menu. The arrows move the cursor, which wraps around, and `confirm` returns the choice under
 * it. With `autoplay` it returns the first choice at once.
 *
 * @example const choice = runMenu(world.menu, pressed[0], world.autoplayMenus)
 */
export function runMenu<Choice>(menu: Menu<Choice>, pressed: MenuButtons, autoplay = false): Choice | undefined {
  const { choices } = menu;
  if (autoplay) return choices[0];
  // Confirming comes first, so that the choice taken is the one that the player saw marked.
  if (pressed.confirm) return choices[menu.cursor];
  const move = (pressed.right || pressed.down ? 1 : 0) - (pressed.left || pressed.up ? 1 : 0);
  if (move !== 0 && choices.length > 0) menu.cursor = (menu.cursor + move + choices.length) % choices.length;
  return undefined;
}

const TAP_EVERY_TICKS = 18;
const TAP_TICKS = 6;

/** For bots: the input for this tick that moves toward the choice at index `wanted`. It taps at a human speed. */
export function menuInput(menu: { readonly cursor: number }, wanted: number, tick: number): MenuButtons {
  const beat = tick % TAP_EVERY_TICKS;
  if (beat >= TAP_TICKS) return {};
  if (menu.cursor === wanted) return beat === 0 ? { confirm: true } : {};
  return menu.cursor < wanted ? { right: true } : { left: true };
}
