import type { Entry, Point } from '../entries.ts';
import { Clock } from './clock.ts';
import type { Arrival, Door } from './door.ts';
import type { Loose } from './patch.ts';
import type { Reads } from './reads.ts';
import { attempt, real } from './real.ts';
import type { Recording } from './recording.ts';
import { type Job, Steps } from './steps.ts';

const MAX_STILL_MS = 20_000;
const STILL_CHECK_MS = 10;

export interface Awaited {
  readonly label: string;
  readonly deliver: (value: Loose) => void;
  hasCome?: boolean;
}

function* waitingFor(promise: Promise<unknown>): Job {
  yield promise;
}

/** The door, and the order in which things pass through it. */
export class Runtime<Kind extends Reads = Reads> implements Door {
  isLive: boolean;
  isShown = true;
  /** Frames and input begin when the document has been parsed. Until then the browser's own order is the same each time. */
  isStarted = false;
  tick = 0;
  /** Undefined in a replay, and once the recording has ended. */
  recording: Recording | undefined;
  readonly clock = new Clock();
  readonly reads: Kind;
  readonly steps = new Steps((error) => this.fail(error));
  readonly awaited: Awaited[] = [];
  /** What has come and is not yet delivered, by number. Each may come more than once. */
  readonly arrived: [number: number, value: unknown][] = [];
  /** Reads the devices that send no events, and gives what has changed. */
  poll = (): Entry[] => [];
  onArrival = (): void => {};
  onHide = (): void => {};
  onLeak = (_api: string): void => {};
  /** Answers `read` in a replay. */
  readLog = <Value>(_key: string, get: () => Value): Value => get();
  readonly leaked = new Set<string>();
  private readonly received: Entry[] = [];
  private readonly stills: (() => Promise<unknown>)[] = [];
  private readonly handlers = new Map<string, (data: Loose, points: Point[]) => void>();
  private readonly listeners = { start: [] as (() => void)[], end: [] as (() => void)[] };

  constructor(isLive: boolean, reads: Kind) {
    this.reads = reads;
    this.isLive = isLive;
    const deliver = (number: number, value: unknown): void => attempt(() => this.awaited[number]?.deliver(value));
    this.handle('came', (number: number) => {
      const index = this.arrived.findIndex(([it]) => it === number);
      if (index >= 0) deliver(number, this.arrived.splice(index, 1)[0]![1]);
    });
    // A copy, since the game may change what it is given.
    this.handle('received', ([number, value]) => deliver(number, structuredClone(value)));
    this.steps.add(waitingFor(this.parsing()));
  }

  get now(): number {
    return this.clock.now;
  }

  read<Value>(key: string, get: () => Value): Value {
    if (!this.isLive) return this.readLog(key, get);
    return this.recording ? this.reads.live(key, get, (entry) => this.recording?.add(entry)) : get();
  }

  expect<Value>(label: string, deliver: (value: Value) => void): Arrival<Value> {
    const number = this.awaited.push({ label, deliver }) - 1;
    return {
      came: (value) => {
        this.awaited[number]!.hasCome = true;
        this.arrived.push([number, value]);
        this.received.push(['came', number]);
        this.onArrival();
      },
      received: (value) => {
        if (!this.isLive) return;
        const data = value === undefined ? [number] : [number, value];
        this.guard(() => this.received.push(['received', JSON.parse(JSON.stringify(data))]));
      },
    };
  }

  standStill(work: () => Promise<unknown>): void {
    this.stills.push(work);
  }

  onFrame(when: 'start' | 'end', listener: () => void): void {
    this.listeners[when].push(listener);
  }

  leak(api: string): void {
    if (this.leaked.has(api)) return;
    this.leaked.add(api);
    this.recording?.note('leak', api);
    this.onLeak(api);
  }

  stop(reason?: string, kind: 'over' | 'quit' = 'quit'): void {
    const { recording } = this;
    this.recording = undefined;
    attempt(() => recording?.end(kind, reason));
  }

  /** Runs the recorder's own code. If that fails, the recording ends and the game goes on. */
  guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.fail(error);
    }
  }

  handle(kind: string, handler: (data: Loose, points: Point[]) => void): void {
    this.handlers.set(kind, handler);
  }

  /** Logs an entry, if this is being recorded, and gives it to the game. */
  enter(entry: Entry): void {
    const [kind, data, ...points] = entry;
    this.recording?.add(entry);
    this.handlers.get(kind)?.(data, points);
  }

  /** In live play, what has come since the last frame. */
  *deliverArrivals(): Job {
    this.guard(() => this.received.push(...this.poll()));
    for (const entry of this.received.splice(0)) {
      // Before a take-over, the replay has delivered most of them.
      if (entry[0] === 'came' && !this.arrived.some(([number]) => number === entry[1])) continue;
      this.enter(entry);
      yield;
    }
  }

  *frame(ms: number): Job {
    this.tick++;
    while (this.stills.length > 0) yield this.waitFor(this.stills.shift()!);
    for (const listener of this.listeners.start) this.guard(listener);
    yield;
    yield* this.clock.advance(ms);
    for (const listener of this.listeners.end) this.guard(listener);
    this.reads.endTick();
  }

  private waitFor(work: () => Promise<unknown>): Promise<unknown> {
    const asked = (): number => this.awaited.length + this.clock.ids + this.stills.length;
    const [askedBefore, untilMs] = [asked(), real.now() + MAX_STILL_MS];
    return new Promise((resolve) => {
      let timer: number;
      const end = (): void => resolve(real.clearTimeout(timer));
      const check = (): void => {
        if (asked() !== askedBefore || real.now() > untilMs) end();
        else timer = real.setTimeout(check, STILL_CHECK_MS);
      };
      check();
      work().then(end, end);
    });
  }

  /** Not left to a step, which may come before the deferred scripts have run, or after the player's first key. */
  private parsing(): Promise<void> {
    return new Promise((resolve) => {
      const start = (): void => {
        this.isStarted = true;
        resolve();
      };
      if (document.readyState === 'loading') real.listen(window, 'DOMContentLoaded', start);
      else start();
    });
  }

  private fail(error: unknown): void {
    if (!this.isLive) real.reportError(error);
    this.stop(`The recorder failed: ${error}`);
  }
}
