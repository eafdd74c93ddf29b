// What the browser does for a player without the game's code: it fills fields, scrolls, and moves the focus.

import type { Door } from '../door.ts';
import { type Loose, patchGetter, patchMethod, words } from '../patch.ts';
import type { EventData } from './events.ts';
import { dispatchTrusted } from './listeners.ts';
import { find, pathOf } from './targets.ts';

const NOT_TEXT = /^(button|checkbox|color|image|radio|range|reset|submit)$/;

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
  if (type === 'scroll') {
    const { scrollLeft, scrollTop } = target.scrollingElement ?? target;
    return { scrolled: [scrollLeft, scrollTop] };
  }
  if (type === 'resize' && target === window) return { size: [innerWidth, innerHeight] };
  if (type !== 'input' && type !== 'change') return undefined;
  if (target.options) return { chosen: [...target.selectedOptions].map((option) => option.index) };
  return target.isContentEditable ? { text: target.textContent } : { value: target.value };
}

export function repeatEffect({ scrolled, chosen, text, value }: EventData, target: Loose): void {
  if (scrolled)
    (target.scrollingElement ?? target).scrollTo({ left: scrolled[0], top: scrolled[1], behavior: 'instant' });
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
  for (const name of words('activeElement pointerLockElement fullscreenElement webkitFullscreenElement')) {
    patchGetter(document, name, (get) => find(door.read(name, () => pathOf(get()))));
  }
  for (const name of words('focus blur')) {
    patchMethod(window, name, (call) => void (door.isLive && call()));
    // A browser sends these events only while its window has the focus, so they are sent from here instead.
    patchMethod(HTMLElement.prototype, name, (call, args) => {
      const from = document.activeElement;
      isMovingFocus = true;
      if (door.isLive) call(...args);
      isMovingFocus = false;
      const to = document.activeElement;
      if (from === to) return;
      for (const type of words('blur focusout focus focusin')) {
        const [target, relatedTarget] = /blur|out/.test(type) ? [from, to] : [to, from];
        const event = new FocusEvent(type, { relatedTarget, bubbles: type.length > 5, composed: true });
        if (target && target !== document.body) dispatchTrusted(target, event);
      }
    });
  }
  const requests: [object | undefined, string][] = [
    [Element.prototype, 'requestPointerLock requestFullscreen webkitRequestFullscreen webkitRequestFullScreen'],
    [Document.prototype, 'exitPointerLock exitFullscreen webkitExitFullscreen'],
    [screen.orientation, 'lock'],
    [Element.prototype, 'setPointerCapture releasePointerCapture'],
  ];
  for (const [owner, names] of requests) {
    for (const name of words(names)) {
      // What comes of it reaches the game as events, which are logged.
      patchMethod(owner, name, async (call, args) => {
        if (door.isLive) (async () => call(...args))().catch(() => {});
      });
    }
  }
  patchMethod(Element.prototype, 'hasPointerCapture', (call, args) => door.read('capture', () => call(...args)));
}
