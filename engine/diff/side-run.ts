import { StateFault } from '../base/check.ts';
import { RetickError, RuleError } from '../base/errors.ts';
import { ENGINE_VERSION } from '../base/limits.ts';
import type { Game } from '../game/game.ts';
import type { GameEvent, Outcome } from '../game/state.ts';
import { isTransition } from '../game/statechart/machine-state.ts';
import type { Script } from '../replay/types.ts';
import { Playback } from '../run/playback.ts';
import { retryFault } from '../run/verify.ts';
import { coveredByCheckpoints } from '../tick/machine-views.ts';
import { Simulation } from '../tick/simulation.ts';

/** A log and the rules to run it under. Give both sides the same `game` object if their rules are the same. */
export interface Side {
  readonly game: Game;
  readonly replay: Script;
}

/** One side of a comparison as it plays. It keeps a fault instead of throwing it, so that the other side can go on. */
export class SideRun {
  readonly side: Side;
  /** Undefined if `init` failed. */
  playback: Playback | undefined;
  fault: RuleError | undefined;
  /** Set by `conclude`. */
  outcome: Outcome | null = null;
  /** No tick is left to play, or a rule has failed. */
  done = false;
  /** False once its states are no longer looked at, which spares the work of reading its resources. */
  isCompared = true;
  private concludedAt: number | undefined;
  private readonly isOtherCode: boolean;
  private mayUpgrade: boolean;

  /** `isOtherCode` says that the replay was perhaps not recorded with these rules. */
  constructor(side: Side, isOtherCode = false) {
    this.side = side;
    this.isOtherCode = isOtherCode;
    this.mayUpgrade = isOtherCode && (side.replay.engine ?? ENGINE_VERSION) < ENGINE_VERSION;
    this.start(side.replay);
  }

  get simulation(): Simulation {
    return this.playback!.simulation;
  }

  /** How many ticks ran without a fault. */
  get ticks(): number {
    return this.fault ? Math.max(0, this.fault.tick - 1) : (this.concludedAt ?? this.simulation.tick);
  }

  /** The game's own events on this tick. */
  get events(): GameEvent[] {
    return this.playback?.simulation.events.filter((event) => !isTransition(event)) ?? [];
  }

  /** All that a comparison looks at on a tick, good until the next one. */
  comparable(seesStateNames = true): unknown {
    const { random, machines, world, resources } = this.simulation.peek();
    return {
      world,
      ...(resources && { resources }),
      machines: seesStateNames ? machines : coveredByCheckpoints(machines),
      events: this.events,
      random,
    };
  }

  /** The score on this tick. If it is no number, the run fails. */
  score(): number | undefined {
    try {
      return this.simulation.score;
    } catch (error) {
      this.fail(error);
      return undefined;
    }
  }

  dispose(): void {
    this.playback?.simulation.dispose();
  }

  /** Without `audit` the state is not checked and no checkpoint is compared, which is faster. */
  runTo(tick: number, audit = true): void {
    const playback = this.playback!;
    try {
      while (!this.done && playback.simulation.tick < tick) {
        playback.next();
        this.done = audit ? playback.audit() : playback.done;
        if (audit && this.isCompared) this.readResources();
      }
    } catch (error) {
      this.fail(error);
    }
  }

  /** Fails unless the world passes the state check. */
  check(): void {
    try {
      this.playback!.checked(() => this.simulation.check());
      this.readResources();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Makes up for the checks that this tick was played without. `more` may throw a fault too. */
  recheck(more: () => void): void {
    const playback = this.playback!;
    try {
      playback.checked(() => this.simulation.check());
      more();
      this.done = playback.done;
    } catch (error) {
      this.fail(error);
    }
  }

  /** Takes the state of a run that has played the same ticks under the same rules. */
  catchUpWith(ahead: SideRun): void {
    const { game, replay } = this.side;
    this.dispose();
    try {
      this.playback = new Playback(Simulation.restore(game, ahead.simulation.keyframe()), replay);
      this.simulation.events = ahead.simulation.events;
      this.done = this.playback.done;
      this.readResources();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Works out the outcome of a run that is done, then plays the tick on which its recording failed, if any. */
  conclude(): void {
    if (this.fault || this.concludedAt !== undefined) return;
    this.concludedAt = this.simulation.tick;
    try {
      this.outcome = this.simulation.outcome();
      retryFault(this.simulation, this.side.replay);
    } catch (error) {
      this.fail(error);
    }
  }

  /** They keep their answers for the tick, so a failure is this side's fault and not the comparison's. */
  private readResources(): void {
    const { resources } = this.simulation;
    resources?.inspect();
    resources?.save();
  }

  private start(replay: Script): void {
    try {
      this.playback = Playback.start(this.side.game, replay);
      if (this.isOtherCode) this.simulation.distrust();
      this.done = this.playback.audit();
      this.readResources();
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    if (error instanceof RetickError && !(error instanceof RuleError)) throw error;
    const tick = this.playback?.simulation.tick ?? 0;
    // New rules may keep what an old replay's engine refuses, such as a Map. That is a change, and no fault.
    if (this.mayUpgrade && error instanceof RuleError && error.cause instanceof StateFault && error.cause.valueKind) {
      this.mayUpgrade = false;
      this.dispose();
      this.start({ ...this.side.replay, engine: ENGINE_VERSION });
      if (!this.fault) this.runTo(tick);
      return;
    }
    this.fault = error instanceof RuleError ? error : new RuleError(this.side.game.id, tick, error);
    this.done = true;
  }
}
