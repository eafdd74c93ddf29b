// What passes between a captured page and the CapturedFrame that holds it.

import type { Replay, ReplayHeader } from '../../engine/replay/index.ts';
import type { PageMoment, RunRequest } from './contract.ts';
import type { Naming, Size } from './header.ts';

/** What a game has stored, as the holder keeps it from one play to the next. */
export interface Stored {
  readonly local?: Readonly<Record<string, string>>;
  readonly session?: Readonly<Record<string, string>>;
  readonly cookies?: Readonly<Record<string, string>>;
}

export interface Play extends Naming {
  readonly storage?: Stored;
  /** Frames then come only from `run`, each a sixtieth of a second, however long they take. For bots and tests. */
  readonly isDriven?: boolean;
  /** Logs what is typed in text fields, where it would otherwise end the recording. Never passwords. */
  readonly allowsText?: boolean;
}

/** The page's first script needs this at once, so it travels in the frame's name. */
export type Start = { readonly play: Play; readonly size: Size } | { readonly replay: Replay };

export const NAME_PREFIX = 'retick:';

/** The ticks of a replay that the page does not have yet. */
export type Extension = Pick<Replay, 'inputs' | 'commands' | 'checkpoints' | 'ticks'>;

/** What the holder may ask of the page. */
export interface Requests {
  extend(extension: Extension): unknown;
  run(request: RunRequest): unknown;
  takeOver(parent: NonNullable<ReplayHeader['parent']>, changes: Partial<Play>): unknown;
  picture(maxWidth?: number): unknown;
  finish(): unknown;
  pause(isPaused: boolean): unknown;
}

export interface Request {
  readonly id: number;
  readonly name: keyof Requests;
  readonly args: unknown[];
}

export type Report =
  | { readonly type: 'answer'; readonly id: number; readonly value?: unknown; readonly error?: string }
  | { readonly type: 'save'; readonly bytes: Uint8Array<ArrayBuffer>; readonly moment: PageMoment }
  | { readonly type: 'end'; readonly ending: NonNullable<Replay['ending']> }
  | { readonly type: 'left' }
  | { readonly type: 'store'; readonly storage: Stored }
  | { readonly type: 'resize'; readonly size: Size };

/** A page's first message. With a `Start` it brings a port. Without one, the game has loaded this address by itself. */
export interface Greeting {
  readonly retick: 'started' | 'navigated';
  readonly address: string;
}
