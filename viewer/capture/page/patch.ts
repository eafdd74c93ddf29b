// The browser's own functions, kept before anything is patched, and the two ways to patch one.

// biome-ignore lint/suspicious/noExplicitAny: a patch passes on whatever it is given
export type Loose = any;

const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;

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
  dispatch: (target: EventTarget, event: Event): boolean => dispatchEvent.call(target, event),
};

/** `call` runs the method that was there. Does nothing where this browser lacks the method. */
export function patchMethod(
  owner: Loose,
  name: string,
  patch: (call: (...args: Loose[]) => Loose, args: Loose[], self: Loose) => unknown,
): void {
  const method = owner?.[name];
  if (!method) return;
  owner[name] = function (this: unknown, ...args: unknown[]): unknown {
    return patch((...given) => method.apply(this, given), args, this);
  };
}

/** `get` gives what the property would have been. Its setter stays. */
export function patchGetter(owner: Loose, name: string, patch: (get: () => Loose, self: Loose) => unknown): void {
  if (!owner) return;
  let found: PropertyDescriptor | undefined;
  for (let at = owner; at && !found; at = Object.getPrototypeOf(at)) found = Object.getOwnPropertyDescriptor(at, name);
  Object.defineProperty(owner, name, {
    configurable: true,
    enumerable: true,
    get() {
      return patch(() => (found?.get ? found.get.call(this) : found?.value), this);
    },
    set:
      found?.set ??
      function (this: object, value: unknown): void {
        if (!found?.get) define(this, name, value);
      },
  });
}

export function define(owner: object, name: string, value: unknown): void {
  Object.defineProperty(owner, name, { value, configurable: true, enumerable: true, writable: true });
}

/** Runs the game's code. Its error is reported as uncaught, and the frame goes on. */
export function attempt(callback: () => void): void {
  try {
    callback();
  } catch (error) {
    real.reportError(error);
  }
}

export function words(text: string): string[] {
  return text.split(' ');
}
