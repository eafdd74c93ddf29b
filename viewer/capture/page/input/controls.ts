// What the browser does for a player without the game's code: it fills fields, scrolls, and moves the focus.

import type { Point } from '../../entries.ts';
import type { Door } from '../door.ts';
import { dispatchTrusted } from '../listeners.ts';
import { type Loose, onCall, onRead, words } from '../patch.ts';
import { updateStyles } from '../real.ts';
import type { EventData } from './events.ts';
import { find, type Path, pathOf } from './targets.ts';

const NOT_TEXT = /^(button|checkbox|color|image|radio|range|reset|submit)$/;
/** No pointer or focus is in a replay's page, so what such a selector finds is logged. */
const HANDLED = /:(hover|active|focus)/;

/** A field stays a password field while a "show password" button has changed its type. */
const passwords = new WeakSet<object>();

export function fieldKind(target: Loose): 'password' | 'file' | 'text' | undefined {
  if (target.localName !== 'input')
    return target.localName === 'textarea' || target.isContentEditable ? 'text' : undefined;
  if (target.type === 'password' || /password|one-time-code|cc-/.test(target.autocomplete)) passwords.add(target);
  if (passwords.has(target)) return 'password';
  if (target.type === 'file') return 'file';
  return target.readOnly || NOT_TEXT.test(target.type) ? undefined : 'text';
}

/** What the browser changed before it sent this event. */
export function effectOf(type: string, target: Loose): Partial<EventData> | undefined {
  if (type === 'resize' && target === window) return { size: [innerWidth, innerHeight] };
  if (type !== 'input' && type !== 'change') return undefined;
  if (target.options) return { chosen: [...target.selectedOptions].map((option) => option.index) };
  return target.isContentEditable ? { text: target.textContent } : { value: target.value };
}

export function repeatEffect({ type, chosen, text, value }: EventData, target: Loose, [point]: readonly Point[]): void {
  if (type === 'scroll' && point)
    (target.scrollingElement ?? target).scrollTo({ left: point[0], top: point[1], behavior: 'instant' });
  if (chosen) for (const option of target.options) option.selected = chosen.includes(option.index);
  if (text !== undefined) target.textContent = text;
  // Through the prototype, as typing does: React ignores a value that was set on the element.
  if (value !== undefined) Reflect.set(Object.getPrototypeOf(target), 'value', value, target);
}

let isMovingFocus = false;

/** Whether the game's own `focus()` or `blur()` is under way. */
export function isFocusCaused(): boolean {
  return isMovingFocus;
}

/** A replay takes neither the watcher's focus, nor their pointer, nor their screen. */
export function patchControls(door: Door): void {
  const logged = (get: () => unknown, name: string): unknown => find(door.read(name, () => pathOf(get())));
  onRead(document, 'activeElement pointerLockElement fullscreenElement webkitFullscreenElement', logged);
  const allLogged = (get: () => Iterable<Element>, name: string): Element[] =>
    door.read<(Path | null)[]>(name, () => [...get()].map(pathOf)).flatMap((path) => find(path) ?? []);
  onCall('Document', 'elementFromPoint elementsFromPoint', (_, call, __, name) => {
    updateStyles();
    return (name === 'elementFromPoint' ? logged : allLogged)(call, name);
  });
  onCall('Document Element', 'matches closest querySelector querySelectorAll', (_, call, [selector], name) => {
    if (!HANDLED.test(selector)) return call();
    if (name === 'matches') return door.read(name + selector, call);
    return (name.endsWith('All') ? allLogged : logged)(call, name + selector);
  });
  onCall(window, 'focus blur', (_, call) => void (door.isLive && call()));
  // A browser sends these events only while its window has the focus, so they are sent from here instead.
  onCall('HTMLElement', 'focus blur', (_, call) => {
    const from = document.activeElement;
    updateStyles();
    isMovingFocus = true;
    if (door.isLive) call();
    isMovingFocus = false;
    const to = document.activeElement;
    if (from === to) return;
    for (const type of words('blur focusout focus focusin')) {
      const [target, relatedTarget] = /blur|out/.test(type) ? [from, to] : [to, from];
      const event = new FocusEvent(type, { relatedTarget, bubbles: type.length > 5, composed: true });
      if (target && target !== document.body) dispatchTrusted(target, event);
    }
  });
  const requests =
    'requestPointerLock requestFullscreen webkitRequestFullscreen webkitRequestFullScreen exitPointerLock ' +
    'exitFullscreen webkitExitFullscreen lock setPointerCapture releasePointerCapture';
  // What comes of it reaches the game as events, which are logged.
  onCall('Element Document ScreenOrientation', requests, async (_, call) => {
    if (door.isLive) (async () => call())().catch(() => {});
  });
  onCall('Element', 'hasPointerCapture', (_, call) => door.read('capture', call));
}
