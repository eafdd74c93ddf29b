import { RuleError } from '../base/errors.ts';
import type { Game } from '../game/game.ts';
import type { GameEvent, Outcome } from '../game/state.ts';
import type { Script } from '../replay/types.ts';
import type { Simulation } from '../tick/simulation.ts';
import { inMode, type TickMode } from '../tick/tick-apart.ts';
import { Cursor } from './cursor.ts';
import { type Desync, Playback } from './playback.ts';
import type { SavedKeyframe } from './saved-keyframe.ts';

export interface VerifyOptions {
  /** The tick mode. By default `fast`. */
  readonly engine?: TickMode;
  /** Called with the events of each tick that has any. */
  onEvents?(events: readonly GameEvent[]): void;
  /**
   * Called at tick 0 and after each tick, for reading only.
   * @internal
   */
  onTick?(simulation: Simulation): void;
  /**
   * Gives up this long after a desync, without an outcome.
   * @internal
   */
  readonly maxTicksAfterDesync?: number;
  /**
   * Checks each tick as if it were first played. For a file that may be forged, or rules that did not record it.
   * @internal
   */
  readonly distrusts?: boolean;
  /**
   * Skips the ticks up to this keyframe, which an earlier verification has passed. For the fast mode only.
   * @internal
   */
  readonly from?: SavedKeyframe | undefined;
}

export interface Verdict {
  /** Every checkpoint held, and no rule failed. */
  readonly ok: boolean;
  /** How many ticks ran. Like the outcome, it comes from the simulation and not from the file. */
  readonly ticks: number;
  /** Null if the rules failed before there was one. */
  readonly outcome: Outcome | null;
  readonly desync?: Desync;
  readonly fault?: RuleError;
}

/**
 * Plays a replay to its end and compares its checkpoints. A script has none, so it only has to play.
 *
 * @example const { ok, outcome } = verify(game, readReplay(bytes).replay)
 */
export function verify(game: Game, script: Script, options: VerifyOptions = {}): Verdict {
  const { engine, from, onEvents, onTick, maxTicksAfterDesync = Infinity } = options;
  let started: Playback | undefined;
  let outcome: Outcome | null = null;
  const play = (playback: Playback): Verdict => {
    const { simulation } = playback;
    if (options.distrusts) simulation.distrust();
    for (;;) {
      if (onEvents && simulation.events.length > 0) onEvents(simulation.events);
      const isDone = playback.audit();
      onTick?.(simulation);
      if (isDone) break;
      if (playback.desync && simulation.tick - playback.desync.tick >= maxTicksAfterDesync)
        return { ok: false, ticks: simulation.tick, outcome, desync: playback.desync };
      playback.next();
    }
    const { tick: ticks } = simulation;
    outcome = simulation.outcome();
    if (playback.desync) return { ok: false, ticks, outcome, desync: playback.desync };
    retryFault(simulation, script);
    return { ok: true, ticks, outcome };
  };
  try {
    started = from ? Playback.resume(game, script, from) : Playback.start(game, script, inMode(engine));
    return started.once(play);
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    return {
      ok: false,
      ticks: Math.max(0, error.tick - 1),
      outcome,
      fault: error,
      ...(started?.desync && { desync: started.desync }),
    };
  }
}

/** Plays the tick on which a recording failed, so that its replay fails for as long as the rules do. */
export function retryFault(simulation: Simulation, { ending }: Script): void {
  if (ending?.reason !== 'fault' || simulation.over) return;
  const cursor = new Cursor(simulation.game, ending, simulation.tick, simulation.inputs);
  cursor.next();
  simulation.checks = 'full';
  simulation.next(cursor.inputs, cursor.commands);
  simulation.outcome();
}
