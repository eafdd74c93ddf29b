// Knows which input the game listens for, and lets it take a copy for the real thing.

import { type Loose, patchGetter, patchMethod, real } from '../patch.ts';

/** `isTrusted` cannot be changed on an event, so listeners get a stand-in. Each maps to the other. */
const standIns = new WeakMap<Event, Event>();
const copies = new WeakMap<Event, Event>();
const wrappers = new WeakMap<object, EventListener>();
const heard = new Set<string>();
let depth = 0;

export function watchListeners(types: ReadonlySet<string>): void {
  for (const name of ['addEventListener', 'removeEventListener']) {
    patchMethod(EventTarget.prototype, name, (call, args) => {
      const [type, listener] = args;
      if (!types.has(type) || Object(listener) !== listener) return call(...args);
      heard.add(type);
      return call(type, wrapperOf(listener), args[2]);
    });
  }
  patchGetter(window, 'event', (get) => standIns.get(get()) ?? get());
  const causes: [object, string][] = [
    [EventTarget.prototype, 'dispatchEvent'],
    [HTMLElement.prototype, 'click'],
    [HTMLFormElement.prototype, 'requestSubmit'],
    [HTMLFormElement.prototype, 'reset'],
  ];
  for (const [owner, name] of causes) {
    patchMethod(owner, name, (call, args) => causing(() => call(...args.map((arg) => copies.get(arg) ?? arg))));
  }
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

function wrapperOf(listener: Loose): EventListener {
  if (!wrappers.has(listener)) {
    wrappers.set(listener, function (this: unknown, event: Event, ...rest: unknown[]) {
      const given = standIns.get(event) ?? event;
      return typeof listener === 'function' ? listener.call(this, given, ...rest) : listener.handleEvent(given);
    });
  }
  return wrappers.get(listener)!;
}
