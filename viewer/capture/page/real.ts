// The browser's own functions, kept before anything is patched, and the events that pass between it and the game.

import { define, type Loose, words } from './patch.ts';

const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;
const { getAnimations } = Document.prototype;

export const real = {
  now: performance.now.bind(performance),
  setTimeout: window.setTimeout.bind(window),
  clearTimeout: window.clearTimeout.bind(window),
  requestAnimationFrame: window.requestAnimationFrame.bind(window),
  reportError: window.reportError.bind(window),
  postToPort: MessagePort.prototype.postMessage as (this: MessagePort, message: unknown) => void,
  MessageChannel,
  listen(target: EventTarget, type: string, listener: (event: Loose) => void, capture = true): void {
    addEventListener.call(target, type, listener, { capture, passive: false });
  },
  unlisten(target: EventTarget, type: string, listener: (event: Loose) => void, capture = true): void {
    removeEventListener.call(target, type, listener, capture);
  },
  getAnimations: (): Animation[] => getAnimations.call(document),
  dispatch: (target: EventTarget, event: Event): boolean => dispatchEvent.call(target, event),
};

let areStylesFresh = false;

/**
 * Has the browser work out styles, which starts transitions and animations. Measuring the page does that too, as in
 * `void element.offsetWidth`. A replay takes such answers from its log, so it must do this at the same places.
 * Once is enough for all that `measure` reads.
 */
export function updateStyles<Value>(measure?: () => Value): Value {
  const wereFresh = areStylesFresh;
  if (!wereFresh) real.getAnimations();
  areStylesFresh = true;
  try {
    return measure?.() as Value;
  } finally {
    areStylesFresh = wereFresh;
  }
}

/** Runs the game's code. Its error is reported as uncaught, and the frame goes on. */
export function attempt(callback: () => void): void {
  try {
    callback();
  } catch (error) {
    real.reportError(error);
  }
}

export function fire(target: EventTarget, types: string, fields: object = {}): void {
  for (const type of words(types)) target.dispatchEvent(define(new Event(type), fields));
}

/** Keeps the browser's own events from the game, since they come at other times in a replay. */
export function intercept(
  target: EventTarget,
  types: string,
  listener?: (event: Loose) => void,
  isMeant?: (event: Loose) => boolean,
): void {
  const hold = (event: Event): void => {
    if (!event.isTrusted || isMeant?.(event) === false) return;
    event.stopImmediatePropagation();
    listener?.(event);
  };
  for (const type of words(types)) real.listen(target, type, hold);
}
