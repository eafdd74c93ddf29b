import { RuleError } from '../base/errors.ts';
import type { Game } from '../game/game.ts';
import type { GameEvent } from '../game/state.ts';
import { checkpointIndex, isSealed, type Script } from '../replay/types.ts';
import { Simulation } from '../tick/simulation.ts';
import type { TickApart } from '../tick/tick-apart.ts';
import { Cursor, checkFits } from './cursor.ts';
import { loadIfSound, type SavedKeyframe } from './saved-keyframe.ts';

export interface Desync {
  /** The first checkpoint that failed. */
  readonly tick: number;
  /** The last checkpoint that held, or null if the one at tick 0 failed. */
  readonly lastGoodTick: number | null;
}

/** From engine 2 on, a replay's recorder has checked every tick. This check is for a forged file, or for other rules. */
const SECONDS_A_CHECK = 30;

/** Plays a log through a simulation. It never writes to the log. */
export class Playback<World = unknown> {
  readonly simulation: Simulation<World>;
  readonly script: Script;
  /** Set by `audit`. */
  desync: Desync | undefined;
  private readonly cursor: Cursor;
  private lastGoodTick: number | null = null;
  private checkedTick = 0;

  /** Goes on from wherever the simulation stands. */
  constructor(simulation: Simulation<World>, script: Script) {
    this.simulation = simulation;
    this.script = script;
    this.cursor = new Cursor(simulation.game, script, simulation.tick, simulation.inputs);
  }

  static start<World>(game: Game<World>, script: Script, apart?: TickApart): Playback<World> {
    checkFits(game, script);
    const simulation = Simulation.start(game, script, apart);
    // A replay's recorder has checked each of its ticks. Nobody has played a script's.
    if (!isSealed(script)) simulation.distrust();
    return new Playback(simulation, script);
  }

  /** Starts from a keyframe if it has the replay's own checkpoint, and otherwise from tick 0. */
  static resume<World>(game: Game<World>, script: Script, saved: SavedKeyframe | undefined): Playback<World> {
    if (!saved) return Playback.start(game, script);
    checkFits(game, script);
    const isCovered = isSealed(script) && saved.tick <= script.ticks;
    const simulation = isCovered && loadIfSound(game, saved, script.checkpoints[saved.tick / game.tickRate]);
    if (!simulation) return Playback.start(game, script);
    const playback = new Playback(simulation, script);
    playback.checkedTick = saved.tick;
    return playback;
  }

  /** At the log's last tick, or the game is over. */
  get done(): boolean {
    return this.simulation.tick >= this.script.ticks || this.simulation.over;
  }

  next(): readonly GameEvent[] {
    const { cursor } = this;
    cursor.next();
    try {
      return this.simulation.next(cursor.inputs, cursor.commands);
    } catch (error) {
      throw this.earliestFault(error);
    }
  }

  /** Stops early if the game is over. */
  runTo(tick: number): this {
    while (this.simulation.tick < tick && !this.done) this.next();
    return this;
  }

  /** Checks the state, and compares it with the log's checkpoint, if one is due at this tick. Returns `done`. */
  audit(): boolean {
    const { simulation, script, done } = this;
    const { tick, game } = simulation;
    const isDue = tick % game.tickRate === 0 || tick === script.ticks;
    if (!isDue && !done) return false;
    const expected = isSealed(script) ? script.checkpoints[checkpointIndex(tick, game.tickRate)] : undefined;
    const hash = this.hash(expected, done);
    if (!isSealed(script) || this.desync) return done;
    if (isDue && hash !== expected) this.desync = { tick, lastGoodTick: this.lastGoodTick };
    else if (isDue) this.lastGoodTick = tick;
    // No recording goes on after the game is over.
    if (done && tick < script.ticks) this.desync ??= { tick: tick + 1, lastGoodTick: this.lastGoodTick };
    return done;
  }

  /** Hands itself to `use`, and then disposes of its simulation. */
  once<Result>(use: (playback: this) => Result): Result {
    try {
      return use(this);
    } finally {
      this.simulation.dispose();
    }
  }

  /** Runs something that checks the state, so that a failure names the tick where the fault arose. */
  checked<Result>(check: () => Result): Result {
    try {
      const result = check();
      this.checkedTick = this.simulation.tick;
      return result;
    } catch (error) {
      throw this.earliestFault(error);
    }
  }

  /** The checkpoint of this tick. Where the state is not the expected one, a flaw in it is the likeliest cause. */
  private hash(expected: number | undefined, isLast: boolean): number {
    const { simulation } = this;
    if (!simulation.engine.isExact) return this.checked(() => simulation.checkpoint());
    try {
      const hash = simulation.checkpoint();
      const isRoutine = simulation.tick % (SECONDS_A_CHECK * simulation.game.tickRate) === 0;
      if (!isLast && !isRoutine && hash === expected) return hash;
      simulation.check();
      this.checkedTick = simulation.tick;
      return hash;
    } catch (error) {
      throw this.earliestFault(error);
    }
  }

  /** The state is not checked in full on every tick, so a fault may be older than the tick that showed it. */
  private earliestFault(error: unknown): unknown {
    if (!(error instanceof RuleError) || this.simulation.checks === 'full') return error;
    let again: Simulation | undefined;
    try {
      again = Simulation.start(this.simulation.game, this.script);
      const cursor = new Cursor(again.game, this.script, 0, again.inputs);
      while (again.tick < error.tick) {
        cursor.next();
        again.next(cursor.inputs, cursor.commands);
        if (again.tick > this.checkedTick) again.check();
      }
    } catch (earliest) {
      return earliest;
    } finally {
      again?.dispose();
    }
    return error;
  }
}
