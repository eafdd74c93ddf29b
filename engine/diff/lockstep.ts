import { RuleError } from '../base/errors.ts';
import type { MachineStates } from '../game/statechart/machine-state.ts';
import { Simulation } from '../tick/simulation.ts';
import { equal } from './equal.ts';
import { ANY_PLACE, rootOf } from './places.ts';
import type { Side, SideRun } from './side-run.ts';
import { WorldPair } from './world-pair.ts';

const MAX_REST_TICKS = 1200;

/**
 * The quick way through the ticks on which two runs under different rules are exactly alike. One walk over both worlds
 * does for the comparison, for B's state check, and for seeing that B's `outcome` has not made them differ.
 */
export class Lockstep {
  private readonly a: SideRun;
  private readonly b: SideRun;
  private readonly worlds: WorldPair;
  /** The last that were found alike. A machine's state is replaced whole. */
  private machines: readonly MachineStates[] = [];
  private restTicks = 1;
  private nextTick = 0;

  constructor(a: SideRun, b: SideRun, mayCompile = true) {
    this.a = a;
    this.b = b;
    this.worlds = new WorldPair(mayCompile ? rootOf(a.side.game.id) : ANY_PLACE);
  }

  /** A new `outcome` needs a look of its own, since what it writes could undo a difference. So do resources. */
  static suits({ game: a }: Side, { game: b }: Side): boolean {
    return !a.resources && !b.resources && String(a.outcome) === String(b.outcome);
  }

  /** After a stop it rests, longer each time, since the difference that stopped it may be one that is ignored. */
  get isReady(): boolean {
    return this.a.simulation.tick >= this.nextTick;
  }

  /** Plays both up to the first tick that needs a closer look, and leaves them there as `runTo` would. */
  run(onTick: (tick: number) => void): void {
    const { a, b } = this;
    const { simulation } = b;
    const { checks } = simulation;
    simulation.checks = 'none';
    for (let tick = simulation.tick + 1; ; tick++) {
      a.runTo(tick);
      b.runTo(tick);
      if (a.done || b.done || b.simulation !== simulation || !this.areAlike(checks !== 'none')) break;
      onTick(tick);
    }
    simulation.checks = checks;
    if (checks !== 'none' && !b.fault) b.recheck(() => this.blameOutcome());
    this.nextTick = simulation.tick + this.restTicks;
    this.restTicks = Math.min(2 * this.restTicks, MAX_REST_TICKS);
  }

  private areAlike(isChecked: boolean): boolean {
    const { worlds } = this;
    const [a, b] = [this.a.simulation, this.b.simulation];
    try {
      if (isChecked && a.score !== (b.checkedOutcome.score || 0)) return false;
      if (!areSameWords(a.randomWords, b.randomWords) || !worlds.areSame(a.world, b.world)) return false;
      if (isChecked) worlds.roll.check(worlds.valueCount, b.tick % b.game.tickRate === 0);
    } catch {
      // The closer look names the cause.
      return false;
    }
    if (a.events.length + b.events.length > 0 && !equal(a.events, b.events, undefined, true)) return false;
    if (this.machines[0] === a.machineStates && this.machines[1] === b.machineStates) return true;
    this.machines = [a.machineStates, b.machineStates];
    return equal(a.machineStates, b.machineStates, undefined, true);
  }

  /** Throws if B's world is what its `outcome` makes of A's. The ticks were then alike, and `outcome` has written. */
  private blameOutcome(): void {
    const { a, b } = this;
    if (a.fault || a.simulation.engine !== b.simulation.engine) return;
    if (equal(a.simulation.world, b.simulation.world, undefined, true)) return;
    const trial = Simulation.restore(b.side.game, a.simulation.peekKeyframe());
    try {
      trial.distrust();
      trial.outcome();
    } catch (error) {
      if (error instanceof RuleError && equal(trial.world, b.simulation.world, undefined, true)) throw error;
    }
  }
}

function areSameWords(a: Uint32Array, b: Uint32Array): boolean {
  return a[0] === b[0] && a[1] === b[1] && a[2] === b[2] && a[3] === b[3];
}
