import { findMismatch } from '../../../engine/base/index.ts';
import { type Game, presenceOf } from '../../../engine/game/index.ts';
import type { Log, Script } from '../../../engine/replay/index.ts';
import { cutAt } from '../explore/trail.ts';
import { type Failure, findFailure } from './failure.ts';

export interface FailingRun {
  /** Its last tick is the one that fails. */
  readonly script: Script;
  readonly failure: Failure;
}

// Counted in ticks rather than seconds, so that a seed gives the same file on every machine.
const BUDGET_TICKS = 3_000_000;

/** Removes inputs, moves, commands, seats, setup fields and waiting time, keeping each removal if the same failure still happens. */
export function shrink(load: () => Game, found: FailingRun): FailingRun {
  return new Shrinker(load, found).run();
}

class Shrinker {
  /** Gives a fresh game for each attempt, so that the failure does not depend on the attempts before it. */
  private readonly load: () => Game;
  private script: Script;
  private failure: Failure;
  private ticksLeft = BUDGET_TICKS;
  /** With fewer inputs the failure may come later, so each attempt may run twice as long as the original did. */
  private readonly maxTryTicks: number;

  constructor(load: () => Game, { script, failure }: FailingRun) {
    this.load = load;
    this.failure = failure;
    this.script = cutAt(script, failure.tick);
    this.maxTryTicks = 2 * failure.tick;
  }

  run(): FailingRun {
    for (let before: Script | undefined; before !== this.script; ) {
      before = this.script;
      this.dropEntries('commands');
      this.dropEntries('moves');
      this.dropEntries('inputs');
      this.dropLastSeat();
      this.dropSetupFields();
      this.simplifyInputs();
      this.closeGaps();
    }
    return { script: this.script, failure: this.failure };
  }

  private dropEntries(list: keyof Log): void {
    const entries = (): readonly unknown[] => this.script[list] ?? [];
    for (let size = entries().length; size > 0; size = size === 1 ? 0 : Math.ceil(size / 2)) {
      for (let at = 0; at < entries().length; ) {
        if (!this.attempt({ [list]: entries().toSpliced(at, size) }, this.maxTryTicks)) at += size;
      }
    }
  }

  private dropLastSeat(): void {
    const { players, inputs, moves = [] } = this.script;
    if (players === undefined || players <= this.load().seats.min) return;
    const isUsed = [...inputs, ...moves, ...presenceOf(this.script)].some(({ player }) => player === players - 1);
    if (!isUsed) this.attempt({ players: players - 1 }, this.maxTryTicks);
  }

  private dropSetupFields(): void {
    for (const field of Object.keys(this.script.setup)) {
      const { [field]: _, ...setup } = this.script.setup;
      if (!findMismatch(this.load().setup, setup, '')) this.attempt({ setup }, this.maxTryTicks);
    }
  }

  private simplifyInputs(): void {
    for (let index = 0; index < this.script.inputs.length; index++) {
      const { held, axes } = this.script.inputs[index]!;
      for (const name of [...held, ...Object.keys(axes ?? {})]) {
        const entry = this.script.inputs[index];
        if (!entry) return;
        const { [name]: _, ...otherAxes } = entry.axes ?? {};
        const simpler = { ...entry, held: entry.held.filter((button) => button !== name), axes: otherAxes };
        this.attempt({ inputs: this.script.inputs.with(index, simpler) });
      }
    }
  }

  /**
   * Shortens the wait before each entry by moving it and all later entries earlier. Tries the whole wait, then half,
   * then a quarter.
   */
  private closeGaps(): void {
    for (let index = 0; index < this.busyTicks().length; index++) {
      for (let share = 1; share <= 4; share *= 2) {
        const [previous = 0, from = 0] = [this.busyTicks()[index - 1], this.busyTicks()[index]];
        const saved = Math.floor((from - previous - 1) / share);
        if (saved <= 0) break;
        const shift = <Entry extends { tick: number }>(entry: Entry): Entry =>
          entry.tick < from ? entry : { ...entry, tick: entry.tick - saved };
        const { inputs, commands, moves, ticks } = this.script;
        if (this.attempt({ inputs: inputs.map(shift), commands: commands.map(shift), moves: moves?.map(shift) }, ticks))
          break;
      }
    }
  }

  private busyTicks(): number[] {
    const { inputs, commands, moves = [] } = this.script;
    return [...new Set([...inputs, ...commands, ...moves].map(({ tick }) => tick))].sort((a, b) => a - b);
  }

  private attempt(change: Partial<Script>, ticks = this.script.ticks): boolean {
    if (this.ticksLeft <= 0) return false;
    const candidate = { ...this.script, ...change, ticks };
    const failure = findFailure(this.load(), candidate);
    this.ticksLeft -= 1 + (failure?.tick ?? ticks);
    if (failure?.identity !== this.failure.identity) return false;
    this.script = cutAt(candidate, failure.tick);
    this.failure = failure;
    return true;
  }
}
