import { duplicate, RuleError } from '../../../../engine/base/index.ts';
import type { Game, State } from '../../../../engine/game/index.ts';
import type { Script } from '../../../../engine/replay/index.ts';
import { Playback } from '../../../../engine/run/index.ts';
import { PlayClock } from './play-clock.ts';

/** A replay that plays by the race's clock. Give each a game of its own, in case that keeps state in its modules. */
export class Ghost {
  readonly clock: PlayClock;
  /** The score at each tick of the clock so far. */
  readonly scores: number[];
  /** It stopped short, since the replay does not play as it was recorded. */
  isBroken = false;
  private readonly playback: Playback;

  constructor(game: Game, replay: Script) {
    this.playback = Playback.start(game, replay);
    this.clock = new PlayClock(game, this.playback.simulation.outcome());
    this.scores = [this.clock.outcome.score];
  }

  get isDone(): boolean {
    return this.isBroken || this.playback.done;
  }

  /** Safe to hand to a view. */
  get state(): State {
    return duplicate(this.playback.simulation.peek());
  }

  /** Plays up to a tick of the clock, but no longer than this: it catches up on later calls. */
  runTo(tick: number, milliseconds: number): void {
    const { playback, clock } = this;
    const { simulation } = playback;
    const until = performance.now() + milliseconds;
    try {
      while (!this.isDone && clock.ticks < tick && performance.now() < until) {
        const wasIdle = this.isIdle();
        const events = playback.next();
        clock.note(wasIdle, simulation.outcome(), events);
        this.scores[clock.ticks] = clock.outcome.score;
        playback.audit();
        this.isBroken = playback.desync !== undefined;
      }
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      this.isBroken = true;
    }
  }

  dispose(): void {
    this.playback.simulation.dispose();
  }

  private isIdle(): boolean {
    const { game, world, machines } = this.playback.simulation;
    try {
      return game.idle(duplicate(world), machines);
    } catch {
      return false;
    }
  }
}
