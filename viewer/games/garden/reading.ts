// What makes the picture readable on a phone.
import type { Display } from 'retick/view';

/** On a phone 360 pixels wide, text of this size is about 10 pixels high. */
export const LARGE_TEXT = 27;

export function isSmall({ cssScale, isTouch }: Display): boolean {
  return cssScale < (isTouch ? 0.8 : 0.6);
}

export function textSize(display: Display, usual: number): number {
  return isSmall(display) ? Math.max(usual, LARGE_TEXT) : usual;
}

export function goOnHint(display: Display): string {
  return display.isTouch ? 'Tap to go on' : 'Enter to go on';
}
