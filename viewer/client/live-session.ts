import { duplicate, messageOf, Pacer } from '../../engine/base/index.ts';
import type { Command, Game, GameEvent, Move, Outcome, State } from '../../engine/game/index.ts';
import { type Input, sameInput } from '../../engine/game/index.ts';
import { entriesOfCommands, type Recorder } from '../../engine/run/index.ts';
import { type PlayerBindings, resolveBindings } from './input/bindings.ts';
import { InputState } from './input/input-state.ts';
import { LiveTicker } from './live-ticker.ts';
import type { Progress } from './upload.ts';

export type Phase = 'ready' | 'playing' | 'paused' | 'ended';

export interface SessionListener {
  /** Takes each piece of the replay file, in order. */
  save(bytes: Uint8Array<ArrayBuffer>, progress: Progress): void;
  phaseChanged(): void;
}

/** If the tab is killed, it loses at most this much play, plus any write that had not finished. */
const SAVE_MILLISECONDS = 1000;
/** A press this soon after the end was meant for the game, so it must not dismiss the result. */
const RESULT_MILLISECONDS = 1500;
const RESTART_BUTTONS = ['confirm', 'start'];
/** More presses than this are play, even if the game has waited for each. */
const MAX_MENU_PRESSES = 8;

/** Whether a press, so long after the end, asks to play again. */
export function isRestart(button: string, millisecondsSinceEnd: number): boolean {
  return RESTART_BUTTONS.includes(button) && millisecondsSinceEnd > RESULT_MILLISECONDS;
}

/** One run of live play: it turns frames and input into recorded ticks. Nothing is saved until play has begun. */
export class LiveSession {
  readonly recorder: Recorder;
  readonly game: Game;
  readonly input: InputState;
  /** The devices of each seat. */
  readonly bindings: readonly PlayerBindings[];
  phase: Phase;
  /** Why the run ended, if neither the game nor the player ended it. */
  problem: { readonly kind: 'fault' | 'limit'; readonly message: string } | undefined;
  /** The run cannot start, because the player has changed the setup to one that the game refuses. */
  isBlocked = false;
  /** Called when the player presses the game's own confirm button after the end. */
  onRestart: () => void = () => {};
  private readonly listener: SessionListener;
  private readonly ticker: LiveTicker;
  private readonly pacer: Pacer;
  private readonly firstTick: number;
  private readonly firstScore: number | undefined;
  /** The player has done more than look around the screen that the game first waited on. */
  private hasBegun: boolean;
  private presses = 0;
  private commands: Command[] = [];
  private savedAt = -Infinity;
  private framedAt = 0;
  private endedAt = 0;

  constructor(recorder: Recorder, listener: SessionListener) {
    this.recorder = recorder;
    this.ticker = new LiveTicker(recorder);
    this.listener = listener;
    this.game = recorder.simulation.game;
    this.pacer = new Pacer(this.game.tickRate);
    this.firstTick = recorder.ticks;
    this.firstScore = this.outcome?.score;
    // An `idle` that looks at nothing, as in a puzzle, does not stand for a title screen.
    this.hasBegun = !this.isIdle || this.game.idle.length === 0;
    this.phase = recorder.ending ? 'ended' : 'ready';
    this.input = new InputState(this.game.input, recorder.simulation.inputs);
    this.bindings = resolveBindings({ input: this.game.input, players: recorder.simulation.players });
    this.input.onPress = (button) => this.pressed(button);
  }

  get ticks(): number {
    return this.recorder.ticks;
  }

  /** Safe to hand to a view: nothing that it does to this can reach the recording. */
  get state(): State {
    return duplicate(this.recorder.simulation.peek());
  }

  /** The game waits for input, as on its title or its own pause screen. */
  get isIdle(): boolean {
    const { world, machines } = this.recorder.simulation;
    try {
      // Only live play asks this, so whatever it wrote into the world itself would be missing from the replay.
      return this.game.idle(duplicate(world), machines);
    } catch {
      // Idling only saves ticks, so a failing `idle` is no reason to end a run.
      return false;
    }
  }

  get outcome(): Outcome | undefined {
    try {
      return this.recorder.simulation.outcome();
    } catch {
      // The next tick meets the same error, and reports it.
      return undefined;
    }
  }

  /** How far the clock has come towards the next tick, from 0 to 1. */
  get fraction(): number {
    return this.phase === 'playing' ? this.pacer.fraction : 1;
  }

  resume(): void {
    if (this.isBlocked || (this.phase !== 'ready' && this.phase !== 'paused')) return;
    this.pacer.reset();
    this.enter('playing');
  }

  pause(): void {
    this.input.release();
    if (this.phase !== 'playing') return;
    this.input.skipToPresent();
    this.save();
    this.enter('paused');
  }

  /** Plays a command or a move on the next tick, even in an idle game. Throws, and the run goes on, if the game does not accept it. */
  command(command: Command | Move): void {
    if (this.phase === 'ended' || this.isBlocked) return;
    this.queue(command);
    this.hasBegun = true;
    this.resume();
  }

  /** Like `command`, but it waits for the player to start the run. */
  queue(command: Command | Move): void {
    this.commands = entriesOfCommands(
      this.game,
      [...this.commands, command],
      this.recorder.ticks + 1,
      this.bindings.length,
    );
  }

  /** A player who sees no picture may never get past the title screen, so the run is kept however little was played. */
  noteViewCrash(error: unknown, stack?: string, view?: number): void {
    this.recorder.noteViewCrash(error, stack, view);
    this.hasBegun = true;
  }

  end(problem?: LiveSession['problem'], saves = true): void {
    if (this.phase === 'ended') return;
    this.problem = problem;
    this.endedAt = this.framedAt;
    this.recorder.quit();
    if (saves) this.save();
    this.enter('ended');
  }

  /** Ends the run for good, and frees the game's resources. */
  close(): void {
    this.end();
    this.save();
    this.recorder.dispose();
  }

  /** The player ends the run on purpose, so it is kept however little was played. */
  finish(): void {
    this.hasBegun = true;
    this.end();
  }

  /**
   * Runs the ticks that are due in this frame, and gives their events. `stepped` follows each, even one that an idle game
   * lets pass. `framed` comes before the saving, so that a view's crash on the last tick is still in the file.
   */
  frame(
    milliseconds: number,
    stepped?: () => void,
    framed?: (events: GameEvent[], milliseconds: number) => void,
  ): GameEvent[] {
    this.framedAt = milliseconds;
    const events: GameEvent[] = [];
    for (let due = this.pacer.ticksDue(milliseconds); due > 0 && this.phase === 'playing'; due--) {
      const inputs = this.input.take();
      if (!this.isIdle || this.hasNews(inputs)) events.push(...this.tick(inputs));
      stepped?.();
    }
    try {
      framed?.(events, milliseconds);
    } finally {
      const isDue = this.recorder.ending || milliseconds - this.savedAt >= SAVE_MILLISECONDS;
      if (isDue && this.save()) this.savedAt = milliseconds;
    }
    return events;
  }

  private pressed(button: string): void {
    this.presses += 1;
    if (this.phase !== 'ended') this.resume();
    else if (isRestart(button, this.framedAt - this.endedAt)) this.onRestart();
  }

  private hasNews(inputs: readonly Input[]): boolean {
    const before = this.recorder.simulation.inputs;
    const isActive = (input: Input, player: number): boolean =>
      !sameInput(input, before[player]!) || Object.values(input).includes(true);
    return this.commands.length > 0 || inputs.some(isActive);
  }

  private tick(inputs: readonly Input[]): readonly GameEvent[] {
    const { recorder } = this;
    if (recorder.full) {
      this.end({
        kind: 'limit',
        message: `A replay can hold no more than this, so it ends at tick ${recorder.ticks}.`,
      });
      return [];
    }
    try {
      const events = this.ticker.tick(inputs, this.commands.splice(0));
      this.hasBegun ||=
        !this.isIdle ||
        recorder.simulation.over ||
        this.outcome?.score !== this.firstScore ||
        this.presses > MAX_MENU_PRESSES;
      if (recorder.ending) this.end(undefined, false);
      return events;
    } catch (error) {
      console.error(error);
      this.end({ kind: 'fault', message: messageOf(error) });
      return [];
    }
  }

  /** Hands the listener what has been played since the last time. False if there is nothing. */
  save(): boolean {
    const { recorder } = this;
    const wasPlayed = (this.hasBegun && recorder.ticks > this.firstTick) || recorder.ending?.reason === 'fault';
    const bytes = wasPlayed ? recorder.flush() : undefined;
    if (bytes) this.listener.save(bytes, { ticks: recorder.ticks, ended: recorder.ending !== undefined });
    return bytes !== undefined;
  }

  private enter(phase: Phase): void {
    this.phase = phase;
    this.listener.phaseChanged();
  }
}
