// What passes between a page and its simulation worker.

import { transferHandlers } from 'comlink';
import type { ErrorCode, Packed } from '../../engine/base/index.ts';
import { messageOf, RetickError } from '../../engine/base/index.ts';
import type { GameEvent, Input, MachineOutline, Outcome, State } from '../../engine/game/index.ts';
import type { CommandEntry, Script } from '../../engine/replay/index.ts';
import type { Desync } from '../../engine/run/index.ts';

export interface OpenRequest {
  /** The address of the cartridge's rules. */
  readonly rules: string;
  /** A `.retick` file. */
  readonly file: Uint8Array;
}

export interface GameSummary {
  readonly id: string;
  readonly title: string;
  readonly version: number;
  readonly tickRate: number;
  /** The seats of the replay that is open. */
  readonly players: number;
  readonly buttons: readonly string[];
  readonly axes: readonly string[];
  readonly milestones: readonly string[];
  readonly machines: Readonly<Record<string, MachineOutline>>;
  /** Past runs can shape a new one. */
  readonly inherits?: boolean;
  /** Its state is only what its author shows, and its picture is a running page. */
  readonly isCaptured?: boolean;
}

export interface Opened {
  readonly game: GameSummary;
  /** The replay without its long lists. */
  readonly header: Omit<Script, 'inputs' | 'commands' | 'moves' | 'ticks' | 'ending'>;
  readonly cutShort: boolean;
  readonly progress: Progress;
}

/** Both ends included. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

export interface Progress {
  /** Rises with each report. */
  readonly serial: number;
  /** Seeks up to here are quick. */
  readonly indexedTick: number;
  /** Later ticks that can be shown already, from the server's keyframes. */
  readonly leaps?: readonly Stretch[];
  /** The last tick that can be shown. It falls if the game ends or fails early, and rises as a live replay grows. */
  readonly lastTick: number;
  readonly done: boolean;
  /** The last tick of the log itself. */
  readonly loggedTicks: number;
  readonly ending: Script['ending'];
  /** A captured game's comes with its likely cause. */
  readonly desync: (Desync & { readonly cause?: string }) | undefined;
  /** A rule that failed. The timeline ends on the tick before. */
  readonly fault: { readonly tick: number; readonly message: string } | undefined;
  readonly eventCount: number;
  readonly keyframeBytes: number;
}

/** One tick, as a page shows it. */
export interface Moment {
  readonly state: State;
  readonly outcome: Outcome;
  /** The events after the tick `eventsAfter` in the request. By default, only this tick's events. */
  readonly events: readonly GameEvent[];
}

/** What went into one tick, and the states on either side of it. */
export interface TickRecord {
  readonly before: Packed;
  readonly after: Packed;
  readonly inputs: readonly Input[];
  /** Its moves too. */
  readonly commands: readonly CommandEntry[];
}

/** An error, in a form that survives the passage between threads. */
export interface Failure {
  readonly code: ErrorCode | undefined;
  readonly message: string;
}

/** Lets a `RetickError` keep its code between threads. Both ends call this. */
export function carryErrorCodes(): void {
  transferHandlers.set('throw', {
    canHandle: transferHandlers.get('throw')!.canHandle,
    serialize(thrown): [Failure, Transferable[]] {
      const { value } = thrown as { value: unknown };
      return [{ code: value instanceof RetickError ? value.code : undefined, message: messageOf(value) }, []];
    },
    deserialize(failure): never {
      const { code, message } = failure as Failure;
      throw code ? new RetickError(code, message) : new Error(message);
    },
  });
}
