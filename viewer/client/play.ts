import type { Game, GameEvent, Move, Outcome, State } from '../../engine/game/index.ts';
import { completeInput, completeMove, PLAY_MODULES, readMachines } from '../../engine/game/index.ts';
import { beginSiteRun } from './begin-run.ts';
import { runFrames } from './frames.ts';
import { holdWhilePressed, listenToPointer } from './input/pointer.ts';
import type { LiveSession, Phase } from './live-session.ts';
import type { Cartridge, PlayOptions, RunOptions } from './play-options.ts';
import { SiteRecording, type UploadStanding } from './site-recording.ts';

/**
 * Plays a game in this page, and records it. The first run is `ready`, and starts on the player's first press or move.
 *
 * @example
 * import cartridge from './game.ts?retick';
 *
 * const run = await play(cartridge, {
 *   element: canvas,
 *   onFrame: ({ state }) => draw(state.world),
 *   onChange: ({ link }) => (share.href = link ?? ''),
 * });
 */
export async function play<World>(cartridge: Cartridge<World>, options: PlayOptions<World> = {}): Promise<Play<World>> {
  return new Play(cartridge, await freshGame(cartridge), options);
}

/** Each run gets the game's modules as new, as the verifier will have them. */
async function freshGame<World>({ rules, prepare }: Cartridge<World>): Promise<Game<World>> {
  const game = rules((name) => PLAY_MODULES[name]).default!;
  await prepare?.(game as Game);
  return game;
}

/** A game being played in this page. It stands for the present run, and for the next after `again`. */
export class Play<World = unknown> {
  /** The latest state. */
  state!: State<World>;
  private readonly cartridge: Cartridge<World>;
  private readonly options: PlayOptions<World>;
  private readonly recording: SiteRecording;
  private session!: LiveSession;
  private devices: AbortController | undefined;
  private isStopped = false;
  private hasViewCrashed = false;
  private lastReport = '';

  /** @internal */
  constructor(cartridge: Cartridge<World>, game: Game<World>, options: PlayOptions<World>) {
    const { server = cartridge.server } = options;
    this.cartridge = cartridge;
    this.options = options;
    this.recording = new SiteRecording(game, { ...options, server }, () => this.changed());
    this.begin(game, {});
  }

  get game(): Game<World> {
    return this.session.game as Game<World>;
  }

  get phase(): Phase {
    return this.session.phase;
  }

  /** The game's own `outcome`, now. Undefined if that has failed. */
  get outcome(): Outcome | undefined {
    return this.session.outcome;
  }

  /** Why the run ended, if neither the game nor the player ended it. */
  get problem(): string | undefined {
    return this.session.problem?.message;
  }

  get upload(): UploadStanding {
    return this.recording.standing;
  }

  /** The replay's page, to share. Undefined until something is recorded for a server. */
  get link(): string | undefined {
    return this.upload.link;
  }

  /** The run as a `.retick` file, up to this tick. */
  get file(): Blob {
    this.session.save();
    return this.recording.file;
  }

  /** Presses or releases one of the game's buttons. */
  hold(button: string, isDown: boolean, player = 0): void {
    this.checkInput(button, 0);
    this.session.input.hold(player, button, 'page', isDown);
  }

  /** Sets one of the game's axes, as a stick of your own would. */
  aim(axis: string, value: number, player = 0): void {
    this.checkInput(axis, value);
    this.session.input.moveAxis(player, axis, value);
  }

  /**
   * Holds a button for as long as a finger or the mouse presses the element.
   *
   * @example run.bindButton(document.querySelector('#jump'), 'jump')
   */
  bindButton(element: HTMLElement, button: string, player = 0): void {
    this.checkInput(button, 0);
    holdWhilePressed(element, (finger, isDown) => this.session.input.hold(player, button, finger, isDown));
  }

  /**
   * Plays a move on the next tick. It throws, and the run goes on, if the game refuses the name or the arguments.
   *
   * @example run.move('guess', 'crane')
   * @example run.move({ name: 'guess', player: 1 }, 'crane')
   */
  move(move: string | Pick<Move, 'name' | 'player'>, ...args: unknown[]): void {
    this.session.command(completeMove({ ...(typeof move === 'string' ? { name: move } : move), args }));
  }

  /** Like `move`, for one of the game's debug commands. The run is then unranked. */
  command(name: string, ...args: unknown[]): void {
    this.session.command({ name, args });
  }

  /** Starts a run that is ready, or goes on with one that is paused. The player's next press does the same. */
  resume(): void {
    this.session.resume();
  }

  pause(): void {
    this.session.pause();
  }

  /** Ends the run here, and keeps it. */
  end(): void {
    this.session.finish();
  }

  /**
   * Ends this run, and makes the next one ready. What is not given is as it was given to `play`.
   *
   * @example await run.again({ setup: { level: 2 }, labels: { level: '2' } })
   */
  async again(options: RunOptions = {}): Promise<void> {
    const game = await freshGame(this.cartridge);
    if (!this.isStopped) this.begin(game, options);
  }

  /** Ends the run for good: no more frames or input. What was recorded is still sent. */
  stop(): void {
    this.isStopped = true;
    this.devices?.abort();
    this.session.close();
  }

  /** Agreeing records the present run from its start. Withdrawing stops that, and clears what waits in the browser. */
  setConsent(agrees: boolean): void {
    this.recording.setConsent(agrees);
    this.changed();
  }

  /** Saves `file` on the player's device. */
  download(): void {
    this.session.save();
    this.recording.download();
  }

  /** Throws here, and not in some later tick, for a name that the game lacks or a value that is no number. */
  private checkInput(name: string, value: number): void {
    completeInput(this.game.input, { [name]: value });
  }

  private begin(game: Game<World>, chosen: RunOptions): void {
    const options = { ...this.options, ...chosen, cartridge: this.cartridge.hash };
    this.session = beginSiteRun(game as Game, this.recording, options, this.session, () => this.changed());
    this.devices?.abort();
    this.session.onRestart = () => this.again(chosen);
    this.devices = new AbortController();
    this.hasViewCrashed = false;
    this.lastReport = '';
    this.show(this.session, this.devices.signal);
    this.changed();
  }

  private show(session: LiveSession, signal: AbortSignal): void {
    const { element, size, onFrame } = this.options;
    const { recorder, bindings } = session;
    let previous = session.state as State<World>;
    let firstEvents = recorder.simulation.events;
    this.state = previous;
    const stepped = (): void => {
      previous = this.state;
      if (recorder.ticks > previous.tick) this.state = session.state as State<World>;
    };
    const framed = (later: GameEvent[]): void => {
      const { state } = this;
      const events = [...firstEvents, ...later];
      firstEvents = [];
      try {
        onFrame?.(
          { state, previous, fraction: session.fraction, events, machines: readMachines(state.machines) },
          this,
        );
      } catch (error) {
        this.viewCrashed(error);
      }
    };
    if (element) listenToPointer(session, bindings, element, size, signal);
    runFrames(session, bindings, { stepped, framed }, signal);
  }

  /** Every error from `onFrame` comes here. A view that fails once tends to on every frame, so a run reports one. */
  private viewCrashed(error: unknown): void {
    if (!this.hasViewCrashed) reportError(error);
    this.session.noteViewCrash(error);
    this.hasViewCrashed = true;
  }

  /** Reports later, so that the page may call anything from `onChange`, and an error there cannot reach the run. */
  private changed(): void {
    setTimeout(() => {
      if (!this.session) return;
      const report = JSON.stringify([this.phase, this.upload]);
      if (report === this.lastReport) return;
      this.lastReport = report;
      this.options.onChange?.(this);
    });
  }
}
