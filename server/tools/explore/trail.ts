import {
  type Command,
  completeInputs,
  type Game,
  isMove,
  type PartialInput,
  sameInput,
} from '../../../engine/game/index.ts';
import { appendCommands, entryOfInput, logBetween, type Script } from '../../../engine/replay/index.ts';
import { Playback } from '../../../engine/run/index.ts';
import { type Keyframe, Simulation } from '../../../engine/tick/index.ts';
import { type Feature, featureOfBranch, readEvent, readWorld } from './features.ts';
import type { MarkedRules, Marks } from './marked.ts';

/** Play from tick 0, and the branches that it ran. */
export interface Play {
  readonly script: Script;
  readonly marks: Marks;
}

/** A tick of some play, to which a trail can come back. */
export interface Camp extends Play {
  readonly keyframe: Keyframe;
}

/** The world is also read whenever the input changes, a move is made, or something new happens. */
const TICKS_BETWEEN_READINGS = 16;

/** Plays the marked rules, writes down the script, and tells what each tick reached. */
export class Trail {
  readonly game: Game;
  script!: Script;
  simulation!: Simulation;
  isOver = false;
  /** Every branch that ran, also in play that was taken back. */
  readonly allMarks: Marks;
  private readonly marks: Marks;
  private readonly note: (feature: Feature) => void;
  private hasNewBranch = false;
  private isRule = true;

  constructor(rules: MarkedRules, note: (feature: Feature) => void) {
    this.note = note;
    this.marks = new Uint8Array(rules.branches.length);
    this.allMarks = this.marks.slice();
    this.game = rules.load(this.marks, (branch) => {
      if (!this.isRule) return;
      this.marks[branch] = this.allMarks[branch] = 1;
      this.hasNewBranch = true;
      note(featureOfBranch(branch));
    });
  }

  get play(): Play {
    return { script: this.script, marks: this.marks.slice() };
  }

  /** Plays a script to its end, to go on from there. */
  begin(script: Script): void {
    this.script = cutAt(script, script.ticks);
    const playback = Playback.start(this.game, script);
    this.simulation = playback.simulation;
    // The run that made the script has checked these ticks.
    this.simulation.checks = 'none';
    playback.runTo(script.ticks);
    this.simulation.checks = 'quick';
    this.isOver = this.simulation.over;
  }

  camp(): Camp {
    return { ...this.play, script: cutAt(this.script, this.script.ticks), keyframe: this.simulation.keyframe() };
  }

  returnTo({ script, marks, keyframe }: Camp): void {
    this.script = cutAt(script, script.ticks);
    this.marks.set(marks);
    this.simulation.dispose();
    this.simulation = Simulation.restore(this.game, keyframe);
    this.simulation.checks = 'quick';
    this.isOver = this.simulation.over;
  }

  /** Asks the players, or an invariant. A function of the rules that only they call has not run as a rule. */
  aside<Result>(ask: (simulation: Simulation) => Result): Result {
    this.isRule = false;
    try {
      return ask(this.simulation);
    } finally {
      this.isRule = true;
    }
  }

  /** If a rule fails, the script ends on its tick, and the `RuleError` is thrown on. */
  next(partials: readonly PartialInput[], commands: readonly Command[]): void {
    const { game, script, simulation } = this;
    const inputs = completeInputs(game.input, simulation.players, partials);
    const tick = ++script.ticks;
    const entryCount = script.inputs.length;
    inputs.forEach((input, player) => {
      if (!sameInput(input, simulation.inputs[player]!))
        script.inputs.push(entryOfInput(game.input, input, tick, player));
    });
    appendCommands(
      script,
      commands.map((command) => ({ tick, ...command })),
    );
    const hasChanged = script.inputs.length > entryCount;
    this.hasNewBranch = false;
    for (const event of simulation.next(hasChanged ? inputs : simulation.inputs, commands)) readEvent(event, this.note);
    this.isOver = simulation.over;
    if (hasChanged || commands.some(isMove) || this.hasNewBranch || tick % TICKS_BETWEEN_READINGS === 0)
      readWorld(simulation.world, this.note);
  }
}

export function cutAt(script: Script, ticks: number): Script {
  return { ...script, ticks, ...logBetween(script, 0, ticks) };
}
