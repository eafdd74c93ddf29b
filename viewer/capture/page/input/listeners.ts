// Knows which input the game listens for, and lets it take a copy for the real thing.

import { type Loose, onCall, onRead, perObject } from '../patch.ts';
import { real } from '../real.ts';

/** `isTrusted` cannot be changed on an event, so listeners get a stand-in. Each maps to the other. */
const standIns = new WeakMap<Event, Event>();
const copies = new WeakMap<Event, Event>();
const heard = new Set<string>();
let depth = 0;

export function watchListeners(types: ReadonlySet<string>): void {
  onCall('EventTarget', 'addEventListener removeEventListener', (_, call, [type, listener, options]) => {
    if (!types.has(type) || Object(listener) !== listener) return call();
    heard.add(type);
    return call([type, wrapperOf(listener), options]);
  });
  onRead(window, 'event', (get) => standIns.get(get()) ?? get());
  onCall('EventTarget HTMLElement HTMLFormElement', 'dispatchEvent click requestSubmit reset', (_, call, args) =>
    causing(() => call(args.map((arg) => copies.get(arg) ?? arg))),
  );
}

/** Whether the browser's events now come from the page's own call, as a checkbox's `change` does from `click()`. */
export function isCaused(): boolean {
  return depth > 0;
}

export function isHeard(type: string, path: readonly Loose[] = [window]): boolean {
  return heard.has(type) || path.some((node) => node[`on${type}`]);
}

/** Returns false if the game prevented its default. */
export function dispatchTrusted(target: Loose, event: Event): boolean {
  const standIn = new Proxy(event, {
    get(_, name) {
      const value = name === 'isTrusted' || (event as Loose)[name];
      return typeof value === 'function' && name !== 'constructor' ? value.bind(event) : value;
    },
    set: (_, name, value) => Reflect.set(event, name, value),
  });
  standIns.set(event, standIn);
  copies.set(standIn, event);
  // A handler may come from an attribute, unseen, so those on the way are wrapped for this one event.
  const name = `on${event.type}`;
  const wrapped: [Loose, unknown][] = [];
  for (let node = target; node; node = node.assignedSlot ?? node.parentNode ?? node.host ?? node.defaultView) {
    if (typeof node[name] === 'function') wrapped.push([node, node[name]]);
    if (node === window) break;
  }
  for (const [node, handler] of wrapped) node[name] = wrapperOf(handler);
  const isAllowed = causing(() => real.dispatch(target, event));
  for (const [node, handler] of wrapped) if (node[name] === wrapperOf(handler)) node[name] = handler;
  return isAllowed;
}

function causing<Result>(action: () => Result): Result {
  depth++;
  try {
    return action();
  } finally {
    depth--;
  }
}

const wrapperOf = perObject(
  (listener: Loose): EventListener =>
    function (this: unknown, event: Event, ...rest: unknown[]) {
      const given = standIns.get(event) ?? event;
      return typeof listener === 'function' ? listener.call(this, given, ...rest) : listener.handleEvent(given);
    },
);
