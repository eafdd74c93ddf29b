import { proxy, wrap } from 'comlink';
import { messageOf, RetickError } from '../../../engine/base/index.ts';
import type { Outcome } from '../../../engine/game/index.ts';
import type { CartridgeUrls } from '../../client/cartridge.ts';
import { type LabelledSplit, labelSplits } from '../../parts/splits/split-labels.ts';
import { compareSplits } from '../../parts/splits/splits.ts';
import { Playhead } from '../../parts/transport/playhead.ts';
import { openPlayable, type Playable } from '../../parts/viewing/playable.ts';
import type { Moment } from '../../simulation/contract.ts';
import { isAudible, Speaker } from '../../stage/speaker.ts';
import type { Found, SearchHost } from './search.ts';

export type Both<Item> = readonly [Item, Item];

export interface SideSource {
  readonly label: string;
  /** A few more words, such as the rules version. */
  readonly detail?: string;
  /** Its own page. */
  readonly href?: string;
  readonly urls: CartridgeUrls;
  readonly file: Uint8Array;
  /** Whether `urls` are the rules that it was recorded with, so that its checkpoints should hold. */
  readonly ownRules: boolean;
  /** It has no ending because it is still being played. */
  readonly isLive?: boolean;
}

export interface Workers {
  simulation(): Worker;
  search(): Worker;
}

export interface Side extends SideSource, Playable {
  readonly name: 'A' | 'B';
}

export interface Search {
  readonly reachedTick: number;
  readonly found?: Found;
  /** Same events, length and outcome. Asked only where the rules differ. */
  readonly behavesAlike?: boolean;
  /** The ignored paths that match nothing in either run. */
  readonly unmatched?: readonly string[];
  readonly failure?: string;
}

/** What is known once both runs have been played to their ends. */
export interface Results {
  readonly outcomes: Both<Outcome>;
  readonly splits: readonly LabelledSplit[];
}

const STALL_MILLISECONDS = 10_000;

/** Two runs on one playhead. It fires `change` when the moments, the search or the results do. */
export class Comparison extends EventTarget {
  readonly sides: Both<Side>;
  readonly playhead: Playhead;
  readonly speaker: Speaker;
  /** Both of the same position, so that the pictures never stand a tick apart. */
  moments: Both<Moment> | undefined;
  search: Search = { reachedTick: 0 };
  results: Results | undefined;
  failure: string | undefined;
  ignore: readonly string[] = [];
  /** B is shown this many ticks further on than A. */
  shiftTicks = 0;
  /** The sides whose indexing has gone silent, as when a rule never returns. */
  stalled: readonly Side[] = [];
  private readonly workers: Workers;
  private stallTimer: ReturnType<typeof setTimeout> | undefined;
  private searchWorker: Worker | undefined;
  private isFetching = false;
  private hasJumped = false;

  private constructor(sides: Both<Side>, workers: Workers) {
    super();
    this.sides = sides;
    this.workers = workers;
    this.speaker = new Speaker(sides[0].picture?.view);
    this.playhead = new Playhead(sides[0].simulation.game.tickRate, 0);
    sides[0].picture?.playTo?.(this);
    sides[1].picture?.playTo?.({ playhead: this.playhead });
    this.playhead.addEventListener('change', () => {
      this.speaker.accompany(isAudible(this.playhead) ? this.moments?.[0].state : undefined);
      void this.fetchMoments();
    });
    this.playhead.addEventListener('jump', () => {
      this.hasJumped = true;
    });
    for (const { simulation } of sides) simulation.addEventListener('progress', () => this.noteProgress());
    this.noteProgress();
    this.gatherResults().catch((error) => this.fail(error));
  }

  static async open(sources: Both<SideSource>, workers: Workers): Promise<Comparison> {
    const spawned = both(sources, () => workers.simulation());
    try {
      const sides = await Promise.all(both(sources, (source, index) => openSide(source, index, spawned[index])));
      const [a, b] = both(sides, ({ simulation }) => simulation.game);
      if (a.id !== b.id) throw differentGames(a.title, b.title);
      // A patched copy of the rules often comes without a view, so it borrows the other side's.
      const picture = sides[0].picture ?? sides[1].picture;
      return new Comparison(
        both(sides, (side) => ({ ...side, picture: side.picture ?? picture })),
        workers,
      );
    } catch (error) {
      for (const worker of spawned) worker.terminate();
      throw error;
    }
  }

  get sameSeed(): boolean {
    return this.sides[0].simulation.header.seed === this.sides[1].simulation.header.seed;
  }

  get sameRules(): boolean {
    return this.sides[0].urls.rules === this.sides[1].urls.rules;
  }

  /** Each side's tick at a position of the playhead. A run that has ended stays on its last. */
  ticksAt(position: number): Both<number> {
    return both(this.sides, ({ simulation }, index) =>
      Math.max(0, Math.min(position + index * this.shiftTicks, simulation.progress.lastTick)),
    );
  }

  shift(ticks: number): void {
    this.shiftTicks = ticks;
    this.noteProgress();
  }

  /** Starts the search for the first difference, or starts it again. */
  async find(ignore: readonly string[]): Promise<void> {
    this.searchWorker?.terminate();
    const worker = this.workers.search();
    const note = (news: Partial<Search>): void => {
      if (worker !== this.searchWorker) return;
      this.search = { ...this.search, ...news };
      this.changed();
    };
    Object.assign(this, { searchWorker: worker, ignore, search: { reachedTick: 0 } });
    this.changed();
    worker.addEventListener('error', () => note({ failure: 'The search could not be loaded. Check the connection.' }));
    try {
      if (this.sides[0].survey) {
        worker.terminate();
        const { searchCaptured } = await import('./captured-search.ts');
        return note({ found: await searchCaptured(this.sides, ignore, (reachedTick) => note({ reachedTick })) });
      }
      const host = wrap<SearchHost>(worker);
      const sides = both(this.sides, ({ urls, file }) => ({ rules: urls.rules, file }));
      const report = proxy((reachedTick: number) => note({ reachedTick }));
      const found = await host.find({ sides, ignore }, report);
      note({ found });
      if (!this.sameRules && !found.fault && found.cause === 'rules') note({ behavesAlike: await host.behaveAlike() });
      note({ unmatched: await host.findUnmatched({ sides, ignore }) });
    } catch (error) {
      note({ failure: messageOf(error) });
    }
    worker.terminate();
  }

  close(): void {
    this.playhead.pause();
    this.speaker.stop();
    clearTimeout(this.stallTimer);
    this.searchWorker?.terminate();
    for (const { simulation } of this.sides) simulation.close();
  }

  private noteProgress(): void {
    const progress = both(this.sides, ({ simulation }) => simulation.progress);
    const position = (tick: number, index: number): number => Math.max(0, tick - index * this.shiftTicks);
    const lastTick = Math.max(...progress.map((side, index) => position(side.lastTick, index)));
    const ready = progress.map((side, index) => (side.done ? lastTick : position(side.indexedTick, index)));
    this.playhead.setExtent(lastTick, Math.min(...ready));
    this.stalled = [];
    clearTimeout(this.stallTimer);
    this.stallTimer = setTimeout(() => {
      this.stalled = this.sides.filter(({ simulation }) => !simulation.progress.done);
      this.changed();
    }, STALL_MILLISECONDS);
    this.changed();
  }

  private async fetchMoments(): Promise<void> {
    if (this.isFetching || this.failure) return;
    this.isFetching = true;
    try {
      for (;;) {
        const { tick, readyTick } = this.playhead;
        const ticks = this.ticksAt(Math.min(tick, readyTick));
        const shown = this.moments?.map(({ state }) => state.tick) ?? [];
        if (ticks[0] === shown[0] && ticks[1] === shown[1]) return;
        const isHeard = isAudible(this.playhead) && !this.hasJumped;
        this.hasJumped = false;
        const [a, b] = this.sides;
        this.moments = await Promise.all([
          a.simulation.momentAt(ticks[0], isHeard ? shown[0] : undefined),
          b.simulation.momentAt(ticks[1]),
        ]);
        if (isHeard) this.speaker.play(this.moments[0].events);
        this.changed();
      }
    } catch (error) {
      this.fail(error);
    } finally {
      this.isFetching = false;
    }
  }

  private async gatherResults(): Promise<void> {
    const ends = await Promise.all(
      both(this.sides, async ({ simulation }) => {
        await simulation.reach();
        const { lastTick } = simulation.progress;
        const last = await simulation.aside(lastTick);
        const { events } = await simulation.host.landmarks(-1, lastTick);
        return { outcome: last.outcome, events, overTick: last.outcome.over ? lastTick : undefined };
      }),
    );
    const [{ simulation, picture }] = this.sides;
    const splits = labelSplits(picture, compareSplits(...ends, simulation.game.milestones));
    this.results = { outcomes: both(ends, ({ outcome }) => outcome), splits };
    this.changed();
  }

  private fail(error: unknown): void {
    this.failure = messageOf(error);
    this.changed();
  }

  private changed(): void {
    this.dispatchEvent(new Event('change'));
  }
}

export function both<From, To>(pair: Both<From>, map: (item: From, index: 0 | 1) => To): [To, To] {
  return [map(pair[0], 0), map(pair[1], 1)];
}

/** A file without an ending does not tell how its run went on, so nothing may be said of that. */
export function isUnfinished({ simulation }: Side): boolean {
  return !simulation.progress.ending && !simulation.progress.fault;
}

export function differentGames(a: string, b: string): RetickError {
  return new RetickError('wrong_game', `These are replays of different games, ${a} and ${b}. Pick two of one game.`);
}

async function openSide(source: SideSource, index: 0 | 1, worker: Worker): Promise<Side> {
  const name = index === 0 ? 'A' : 'B';
  try {
    return { ...source, name, ...(await openPlayable(source, worker, { isCompared: true })) };
  } catch (cause) {
    throw new Error(`Side ${name} cannot be played. ${messageOf(cause)}`, { cause });
  }
}
