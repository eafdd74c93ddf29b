import type { Bundle, Game, GameEvent, MachineReader, State } from '../../engine/game/index.ts';
import type { Play } from './play.ts';
import type { RecordingOptions } from './site-recording.ts';

/**
 * A game's rules, built as the server will verify them.
 *
 * @example import cartridge from './game.ts?retick';
 */
export interface Cartridge<World = unknown> {
  /** The SHA-256 of the rules, by which a replay names them. */
  readonly hash: string;
  readonly rules: Bundle<Game<World>>;
  /** The server that the build was made for. */
  readonly server?: string | undefined;
  /** For a game with resources: `prepare` from `retick/client/resources`. */
  readonly prepare?: ((game: Game) => Promise<Game>) | undefined;
}

/** What to draw. Its states are copies, so nothing that you do to them can reach the recording. */
export interface PlayFrame<World = unknown> {
  readonly state: State<World>;
  /** The state one tick earlier. It is `state` itself before the first tick, and while the game idles. */
  readonly previous: State<World>;
  /** From 0 to 1. For smooth motion, draw each thing this far on its way from `previous` to `state`. */
  readonly fraction: number;
  /** Those of every tick since the last frame. */
  readonly events: readonly GameEvent[];
  /** Reads the statecharts of `state`. */
  readonly machines: MachineReader;
}

/** What may differ from one run to the next. */
export interface RunOptions extends Pick<RecordingOptions, 'labels'> {
  /** An unsigned 32-bit integer. By default each run gets a random one. */
  readonly seed?: number;
  readonly setup?: Record<string, unknown>;
  /** How many play at this screen, in a game with a range of `players`. By default the fewest. */
  readonly players?: number;
}

export interface PlayOptions<World = unknown> extends RunOptions, RecordingOptions {
  /** What shows the game. The pointer's axes follow the mouse, pen or finger over it. */
  readonly element?: Element;
  /** The element's size in game units. By default its edges are the ends of the pointer's axes. */
  readonly size?: { readonly width: number; readonly height: number };
  /** Called on every frame of the screen, in every phase. If it throws, the run goes on. */
  onFrame?(frame: PlayFrame<World>, run: Play<World>): void;
  /** Called when `phase` or `upload` changes, and when a run is made ready. */
  onChange?(run: Play<World>): void;
}
