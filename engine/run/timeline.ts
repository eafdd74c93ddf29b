import { RetickError, RuleError } from '../base/errors.ts';
import { duplicate } from '../base/json.ts';
import type { Game } from '../game/game.ts';
import type { GameEvent, State } from '../game/state.ts';
import { entriesBetween, indexAfter, type Script } from '../replay/types.ts';
import { Simulation } from '../tick/simulation.ts';
import { Keyframes } from './keyframes.ts';
import { type Desync, Playback } from './playback.ts';
import type { SavedKeyframe } from './saved-keyframe.ts';

export interface TimelineOptions {
  /** The most memory that keyframes may take. */
  readonly budgetBytes?: number;
  /**
   * Begins at this keyframe, if it is sound, and has no tick before it.
   * @internal
   */
  readonly from?: SavedKeyframe;
}

export const KEYFRAME_BUDGET_BYTES = 96 * 1024 * 1024;
const KEYFRAME_SECONDS = 1;

/**
 * Any tick of a replay, in any order. One pass ahead builds keyframes, gathers events and compares
 * checkpoints; a seek runs on from the keyframe before. The replay may grow, as a live one does.
 *
 * @example const { world } = new Timeline(game, replay).seek(1200)
 */
export class Timeline<World = unknown> {
  readonly game: Game<World>;
  readonly script: Script;
  /** All events up to `indexedTick`, in order. */
  readonly events: GameEvent[] = [];
  /** @internal */
  readonly keyframes: Keyframes;
  /** @internal */
  readonly firstTick: number;
  /** Set if a rule failed. The timeline then ends on the tick before. */
  fault: RuleError | undefined;
  private readonly indexer: Playback<World>;
  private playhead: Playback<World> | undefined;

  constructor(game: Game<World>, script: Script, { budgetBytes = KEYFRAME_BUDGET_BYTES, from }: TimelineOptions = {}) {
    this.game = game;
    this.script = script;
    this.indexer = Playback.resume(game, script, from);
    this.firstTick = this.indexer.simulation.tick;
    this.keyframes = new Keyframes(KEYFRAME_SECONDS * game.tickRate, budgetBytes, this.firstTick);
    try {
      this.noteTick();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  get indexedTick(): number {
    return this.fault ? this.fault.tick - 1 : this.indexer.simulation.tick;
  }

  get isIndexed(): boolean {
    return this.fault !== undefined || this.indexer.done;
  }

  /** The last tick that can be shown. Indexing may lower it, if the game ends or fails early. */
  get lastTick(): number {
    return this.isIndexed ? this.indexedTick : this.script.ticks;
  }

  get desync(): Desync | undefined {
    return this.indexer.desync;
  }

  /** Indexes up to a tick. Call it in slices to stay responsive. */
  index(untilTick = Infinity): void {
    try {
      for (let done = this.isIndexed; !done && this.indexer.simulation.tick < untilTick; done = this.noteTick())
        this.indexer.next();
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      this.fault = error;
      this.events.length = indexAfter(this.events, error.tick - 1);
    }
  }

  /** The frozen state at a tick. */
  seek(tick: number): State<World> {
    const playhead = this.moveTo(tick);
    return playhead.checked(() => playhead.simulation.snapshot());
  }

  eventsAt(tick: number): GameEvent[] {
    this.index(tick);
    return duplicate(entriesBetween(this.events, tick - 1, tick));
  }

  /** Frees the game's resources, if it has any. The timeline is then of no more use. */
  dispose(): void {
    this.playhead?.simulation.dispose();
    this.indexer.simulation.dispose();
  }

  /**
   * A seek without the copy. The simulation is good until the next seek, for reading only.
   * @internal
   */
  at(tick: number): Simulation<World> {
    return this.moveTo(tick).simulation;
  }

  /**
   * A playback of its own that stands at a tick, for scanning a range without moving the playhead. Dispose of it.
   * @internal
   */
  playbackAt(tick: number): Playback<World> {
    this.reach(tick);
    const simulation = new Simulation(this.game, this.keyframes.before<World>(tick));
    try {
      return new Playback(simulation, this.script).runTo(tick);
    } catch (error) {
      simulation.dispose();
      throw error;
    }
  }

  private moveTo(tick: number): Playback<World> {
    this.reach(tick);
    const before = this.playhead;
    const at = before?.simulation.tick ?? -1;
    const isOnTheWay = at <= tick && at >= this.keyframes.tickBefore(tick);
    if (before && isOnTheWay) return before.runTo(tick);
    this.playhead = this.playbackAt(tick);
    before?.simulation.dispose();
    return this.playhead;
  }

  private reach(tick: number): void {
    this.index(tick);
    if (Number.isInteger(tick) && tick >= this.firstTick && tick <= this.indexedTick) return;
    if (this.fault && tick >= this.fault.tick) throw this.fault;
    throw new RetickError('bad_usage', `There is no tick ${tick}: this replay has ticks 0 to ${this.lastTick}.`);
  }

  private noteTick(): boolean {
    const { simulation } = this.indexer;
    const done = this.indexer.audit();
    for (let index = 0; index < simulation.events.length; index++) this.events.push(simulation.events[index]!);
    this.keyframes.offer(simulation);
    return done;
  }
}
