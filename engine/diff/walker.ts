import { RetickError, type RuleError } from '../base/errors.ts';
import { engineOf } from '../game/engine.ts';
import type { GameEvent, Outcome } from '../game/state.ts';
import { checkFits } from '../run/cursor.ts';
import type { Simulation } from '../tick/simulation.ts';
import { type Change, listChanges } from './changes.ts';
import { equal } from './equal.ts';
import { descend, type Ignored, parseIgnored } from './ignore.ts';
import { Lockstep } from './lockstep.ts';
import { ticksWhereLogsPart } from './log-difference.ts';
import { type Side, SideRun } from './side-run.ts';
import { unseenChanges } from './unseen.ts';

export interface WalkOptions {
  /** Paths to leave out, as in `world.enemies[*].glow`. */
  readonly ignore?: readonly string[];
  /**
   * Whether both sides run the same code; by default, whether they have one `game` object.
   * If so, A runs for both while the logs agree, and no checkpoint is compared on the way.
   */
  readonly sameRules?: boolean;
  /** If false, the machines are compared only as far as a checkpoint covers them, so a state may be renamed. */
  readonly seesStateNames?: boolean;
  /** False in a page whose content policy forbids making code. The comparison is then slower. */
  readonly mayCompile?: boolean;
}

/** Where two runs first differ. */
export interface Difference {
  readonly tick: number;
  readonly changes: readonly Change[];
  readonly fault?: { readonly side: 'a' | 'b'; readonly error: RuleError };
  /** One log is the other cut short. */
  readonly byLength?: boolean;
}

export interface RunEnd {
  readonly ticks: number;
  readonly outcome: Outcome | null;
}

/** How two runs go on after their first difference. */
export interface Sequel {
  /** The same events, length, outcome and fault: whatever else differs is state only. */
  readonly alike: boolean;
  readonly ends: Readonly<Record<'a' | 'b', RunEnd>>;
  /** The first of the game's events that differs; null on a side that has no more. */
  readonly firstEvent?: Readonly<Record<'a' | 'b', GameEvent | null>>;
}

const MIN_SKIP_TICKS = 30;
const TICKS_A_SLICE = 240;

/** Plays two runs side by side, once: `search` goes to their first difference, and `playOn` from there to the end. */
export class Walker {
  readonly a: SideRun;
  readonly b: SideRun;
  readonly options: WalkOptions;
  readonly sameRules: boolean;
  /** The ticks on which the logs part. */
  readonly partings: readonly number[];
  private readonly ignored: Ignored;
  /** Key order, the sign of zero and the score on the way count only where both sides' checkpoints see them. */
  private readonly isExact: boolean;

  constructor(a: Side, b: Side, options: WalkOptions = {}) {
    const games = [a.replay.game, b.replay.game];
    if (games[0] !== games[1])
      throw new RetickError('wrong_game', `These are replays of different games, ${games.join(' and ')}.`);
    this.options = options;
    this.sameRules = options.sameRules ?? a.game === b.game;
    this.ignored = parseIgnored(options.ignore);
    for (const { game, replay } of [a, b]) checkFits(game, replay);
    this.isExact = [a, b].every(({ replay }) => engineOf(replay.engine).isExact);
    this.partings = ticksWhereLogsPart(a.replay, b.replay);
    this.a = new SideRun(a);
    try {
      this.b = new SideRun(b, !this.sameRules);
    } catch (error) {
      this.a.dispose();
      throw error;
    }
  }

  /** Both runs stay where it stops. */
  search(onProgress: (tick: number) => void): Difference | undefined {
    const { a, b, ignored, isExact, partings } = this;
    const { seesStateNames } = this.options;
    const isQuick = !this.sameRules && Lockstep.suits(a.side, b.side);
    const lockstep = isQuick ? new Lockstep(a, b, this.options.mayCompile) : undefined;
    const report = (tick: number): void => void (tick % TICKS_A_SLICE === 0 && onProgress(tick));
    let firstScores: Difference | undefined;
    for (let parting = 0; !a.fault && !b.fault; ) {
      const { tick } = a.simulation;
      const [one, other] = [a.comparable(seesStateNames), b.comparable(seesStateNames)];
      if (!equal(one, other, ignored, isExact)) {
        // A value such as NaN differs even from itself, and is the fault of the side that stored it.
        a.check();
        b.check();
        return this.earliestFault() ?? { tick, changes: listChanges(one, other, ignored, '', isExact) };
      }
      const changes = unseenChanges(a.simulation, b.simulation, ignored);
      if (changes.length > 0) return { tick, changes };
      if (isExact && !this.sameRules) firstScores ??= this.compareScores(tick);
      if (a.fault || b.fault) break;
      if (a.done && b.done) return this.compareEndings(tick) ?? firstScores;
      if (a.done || b.done) return this.compareLengths(tick);
      report(tick);

      // Equal states under the same rules stay equal until the logs part, so one side can run for both.
      while ((partings[parting] ?? Infinity) <= tick) parting++;
      const lastSharedTick = Math.min((partings[parting] ?? Infinity) - 1, a.side.replay.ticks, b.side.replay.ticks);
      const isFar = this.sameRules && lastSharedTick - tick >= MIN_SKIP_TICKS;
      if (isFar && isSameKeyframe(a.simulation, b.simulation)) this.skipTo(lastSharedTick, onProgress);
      else if (lockstep?.isReady) lockstep.run(report);
      else {
        a.runTo(tick + 1);
        b.runTo(tick + 1);
      }
    }
    return this.earliestFault();
  }

  /** Give it the tick that `search` found. The events before that tick are equal, so none of them is kept. */
  playOn(fromTick: number): Sequel {
    const { a, b, ignored } = this;
    const [left, right] = [playToEnd(a, fromTick), playToEnd(b, fromTick)];
    const inEvents = descend(ignored, 'events');
    const inEachEvent = inEvents && descend(inEvents, '*');
    const longer = left.length > right.length ? left : right;
    const index = inEachEvent ? longer.findIndex((_, at) => !equal(left[at], right[at], inEachEvent)) : -1;
    const endsAlike = a.ticks === b.ticks && this.outcomeChanges().length === 0;
    return {
      alike: index < 0 && endsAlike && a.fault?.message === b.fault?.message,
      ends: { a: { ticks: a.ticks, outcome: a.outcome }, b: { ticks: b.ticks, outcome: b.outcome } },
      ...(index >= 0 && { firstEvent: { a: left[index] ?? null, b: right[index] ?? null } }),
    };
  }

  /** Hands itself to `use`, and then disposes of both runs. */
  once<Result>(use: (walker: this) => Result): Result {
    try {
      return use(this);
    } finally {
      this.dispose();
    }
  }

  dispose(): void {
    this.a.dispose();
    this.b.dispose();
  }

  private skipTo(tick: number, onProgress: (tick: number) => void): void {
    const { a, b } = this;
    while (!a.done && a.ticks < tick) {
      a.runTo(Math.min(tick, a.ticks + TICKS_A_SLICE), false);
      onProgress(a.ticks);
    }
    if (!a.fault) a.check();
    if (!a.fault) b.catchUpWith(a);
  }

  private earliestFault(): Difference | undefined {
    const side = (this.b.fault?.tick ?? Infinity) < (this.a.fault?.tick ?? Infinity) ? 'b' : 'a';
    const error = this[side].fault;
    return error && { tick: error.tick, changes: [], fault: { side, error } };
  }

  private outcomeChanges(): Change[] {
    return listChanges({ outcome: this.a.outcome }, { outcome: this.b.outcome }, this.ignored);
  }

  private compareScores(tick: number): Difference | undefined {
    const [a, b] = [this.a.score(), this.b.score()];
    if (a === b) return undefined;
    const changes = listChanges({ outcome: { score: a } }, { outcome: { score: b } }, this.ignored);
    return changes.length > 0 ? { tick, changes } : undefined;
  }

  /** Both runs stop here, in equal states. A recorded fault that both still have is no difference. */
  private compareEndings(tick: number): Difference | undefined {
    const { a, b } = this;
    a.conclude();
    b.conclude();
    if (!a.outcome || !b.outcome) return this.earliestFault();
    const changes = this.outcomeChanges();
    if (changes.length > 0) return { tick, changes };
    if (a.fault?.message === b.fault?.message) return undefined;
    return { ...this.earliestFault()!, byLength: !equal(a.side.replay.ending, b.side.replay.ending) };
  }

  /** One run stops here, and the other goes on. */
  private compareLengths(tick: number): Difference {
    const overOf = ({ simulation }: SideRun): unknown => ({ outcome: { over: simulation.over } });
    const changes = listChanges(overOf(this.a), overOf(this.b), this.ignored);
    if (changes.length > 0) return { tick, changes };
    const [a, b] = [this.a, this.b].map((run) => (run.done ? tick : run.side.replay.ticks));
    const byLength = this.a.simulation.over === this.b.simulation.over;
    return { tick: tick + 1, changes: [{ path: 'ticks', a, b, kind: 'value' }], byLength };
  }
}

function isSameKeyframe(one: Simulation, other: Simulation): boolean {
  return one.engine === other.engine && equal(one.peekKeyframe().state, other.peekKeyframe().state, undefined, true);
}

function playToEnd(run: SideRun, fromTick: number): GameEvent[] {
  const events = run.events;
  run.isCompared = false;
  while (!run.done) {
    run.runTo(run.ticks + 1);
    if (!run.fault && run.simulation.events.length > 0) events.push(...run.events);
  }
  run.conclude();
  return events.filter(({ tick }) => tick >= fromTick);
}
