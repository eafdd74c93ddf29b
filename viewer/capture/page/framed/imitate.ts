// Makes the watcher's browser look like the player's, and keeps a replay on its page.

import { define, type Loose } from '../patch.ts';
import { real } from '../real.ts';
import type { Runtime } from '../runtime.ts';
import { FEATURES } from '../surroundings.ts';

export function imitateFeatures(recorded: readonly string[]): void {
  for (const name of FEATURES) {
    const isHandler = name.startsWith('on');
    const owners: Loose[] = isHandler ? [window, Document.prototype, HTMLElement.prototype] : [window];
    if (recorded.includes(name) === name in window) continue;
    for (const owner of owners) {
      if (!recorded.includes(name)) Reflect.deleteProperty(owner, name) || Reflect.set(owner, name, undefined);
      else if (isHandler) addHandlerProperty(owner, name);
      else define(owner, { [name]: /^[A-Z]/.test(name) ? class extends UIEvent {} : {} });
    }
  }
}

/** As in `canvas.ontouchstart = ...` or `<div ontouchstart="...">`, on a machine that has no touch screen. */
function addHandlerProperty(owner: object, name: string): void {
  const handlers = new WeakMap<object, Loose>();
  // Chromium obeys the attribute even where it lacks the property.
  const probe = document.createElement('b');
  probe.setAttribute(name, 'return false');
  const readsAttribute = real.dispatch(probe, new Event(name.slice(2), { cancelable: true }));
  const set = (target: EventTarget, handler: unknown): void => {
    const call = (event: Event): unknown =>
      handlers.get(target)?.call(target, event) === false && event.preventDefault();
    if (!handlers.has(target)) real.listen(target, name.slice(2), call, false);
    handlers.set(target, handler);
  };
  Object.defineProperty(owner, name, {
    configurable: true,
    get() {
      const code = readsAttribute && !handlers.has(this) && this instanceof Element && this.getAttribute(name);
      if (code) set(this, new Function('event', code));
      return handlers.get(this) ?? null;
    },
    set(handler) {
      set(this, handler);
    },
  });
}

/** A recording goes on for a few frames after its game asks to leave the page. The replay must stay for those. */
export function stayOnPage(runtime: Runtime): void {
  const stop = window.stop.bind(window);
  real.listen(window, 'beforeunload', (event: Event) => {
    if (runtime.isLive || !event.isTrusted) return;
    queueMicrotask(stop);
    real.setTimeout(stop);
  });
  const leaves = (event: Loose): boolean => {
    if (event.type === 'submit') return event.target.method !== 'dialog';
    const link = event.composedPath().find((node: Loose) => node.localName === 'a' && node.href);
    return link && !/^(#|javascript:)/i.test(link.getAttribute('href').trim());
  };
  const refuse = (event: Event): unknown => !runtime.isLive && leaves(event) && event.preventDefault();
  for (const type of ['click', 'submit']) {
    // Added again each time, so that it comes after the game's own listeners.
    real.listen(window, type, () => {
      real.unlisten(window, type, refuse, false);
      real.listen(window, type, refuse, false);
    });
  }
}
