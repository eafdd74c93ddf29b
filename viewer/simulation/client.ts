import { proxy, wrap } from 'comlink';
import { unpack } from '../../engine/base/index.ts';
import { STORED_KEYFRAME_SECONDS } from '../../server/protocol/constants.ts';
import type { GameSummary, Moment, Opened, OpenRequest, Progress } from './contract.ts';
import { carryErrorCodes } from './contract.ts';
import type { SimulationHost } from './host.ts';

carryErrorCodes();

/** What answers for a replay: a `SimulationHost` in its worker, or what stands for one where the game is captured. */
export type Host = {
  [Name in keyof SimulationHost]: (
    ...args: Parameters<SimulationHost[Name]>
  ) => Promise<Awaited<ReturnType<SimulationHost[Name]>>>;
};

/**
 * A page's handle on one replay in a worker. It fires `progress` as indexing goes on.
 *
 * @example
 * const simulation = await SimulationClient.open(spawnWorker(), { rules: urls.rules, file });
 * const moment = await simulation.seek(1200);
 */
export class SimulationClient extends EventTarget {
  game!: GameSummary;
  header!: Opened['header'];
  cutShort = false;
  progress!: Progress;
  /** For the queries that need no ordering. */
  readonly host: Host;
  readonly close: () => void;
  /** Gives the server's last keyframe up to a tick. With it, a seek need not wait for indexing. */
  findKeyframe: ((untilTick: number) => Promise<string>) | undefined;
  private readonly leaps = new NewestWins();
  private readonly seeks = new NewestWins();
  private readonly previews = new NewestWins();
  private nextProgress: Promise<unknown> | undefined;

  private constructor(host: Host, close: () => void) {
    super();
    this.host = host;
    this.close = close;
  }

  /** Takes the worker as its own. Resolves once tick 0 can be shown. */
  static async open(worker: Worker, request: OpenRequest): Promise<SimulationClient> {
    const broken = new Promise<never>((_, reject) =>
      worker.addEventListener('error', (event) =>
        reject(new Error(event.message || 'The player could not be loaded. Check the connection.')),
      ),
    );
    const close = (): void => worker.terminate();
    try {
      return await Promise.race([SimulationClient.over(wrap<SimulationHost>(worker), request, close), broken]);
    } catch (error) {
      close();
      throw error;
    }
  }

  static async over(host: Host, request: OpenRequest, close: () => void): Promise<SimulationClient> {
    const client = new SimulationClient(host, close);
    const report = proxy((progress: Progress) => client.note(progress));
    const { progress, ...opened } = await host.open(request, report);
    client.note(progress);
    return Object.assign(client, opened);
  }

  /**
   * The moment at a tick, or at the last one if there are fewer. It waits until that is ready.
   * Of the seeks that are waiting, only the newest runs; the others give undefined.
   */
  seek(tick: number, eventsAfter = tick - 1): Promise<Moment | undefined> {
    if (!this.isReady(tick)) void this.leaps.run(undefined, () => this.leapTo(tick));
    return this.seeks.run(this.waitFor(tick), () => this.fetch(tick, eventsAfter, false));
  }

  /** Like `seek`, but in a queue of its own, so that it does not disturb playback. */
  preview(tick: number): Promise<Moment | undefined> {
    return this.previews.run(this.waitFor(tick), () => this.fetch(tick, tick - 1, true));
  }

  /** Reads a tick that is already indexed, without its events. It does not wait behind seeks or move the playhead. */
  aside(tick: number): Promise<Moment> {
    return this.fetch(tick, tick, true);
  }

  /** A seek that nothing overtakes, as for each frame of a video. */
  async momentAt(tick: number, eventsAfter = tick - 1): Promise<Moment> {
    await this.reach(tick);
    return this.fetch(tick, eventsAfter, false);
  }

  /** Adds the chunks that a live replay has gained. */
  async append(chunks: Uint8Array): Promise<void> {
    this.note(await this.host.append(chunks));
  }

  /** Resolves once a tick is indexed, or the whole replay is. */
  reach(tick = Infinity): Promise<void> {
    return this.until(() => this.progress.done || this.progress.indexedTick >= tick);
  }

  /** The last tick that play can reach from this one without waiting. It is an earlier one if this one is not ready. */
  readyFrom(tick: number): number {
    const { indexedTick, leaps = [] } = this.progress;
    return Math.max(indexedTick, ...leaps.map(({ from, to }) => (tick >= from && tick <= to ? to : 0)));
  }

  private isReady(tick: number): boolean {
    return this.progress.done || this.readyFrom(tick) >= tick;
  }

  private waitFor(tick: number): Promise<void> | undefined {
    return this.isReady(tick) ? undefined : this.until(() => this.isReady(tick));
  }

  private async until(isSo: () => boolean): Promise<void> {
    while (!isSo()) {
      this.nextProgress ??= new Promise((resolve) => this.addEventListener('progress', resolve, { once: true }));
      await this.nextProgress;
    }
  }

  private async leapTo(tick: number): Promise<void> {
    const { findKeyframe, game, progress } = this;
    const likelyTick = tick - 1 - ((tick - 1) % (STORED_KEYFRAME_SECONDS * game.tickRate));
    if (findKeyframe && likelyTick > progress.indexedTick && !this.isReady(tick))
      await this.host.leap(await findKeyframe(tick - 1), tick);
  }

  private async fetch(tick: number, eventsAfter: number, isAside: boolean): Promise<Moment> {
    return unpack(await this.host.moment(Math.min(tick, this.readyFrom(tick)), eventsAfter, isAside)) as Moment;
  }

  private note(progress: Progress): void {
    // Reports and replies travel on two ports, so an older one may arrive later.
    if (this.progress && progress.serial < this.progress.serial) return;
    this.progress = progress;
    this.nextProgress = undefined;
    this.dispatchEvent(new Event('progress'));
  }
}

/** Runs one task at a time, and skips a waiting task when a newer one arrives. */
class NewestWins {
  private newest = 0;
  /** The queue starts out busy, so that if a page seeks several times while it opens, only the last seek runs. */
  private running: Promise<unknown> | undefined = Promise.resolve();

  /** With nothing to wait for, the task starts within the call, so the worker runs while the page updates. */
  async run<Result>(ready: Promise<void> | undefined, task: () => Promise<Result>): Promise<Result | undefined> {
    const ticket = ++this.newest;
    if (ready) await ready;
    if (this.running) await this.running;
    if (ticket !== this.newest) return undefined;
    const result = task();
    const rest = (): void => {
      this.running = undefined;
    };
    this.running = result.then(rest, rest);
    return result;
  }
}
