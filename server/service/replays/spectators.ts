import type { Peer } from './peer.ts';
import type { Tail } from './read-tasks.ts';
import { noSuchReplay } from './refusal.ts';
import { type TailContext, tailOf } from './tail.ts';

export interface Spectator {
  readonly peer: Peer;
  send(bytes: Uint8Array): void;
  /** Without an error, the session has ended. */
  close(error?: unknown): void;
}

/**
 * Another server's chunks show only in the store, so a shared one is asked often. It cannot tell us itself, since
 * `LISTEN` fails behind PgBouncer. One's own is asked only for what is rare, such as a deletion.
 */
const PAUSE_MILLISECONDS = { shared: 25, own: 500 };
const MAX_ASKING_SHARE = 0.25;

/** Passes each chunk of a live session on to those who watch it, once it is stored. */
export class Spectators {
  count = 0;
  private readonly context: TailContext;
  private readonly pauseMilliseconds: number;
  /** By replay: the last tick that each spectator has. */
  private readonly audiences = new Map<string, Map<Spectator, number>>();
  private readonly fetching = new Set<string>();
  private timer: NodeJS.Timeout | undefined;

  constructor(context: TailContext, isStoreShared: boolean) {
    this.context = context;
    this.pauseMilliseconds = PAUSE_MILLISECONDS[isStoreShared ? 'shared' : 'own'];
  }

  add(id: string, spectator: Spectator, afterTick: number): void {
    this.audiences.set(id, (this.audiences.get(id) ?? new Map()).set(spectator, afterTick));
    this.count++;
    this.timer ??= this.lookAfter(this.pauseMilliseconds);
    void this.catchUp(id, afterTick, spectator.peer);
  }

  remove(id: string, spectator: Spectator): void {
    const audience = this.audiences.get(id);
    if (audience?.delete(spectator)) this.count--;
    if (audience?.size === 0) this.audiences.delete(id);
  }

  /** Only those who stand at `afterTick` get it. The next look at the store finds the others. */
  tell(id: string, afterTick: number, { bytes, ticks, isLast }: Tail): void {
    for (const spectator of this.standingAt(id, afterTick)) {
      this.audiences.get(id)!.set(spectator, ticks);
      if (bytes.length > 0) spectator.send(bytes);
      if (isLast) this.dismiss(id, spectator);
    }
  }

  private lookAfter(milliseconds: number): NodeJS.Timeout {
    return setTimeout(async () => {
      const began = performance.now();
      // While the store is away, no chunk comes either.
      if (this.count > 0) await this.look().catch(() => {});
      const pause = Math.max(this.pauseMilliseconds, (performance.now() - began) / MAX_ASKING_SHARE);
      this.timer = this.count > 0 ? this.lookAfter(Math.min(pause, PAUSE_MILLISECONDS.own)) : undefined;
    }, milliseconds).unref();
  }

  private async look(): Promise<void> {
    const ids = [...this.audiences.keys()];
    const extents = new Map((await this.context.store.replays.extentsOf(ids)).map((row) => [row.id, row]));
    for (const id of ids) {
      const extent = extents.get(id);
      for (const [{ peer }, tick] of this.audiences.get(id) ?? [])
        if (!extent || extent.sealed || extent.ticks > tick) void this.catchUp(id, tick, peer);
    }
  }

  /** All who stand at one tick share a reading. */
  private async catchUp(id: string, afterTick: number, peer: Peer): Promise<void> {
    const key = `${id} ${afterTick}`;
    if (this.fetching.has(key)) return;
    this.fetching.add(key);
    try {
      const row = await this.context.store.replays.get(id);
      if (!row) throw noSuchReplay();
      this.tell(id, afterTick, await tailOf(this.context, row, afterTick, peer));
    } catch (error) {
      // If that one has left, the next look reads again for the others.
      if (!peer.signal.aborted)
        for (const spectator of this.standingAt(id, afterTick)) this.dismiss(id, spectator, error);
    } finally {
      this.fetching.delete(key);
    }
  }

  private standingAt(id: string, tick: number): Spectator[] {
    return [...(this.audiences.get(id) ?? [])].filter(([, at]) => at === tick).map(([spectator]) => spectator);
  }

  private dismiss(id: string, spectator: Spectator, error?: unknown): void {
    this.remove(id, spectator);
    spectator.close(error);
  }
}
