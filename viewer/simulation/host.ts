import { type Packed, pack } from '../../engine/base/index.ts';
import type { Game, GameEvent } from '../../engine/game/index.ts';
import { isTransition, seatsOf } from '../../engine/game/index.ts';
import type { ReadResult } from '../../engine/replay/index.ts';
import {
  appendChunks,
  type CommandEntry,
  commandsBetween,
  decodeReplay,
  entriesBetween,
  headerOf,
  isSealed,
  type Replay,
} from '../../engine/replay/index.ts';
import { parseKeyframe, Timeline } from '../../engine/run/index.ts';
import type { GameSummary, Moment, Opened, OpenRequest, Progress, TickRecord } from './contract.ts';
import { type InputRow, inputColumns } from './input-columns.ts';
import { Leap } from './leap.ts';
import { findChange, sampleSeries } from './scans.ts';
import { inSlices } from './slices.ts';

type Reader = (file: Uint8Array) => ReadResult;

const REPORT_MILLISECONDS = 200;
const TICKS_A_CALL = 8;
/** A panel may still ask about a tick that the page has just left. */
const MAX_LEAPS = 4;

/** Owns one replay's timeline, inside the worker. */
export class SimulationHost {
  private readonly loadRules: (url: string) => Promise<Game>;
  private readonly read: Reader;
  private timeline!: Timeline;
  /** The one that was used last comes first. */
  private leaps: Leap[] = [];
  private report: (progress: Progress) => void = () => {};
  private reports = 0;
  private isIndexing = false;

  /** A server sends only `.retick` files, so by default the JSON reader stays out of the worker. */
  constructor(loadRules: (url: string) => Promise<Game>, read: Reader = decodeReplay) {
    this.read = read;
    this.loadRules = loadRules;
  }

  async open({ rules, file }: OpenRequest, report: (progress: Progress) => void): Promise<Opened> {
    const { replay, cutShort } = this.read(file);
    const game = await this.loadRules(rules);
    this.timeline = new Timeline(game, replay);
    this.report = report;
    void this.index();
    return {
      game: summarize({ ...game, players: seatsOf(game, replay) }),
      header: headerOf(replay),
      cutShort,
      progress: this.progress(),
    };
  }

  /** Adds the chunks that a live replay has gained. */
  append(chunks: Uint8Array): Progress {
    appendChunks(this.timeline.script as Replay, chunks);
    void this.index();
    return this.progress();
  }

  /** Makes a tick ready ahead of indexing, from the text of a stored keyframe before it. A wrong one is ignored. */
  leap(keyframe: string, tick: number): void {
    const { timeline, leaps } = this;
    const from = parseKeyframe(keyframe);
    if (!from || timeline.isIndexed || timeline.desync) return;
    const leap = leaps.find((known) => known.timeline.firstTick === from.tick) ?? Leap.open(timeline, from);
    if (leap) this.turnTo(leap, tick);
  }

  /**
   * A `Moment`, packed, which crosses threads faster than a structured clone. The tick must be ready.
   * An aside, such as a preview, leaves the playhead where it is.
   */
  moment(tick: number, eventsAfter: number, isAside: boolean): Packed {
    const leap = this.leapAt(tick);
    if (leap && !isAside) this.turnTo(leap, tick);
    const timeline = leap?.timeline ?? this.timeline;
    const simulation = isAside ? timeline.playbackAt(tick).simulation : timeline.at(tick);
    const events = entriesBetween(timeline.events, eventsAfter, tick);
    try {
      return pack({ state: simulation.peek(), outcome: simulation.outcome(), events } satisfies Moment);
    } finally {
      if (isAside) simulation.dispose();
    }
  }

  tickRecord(tick: number): TickRecord {
    return (this.leapAt(tick)?.timeline ?? this.timeline).playbackAt(tick - 1).once((playback) => {
      const before = pack(playback.simulation.peek());
      const { simulation, script } = playback.runTo(tick);
      const commands = commandsBetween(script, tick - 1, tick);
      return { before, after: pack(simulation.peek()), inputs: simulation.inputs, commands };
    });
  }

  /** A stretch of the event log, as JSON. */
  events(start: number, count: number): string {
    return JSON.stringify(this.timeline.events.slice(start, start + count));
  }

  /** What a timeline shows of a range: transitions and milestones, or every event if the game names no milestones. */
  landmarks(after: number, until: number): { events: GameEvent[]; commands: CommandEntry[] } {
    const { game, events, script } = this.timeline;
    const isLandmark = (event: GameEvent): boolean =>
      isTransition(event) || game.milestones.length === 0 || game.milestones.includes(event.type);
    return {
      events: entriesBetween(events, after, until).filter(isLandmark),
      commands: commandsBetween(script, after, until),
    };
  }

  inputs(from: number, to: number, columns: number): InputRow[] {
    const { game, script } = this.timeline;
    return inputColumns({ input: game.input, players: seatsOf(game, script) }, script, from, to, columns);
  }

  series(paths: readonly string[], from: number, to: number): Promise<Float64Array[]> {
    return sampleSeries(this.timeline, paths, from, to);
  }

  findChange(path: string, after: number, until: number, which: 'first' | 'last'): Promise<number | undefined> {
    return findChange(this.timeline, path, after, until, which);
  }

  private leapAt(tick: number): Leap | undefined {
    const hasPlayed = ({ timeline }: Leap): boolean => tick > timeline.firstTick && tick <= timeline.indexedTick;
    return tick > this.timeline.indexedTick ? this.leaps.find(hasPlayed) : undefined;
  }

  private turnTo(leap: Leap, tick: number): void {
    leap.wantedTick = tick;
    this.leaps = [leap, ...this.leaps.filter((other) => other !== leap)];
    this.dropLeaps(MAX_LEAPS);
  }

  private dropLeaps(keptCount: number): void {
    for (const { timeline } of this.leaps.splice(keptCount)) timeline.dispose();
  }

  /** What the page waits for goes before the earlier events. Says whether there is more to do. */
  private indexSome(): boolean {
    const [leap] = this.leaps;
    const isLeaping = leap?.isBehind && leap.timeline.indexedTick > this.timeline.indexedTick;
    const isAwaited = isLeaping && !leap.holds(leap.wantedTick);
    const timeline = isLeaping ? leap.timeline : this.timeline;
    timeline.index(timeline.indexedTick + TICKS_A_CALL);
    // After a desync, the run here is no longer the one that the keyframes were made of.
    const areSpent = leap && (this.timeline.isIndexed || this.timeline.desync);
    if (areSpent) this.dropLeaps(0);
    if (areSpent || (isAwaited && leap.holds(leap.wantedTick))) this.report(this.progress());
    return !this.timeline.isIndexed;
  }

  private async index(): Promise<void> {
    if (this.isIndexing) return;
    this.isIndexing = true;
    let reportedAt = performance.now();
    await inSlices(
      () => this.indexSome(),
      () => {
        if (performance.now() - reportedAt < REPORT_MILLISECONDS) return;
        reportedAt = performance.now();
        this.report(this.progress());
      },
    );
    this.isIndexing = false;
    this.report(this.progress());
  }

  private progress(): Progress {
    const { indexedTick, lastTick, isIndexed, desync, fault, script, events, keyframes } = this.timeline;
    return {
      serial: ++this.reports,
      indexedTick,
      leaps: this.leaps.map(({ stretch }) => stretch),
      lastTick,
      done: isIndexed,
      loggedTicks: script.ticks,
      // A typed script has no ending, and is whole all the same.
      ending: isSealed(script) ? script.ending : { reason: 'quit' },
      desync,
      fault: fault && { tick: fault.tick, message: fault.message },
      eventCount: events.length,
      keyframeBytes: keyframes.sizeBytes,
    };
  }
}

function summarize({ id, title, version, tickRate, players, input, milestones, machines, inherit }: Game): GameSummary {
  const outlines = Object.fromEntries(Object.entries(machines).map(([name, chart]) => [name, chart.outline]));
  const { buttons, axes } = input;
  return {
    id,
    title,
    version,
    tickRate,
    players,
    buttons,
    axes: Object.keys(axes),
    milestones,
    machines: outlines,
    inherits: inherit !== undefined,
  };
}
