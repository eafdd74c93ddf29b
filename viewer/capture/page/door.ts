/**
 * A captured page's only way to the outside. Each source of outside influence is patched to go through it, so that live
 * play fills the log and a replay reads it back. Whatever passes through must be JSON.
 */
export interface Door {
  /** False in a replay, until someone takes it over. */
  readonly isLive: boolean;
  /** The number of frames begun so far. */
  readonly tick: number;
  /** The page's own clock, in milliseconds since it started. It stands still between frames. */
  readonly now: number;
  /** False while a replay runs on without showing its frames. Sound is off then too. */
  readonly isShown: boolean;
  /** Something that the page asks for, such as a stored value. It is logged when first read, and when it changes. */
  read<Value>(key: string, real: () => Value): Value;
  /** Something that the page waits for. Arrivals are numbered in the order of these calls. */
  expect<Value = void>(label: string, deliver: (value: Value) => void): Arrival<Value>;
  /**
   * Starts this work before the next frame, which waits for it. For work that runs the game's code in the browser's own
   * time. The wait also ends when that code asks for something that only frames can bring.
   */
  standStill(work: () => Promise<unknown>): void;
  /** Runs at the start or the end of each frame. */
  onFrame(when: 'start' | 'end', listener: () => void): void;
  /** Notes that the page used an API which a replay may not repeat. */
  leak(api: string): void;
  /** Ends the recording with this reason. The game goes on. */
  stop(reason: string): void;
}

export interface Arrival<Value> {
  /**
   * It has come, and a replay fetches it again, as it does one of the game's own images. It is delivered between two
   * frames, and a replay waits for it at the same place.
   */
  came(value: Value): void;
  /** It has come from where a replay cannot go, as a socket's message does. The value is logged. It may come many times. */
  received(value: Value): void;
}
