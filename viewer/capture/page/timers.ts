// Everything that runs the game later, on the page's own clock.

import type { Clock } from './clock.ts';
import type { Door } from './door.ts';
import { define, type Loose, onCall, onSet } from './patch.ts';
import { real } from './real.ts';

/** Messages have no least delay in a browser, but an endless chain of them must let the frame end. */
const MAX_FREE_MESSAGES = 100;
const IDLE_MS = 10;

export function patchTimers(door: Door, clock: Clock): void {
  const cancels = new Map<unknown, () => void>();
  const timer =
    (repeats: boolean) =>
    (handler: unknown, delay?: unknown, ...args: unknown[]): number => {
      const id = clock.nextId();
      const delayMs = Math.max(0, (delay as number) | 0);
      const fire = (): void => {
        if (repeats) set();
        else cancels.delete(id);
        if (typeof handler === 'function') handler.apply(window, args);
        // biome-ignore lint/security/noGlobalEval: a timer may be given its code as text
        else window.eval(String(handler));
      };
      const set = (): unknown => cancels.set(id, clock.after(delayMs, fire));
      set();
      return id;
    };
  const clear = (id: unknown): void => {
    cancels.get(Number(id))?.();
    cancels.delete(Number(id));
  };
  const later = timer(false);
  const requestFrame = (callback: FrameRequestCallback): number => {
    const id = clock.nextId();
    clock.frameCallbacks.set(id, callback);
    return id;
  };
  const cancelFrame = (id: number): void => void clock.frameCallbacks.delete(id);
  const postTask = (callback: () => unknown, { delay = 0, signal }: Loose = {}): Promise<unknown> =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', () => reject(signal.reason));
      clock.after(delay, () => signal?.aborted || resolve((async () => callback())()), MAX_FREE_MESSAGES);
    });

  // Each is given to every browser, so that a game which tests for one takes the same path in all.
  const patches = {
    setTimeout: later,
    setInterval: timer(true),
    clearTimeout: clear,
    clearInterval: clear,
    requestAnimationFrame: requestFrame,
    webkitRequestAnimationFrame: requestFrame,
    cancelAnimationFrame: cancelFrame,
    webkitCancelAnimationFrame: cancelFrame,
    requestIdleCallback: (callback: IdleRequestCallback): number =>
      later(() => {
        let asked = 0;
        callback({ didTimeout: false, timeRemaining: () => Math.max(0, IDLE_MS - asked++ / 10) });
      }, IDLE_MS),
    cancelIdleCallback: clear,
    scheduler: { postTask, yield: () => postTask(() => {}) },
  };
  define(window, patches);
  AbortSignal.timeout = (delayMs) => {
    const controller = new AbortController();
    later(() => controller.abort(new DOMException('signal timed out', 'TimeoutError')), delayMs);
    return controller.signal;
  };
  patchMessages(door, clock);
}

/** Schedulers such as React's post messages to their own page, to run again soon. */
function patchMessages(door: Door, clock: Clock): void {
  const twins = new WeakMap<object, MessagePort>();
  /** What waits for a port that has not been started. */
  const unread = new WeakMap<object, (() => void)[]>();
  const soon = (deliver: () => void): unknown => clock.after(0, deliver, MAX_FREE_MESSAGES);
  const portsIn = (given: Loose): MessagePort[] =>
    [...(given?.transfer ?? (Array.isArray(given) ? given : []))].filter((item) => item instanceof MessagePort);
  const eventOf = (data: unknown, transfer: unknown, init?: MessageEventInit): Event =>
    new MessageEvent('message', { data: structuredClone(data), ports: portsIn(transfer), ...init });

  onCall(window, 'postMessage', (_, __, [data, options, transfer]) => {
    const event = eventOf(data, transfer ?? options, { source: window, origin: location.origin });
    soon(() => real.dispatch(window, event));
  });
  window.MessageChannel = class extends real.MessageChannel {
    constructor() {
      super();
      twins.set(this.port1, this.port2).set(this.port2, this.port1);
      unread.set(this.port1, []).set(this.port2, []);
    }
  };
  onCall('MessagePort', 'postMessage', (port, call, args) => {
    const twin = twins.get(port);
    if (!twin) return call();
    const event = eventOf(args[0], args[1]);
    const deliver = (): unknown => real.dispatch(twin, event);
    if (!unread.get(twin)?.push(deliver)) soon(deliver);
  });
  const start = (port: MessagePort): void => {
    unread.get(port)?.forEach(soon);
    unread.delete(port);
  };
  const part = (port: MessagePort): unknown => twins.delete(twins.get(port)!) && twins.delete(port);
  onCall('MessagePort', 'start close', (port, call, _, name) => {
    (name === 'start' ? start : part)(port);
    call();
  });
  onSet('MessagePort', 'onmessage', (port, set) => {
    set();
    start(port);
  });
  onCall('Worker', 'postMessage', (_, call, args) => {
    for (const port of portsIn(args[1])) if (part(port)) door.leak('a MessagePort sent to a worker');
    return call();
  });
}
