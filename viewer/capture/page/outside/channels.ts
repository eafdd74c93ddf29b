// Sockets, workers and other windows. What comes back is logged, and a replay sends nothing.

import type { Door } from '../door.ts';
import { absolute, files } from '../files.ts';
import { define, type Loose, onNew, words, wrapHot } from '../patch.ts';
import { fire, intercept } from '../real.ts';
import { checkSize, pack, unpack } from './data.ts';
import { bodyOf } from './requests.ts';

/** A worker's larger answers are not logged. A replay runs the worker again for them. */
const MAX_LOGGED_WORK_BYTES = 16 * 1024;
const FIELDS = words('code reason wasClean origin lastEventId message');

interface Message {
  type: string;
  fields?: object;
  data?: string;
  isBlob?: boolean;
  /** How many messages the worker had sent before this one, which is not logged. */
  again?: number;
  /** The socket's own fields, as they then stood. */
  state?: object;
}

function messageOf(event: Loose): Message {
  const fields = Object.fromEntries(FIELDS.filter((name) => name in event).map((name) => [name, event[name]]));
  return { type: event.type, fields, data: pack(event.data) };
}

function deliver(target: EventTarget, { type, fields, data, isBlob }: Message, value = data && unpack(data)): void {
  fire(target, type, { ...fields, data: isBlob ? new Blob([value]) : value, ports: [] });
}

/** An object with no connection of its own. `onNew` gives it its class. */
function standIn(members: object): Loose {
  const target: Loose = new EventTarget();
  for (const type of words('open message error close messageerror')) {
    define(target, { [`on${type}`]: null }).addEventListener(type, (event: Event) => target[`on${type}`]?.(event));
  }
  return define(target, members);
}

function patchSockets(door: Door): void {
  onNew('WebSocket EventSource BroadcastChannel', ([address], make, name) => {
    const real = door.isLive ? make() : undefined;
    const arrival = door.expect<Message>(name, (message) => {
      if (!isClosed || message.type === 'close') deliver(define(socket, message.state ?? {}), message);
    });
    let isClosed = false;
    let queue: Promise<void> = Promise.resolve();
    const log = (event: Loose): void => {
      const message = {
        ...messageOf(event),
        ...(event.type !== 'message' && { state: { readyState: real.readyState, protocol: real.protocol } }),
      };
      // Reading a blob takes time, and later messages must not pass it.
      queue = queue.then(async () => {
        if (event.data instanceof Blob)
          Object.assign(message, { isBlob: true, data: pack(await bodyOf(new Response(event.data))) });
        checkSize(door, `A ${name}`, message.data?.length ?? Infinity);
        arrival.received(message);
      });
    };
    const send = (data: unknown): unknown => real && (real.send ?? real.postMessage).call(real, data);
    const socket = standIn({
      url: String(address),
      name: address,
      readyState: 0,
      bufferedAmount: 0,
      protocol: '',
      extensions: '',
      send,
      postMessage: send,
      close(...args: unknown[]): void {
        isClosed = true;
        socket.readyState = Math.max(2, socket.readyState);
        real?.close(...args);
      },
      // A server names its own kinds of event.
      addEventListener(type: string, ...rest: Loose[]): void {
        real?.addEventListener(type, log);
        Reflect.apply(EventTarget.prototype.addEventListener, socket, [type, ...rest]);
      },
    });
    for (const type of words('open message error close')) real?.addEventListener(type, log);
    let binaryType = 'blob';
    return Object.defineProperty(socket, 'binaryType', {
      get: () => binaryType,
      set(type) {
        binaryType = type;
        if (real) real.binaryType = type;
      },
    });
  });
}

function patchWorkers(door: Door): void {
  onNew('Worker', ([given, options], make) => {
    const args = files.workerAt(absolute(given), options);
    const unsent: unknown[] = [];
    /** What the real worker has said, and who waits for it, by number. */
    const answers = new Map<number, unknown>();
    const waiting = new Map<number, (data: unknown) => void>();
    let real: Worker | undefined;
    let count = 0;
    let isEnded = false;
    let queue: Promise<unknown> = Promise.resolve();

    const start = (): Worker => {
      if (real) return real;
      real = make(args) as Worker;
      real.onmessage = real.onerror = (event: Loose): void => {
        const again = count++;
        const message = messageOf(event);
        const isLogged = (message.data?.length ?? Infinity) < MAX_LOGGED_WORK_BYTES;
        // After a take-over, the worker first goes through what the replay has already heard.
        const isNews = door.isLive && again >= heard;
        if (isNews) arrival.received(isLogged ? message : { type: event.type, again });
        if (!isNews || !isLogged) answers.set(again, event.data);
        waiting.get(again)?.(event.data);
      };
      for (const data of unsent.splice(0)) real.postMessage(data);
      return real;
    };
    let heard = 0;
    const arrival = door.expect<Message>('Worker', (message) => {
      const { again } = message;
      heard++;
      const data =
        again === undefined
          ? unpack(message.data!)
          : new Promise((resolve) => {
              const answer = door.expect<unknown>('Worker', resolve);
              const came = (value: unknown): void => {
                answers.delete(again);
                answer.came(value);
              };
              if (answers.has(again)) came(answers.get(again));
              else waiting.set(again, came);
              if (!isEnded) start();
            });
      queue = queue.then(() => data).then((value) => isEnded || deliver(worker, message, value));
    });
    const worker = standIn({
      postMessage(data: unknown, transfer: Loose): void {
        if (real || door.isLive) start().postMessage(data, transfer);
        else unsent.push(structuredClone(data, Array.isArray(transfer) ? { transfer } : transfer));
      },
      terminate(): void {
        isEnded = true;
        real?.terminate();
      },
    });
    if (door.isLive) start();
    return worker;
  });
}

/** A portal talks to the game in its frame. */
function patchParent(door: Door): void {
  let isHeard = false;
  wrapHot(
    'EventTarget',
    'addEventListener',
    (add) =>
      function (...args) {
        isHeard ||= args[0] === 'message' && (this ?? window) === window;
        return add.apply(this, args);
      },
  );
  const arrival = door.expect<Message>('a message from the parent frame', (message) =>
    deliver(window, { ...message, fields: { ...message.fields, source: parent } }),
  );
  const isFromParent = (event: Loose): boolean => event.source === parent && parent !== window;
  intercept(
    window,
    'message',
    (event) => (isHeard || window.onmessage) && arrival.received(messageOf(event)),
    isFromParent,
  );
}

export function patchChannels(door: Door): void {
  patchParent(door);
  patchSockets(door);
  patchWorkers(door);
}
