import type { Display as Screen } from 'retick/view';
import { FIELD } from '../../../machines/digdug/data.ts';
import type { Cell } from '../../../machines/digdug/world.ts';
import { CELL } from './display.ts';

export const MIDDLE: Cell = { x: FIELD.columns / 2, y: FIELD.rows / 2 };
export const PHONE_ZOOM = 2;
const MAX_PHONE_CSS_SCALE = 0.8;

/** Menus are laid out in cells from the middle of the picture, within the 40 by 12.5 that a phone shows. */
export const MENU = { columns: 20, itemRows: 1.7, tops: { menu: -1.7, credits: 3.3, paused: -1 } };

export function isPhone({ isTouch, cssScale }: Screen): boolean {
  return isTouch && cssScale < MAX_PHONE_CSS_SCALE;
}

export function sheetZoomOf(screen: Screen): number {
  return isPhone(screen) ? PHONE_ZOOM : 1.5;
}

/** The number of the item at a point of the picture, were the menu long enough. */
export function itemAt(point: Cell, scene: keyof typeof MENU.tops, screen: Screen): number | undefined {
  const zoom = sheetZoomOf(screen);
  const x = (point.x / CELL.width - MIDDLE.x) / zoom;
  const y = (point.y / CELL.height - MIDDLE.y) / zoom;
  const index = Math.round((y - 0.5 - MENU.tops[scene]) / MENU.itemRows);
  return Math.abs(x) <= MENU.columns / 2 && index >= 0 ? Math.abs(index) : undefined;
}

/** The middle of what a phone shows: the player, as far as the field's edges allow. */
export function focusOn({ x, y }: Cell): Cell {
  const [across, down] = [MIDDLE.x / PHONE_ZOOM, MIDDLE.y / PHONE_ZOOM];
  return { x: clamp(x + 0.5, across, FIELD.columns - across), y: clamp(y + 0.5, down, FIELD.rows - down) };
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}
