import { RuleError } from '../base/errors.ts';
import { duplicate } from '../base/json.ts';
import { equal } from '../diff/equal.ts';
import { type Input, sameInput } from '../game/input.ts';
import type { Command } from '../game/state.ts';
import type { ReadonlyLog } from '../replay/types.ts';
import { Cursor } from '../run/cursor.ts';
import { Simulation } from '../tick/simulation.ts';
import type { EventFilter } from './event-filter.ts';

interface Played {
  readonly inputs: readonly Input[];
  readonly commands: readonly Command[];
}

/** The simulation on screen. It runs ahead of the confirmed one on guesses, and starts again from it when one was wrong. */
export class Prediction<World> {
  /** Undefined until the first `reconcile`. */
  simulation: Simulation<World> | undefined;
  private readonly events: EventFilter;
  /** What it played on each tick that is not confirmed yet. */
  private readonly guesses = new Map<number, Played>();
  private wrongTick: number | undefined;
  private lastAhead: ReadonlyLog | undefined;
  /** On these guesses the game is over here, or fails on the next tick. */
  private endTick = Infinity;

  constructor(events: EventFilter) {
    this.events = events;
  }

  /** Its ticks from this one on cannot be trusted. */
  distrust(tick: number): void {
    if (tick >= (this.wrongTick ?? Infinity)) return;
    this.wrongTick = tick;
    this.events.undo(tick);
  }

  /** Call it after each tick of the confirmed simulation, with what that played. */
  confirm(confirmed: Simulation<World>, played: Played): void {
    const { tick } = confirmed;
    if (!isSame(this.guesses.get(tick), played)) this.distrust(tick);
    this.guesses.delete(tick);
    if (this.wrongTick !== undefined) this.events.add(confirmed.events);
  }

  /**
   * Rolls back to the confirmed simulation if a guess has turned out wrong, or `ahead` now gives another.
   * Gives the depth of the rollback: how many ticks were on screen that should not have been.
   */
  reconcile(confirmed: Simulation<World>, ahead: ReadonlyLog): number {
    if (ahead === this.lastAhead && this.wrongTick === undefined) return 0;
    this.lastAhead = ahead;
    const shownTick = this.simulation?.tick ?? 0;
    const cursor = new Cursor(confirmed.game, ahead, confirmed.tick, confirmed.inputs);
    for (let tick = confirmed.tick + 1; tick <= shownTick && this.wrongTick === undefined; tick++) {
      cursor.next();
      if (!isSame(this.guesses.get(tick), cursor)) this.distrust(tick);
    }
    const { wrongTick } = this;
    if (this.simulation && wrongTick === undefined) return 0;
    this.restart(confirmed, Infinity);
    return Math.max(0, shownTick + 1 - (wrongTick ?? Infinity));
  }

  runTo(tick: number, confirmed: Simulation<World>, ahead: ReadonlyLog): void {
    const simulation = this.simulation!;
    if (simulation.tick >= Math.min(tick, this.endTick)) return;
    const cursor = new Cursor(simulation.game, ahead, simulation.tick, simulation.inputs);
    try {
      while (simulation.tick < Math.min(tick, this.endTick)) {
        cursor.next();
        const { inputs, commands } = cursor;
        this.events.add(simulation.next(inputs, commands));
        this.guesses.set(simulation.tick, { inputs, commands });
        if (simulation.over) this.endTick = simulation.tick;
      }
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      // A guess may lead to a fault that the real inputs never reach, so it waits before that tick.
      this.restart(confirmed, error.tick - 1);
      this.runTo(tick, confirmed, ahead);
    }
  }

  dispose(): void {
    this.simulation?.dispose();
  }

  private restart(confirmed: Simulation<World>, endTick: number): void {
    this.events.undo(confirmed.tick + 1);
    this.simulation?.dispose();
    const keyframe = confirmed.peekKeyframe();
    // The machines' states never change in place, so both simulations can hold them.
    const { machines, ...changing } = keyframe.state;
    this.simulation = new Simulation(confirmed.game, { ...keyframe, state: { ...duplicate(changing), machines } });
    this.guesses.clear();
    this.wrongTick = undefined;
    this.endTick = endTick;
  }
}

function isSame(guess: Played | undefined, { inputs, commands }: Played): boolean {
  if (!guess) return false;
  return (
    guess.inputs.every((input, player) => input === inputs[player] || sameInput(input, inputs[player]!)) &&
    (guess.commands === commands || equal(guess.commands, commands))
  );
}
