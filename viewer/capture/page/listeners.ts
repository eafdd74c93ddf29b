// Knows which input the game listens for, and lets it take a copy for the real thing.

import { define, type Loose, onCall, onRead, perObject, words } from './patch.ts';
import { real } from './real.ts';

/** The browser drops a listener without a word when its signal aborts, or after the one event that it asked for. */
interface Listening {
  readonly signal: AbortSignal | undefined;
  lastEvent?: Event;
}

/** `isTrusted` cannot be changed on an event, so listeners get a stand-in. Each maps to the other. */
const standIns = new WeakMap<Event, Event>();
const copies = new WeakMap<Event, Event>();
const heard = new Set<string>();
/** For each target, its listeners under the present name of an event that has an old one too. */
const listenersOf = perObject((): Record<string, Map<unknown, Listening>> => ({}));
let depth = 0;

/** A browser gives these names a real event wherever nothing listens under its present name, but never a copy. */
const OLD_NAMES = words(
  'mousewheel webkitAnimationStart webkitAnimationIteration webkitAnimationEnd webkitTransitionEnd',
);
const presentName = (oldName: string): string => oldName.replace(/mouse|webkit/, '').toLowerCase();
const oldNames = new Map(OLD_NAMES.map((name) => [presentName(name), name]));
/** Firefox has no `mousewheel`. A replay has it if its recording did. */
const isKnown = (oldName: string): boolean => `on${oldName.toLowerCase()}` in HTMLElement.prototype;

export function watchListeners(types: ReadonlySet<string>): void {
  onCall('EventTarget', 'addEventListener removeEventListener', (target, call, [type, listener, options], method) => {
    if (Object(listener) !== listener) return call();
    if (OLD_NAMES.includes(type) && isKnown(type)) {
      heard.add(presentName(type));
      call([presentName(type), oldWrapperOf(listener), options]);
    }
    if (oldNames.has(type)) {
      const listeners = listenersOf(target ?? window);
      const listening: Listening = { signal: options?.signal };
      listeners[type] ??= new Map();
      listeners[type][method === 'addEventListener' ? 'set' : 'delete'](listener, listening);
      if (options?.once) call([type, (event: Event) => (listening.lastEvent = event), options]);
    }
    if (!types.has(type)) return call();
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
  const name = `on${type}`;
  return heard.has(type) || path.some((node) => node[name] ?? oldHandlerOf(node, type));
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
  const wrapped: [node: Loose, handler: unknown, wrapper: unknown][] = [];
  for (let node = target; node; node = node.assignedSlot ?? node.parentNode ?? node.host ?? node.defaultView) {
    const handler = node[name];
    const oldHandler = !handler && oldHandlerOf(node, event.type);
    const wrapper = oldHandler ? oldWrapperOf(oldHandler) : typeof handler === 'function' && wrapperOf(handler);
    if (wrapper) {
      wrapped.push([node, handler, wrapper]);
      node[name] = wrapper;
    }
    if (node === window) break;
  }
  const isAllowed = causing(() => real.dispatch(target, event));
  for (const [node, handler, wrapper] of wrapped) if (node[name] === wrapper) node[name] = handler;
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

function oldHandlerOf(node: Loose, type: string): Loose {
  const oldName = oldNames.get(type);
  return oldName && isKnown(oldName) && node[`on${oldName.toLowerCase()}`];
}

function listensByPresentName(node: Loose, event: Event): unknown {
  const { type } = event;
  const hears = ({ signal, lastEvent = event }: Listening): boolean => !signal?.aborted && lastEvent === event;
  const [handler, oldHandler] = [node[`on${type}`], oldHandlerOf(node, type)];
  return (
    [...(listenersOf(node)[type]?.values() ?? [])].some(hears) ||
    (handler && handler !== (oldHandler && oldWrapperOf(oldHandler)))
  );
}

const oldWrapperOf = perObject(
  (listener: Loose): EventListener =>
    function (this: Loose, event: Event) {
      const { type } = event;
      if (!(event.isTrusted || standIns.has(event)) || listensByPresentName(this, event)) return;
      try {
        return wrapperOf(listener).call(this, define(event, { type: oldNames.get(type) }));
      } finally {
        define(event, { type });
      }
    },
);
