// What a captured page tells whoever holds its frame.

import type { GameEvent, Outcome } from '../../engine/game/index.ts';

/** A place in the game's own files. */
export interface SourcePlace {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** What a checkpoint covers. */
export type Aspect = 'drawing' | 'text' | 'random' | 'state';

export type Fingerprint = Readonly<Record<Aspect, number>>;

/** What the page asked for on one frame, in full. It costs too much to collect on every frame. */
export interface FrameDetail {
  readonly drawing: readonly { readonly call: string; readonly place?: SourcePlace }[];
  readonly text: string;
  /** The classes, attributes and inline styles that a checkpoint covers, by names such as `#ball.style.left`. */
  readonly looks: Readonly<Record<string, string>>;
  /** How many random numbers it has taken so far. */
  readonly random: number;
  readonly state: unknown;
}

/** Where a page stands after it has run. */
export interface PageMoment {
  readonly tick: number;
  /** What the game gives to `retick.state`, if anything. */
  readonly state: unknown;
  readonly outcome: Outcome;
  /** Those since the moment before: console messages, uncaught errors, and the game's own. */
  readonly events: readonly GameEvent[];
  /** The first checkpoint that failed, if one has. */
  readonly desync?: PageDesync;
  /** The APIs used so far which a replay may not repeat. */
  readonly leaks: readonly { readonly api: string; readonly tick: number; readonly place?: SourcePlace }[];
}

export interface PageDesync {
  readonly tick: number;
  readonly aspects: readonly Aspect[];
  /** The likely cause, as a sentence. */
  readonly cause: string;
}

export interface RunRequest {
  /** A page only runs forward. To go back, load it again. */
  readonly toTick: number;
  /** Which frames are drawn. By default, only as many as the last one's picture needs. */
  readonly show?: 'all' | 'last' | 'none';
  /** Also gives each frame's fingerprint, for finding the first frame that differs between two versions. */
  readonly fingerprints?: boolean;
  /** Also gives `[state, outcome]` as JSON, for the tick that the run starts from and for each frame. */
  readonly states?: boolean;
  /** Also gives the last frame in full. */
  readonly detail?: boolean;
}

export interface RunResult extends PageMoment {
  readonly fingerprints?: readonly Fingerprint[];
  readonly states?: readonly string[];
  readonly detail?: FrameDetail;
}

/** An uncaught error. Its addresses are within the game's folder. */
export interface Crash {
  readonly message: string;
  readonly stack: string;
  readonly place?: SourcePlace;
}
