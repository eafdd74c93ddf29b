import { isTree } from '../base/json.ts';
import type { PresenceStatus } from '../game/presence.ts';
import type { CommandEntry, Ending, MoveEntry, ReplayHeader } from '../replay/types.ts';

export const MAX_PLAYER_MESSAGE_BYTES = 32 * 1024;
/** How many differing fields a report lists. */
export const MAX_REPORTED_CHANGES = 8;
export const MAX_REPORTED_LENGTH = 200;

/** One input: the buttons as bits, and then each axis. */
export type Controls = readonly number[];

/** A part of a log. An input is its tick, its player and its `Controls`. An empty list is left out. */
export interface SentLog {
  readonly inputs?: readonly (readonly number[])[];
  readonly commands?: readonly CommandEntry[];
  readonly moves?: readonly MoveEntry[];
}

export interface Checkpoint {
  readonly tick: number;
  readonly hash: number;
}

/** What a player's confirmed simulation came to, at a whole second or at its last tick. */
export interface Claim extends Checkpoint {
  /** With `fault`, `tick` is the one that failed. */
  readonly end?: 'over' | 'fault';
  /** A hash for each of this second's ticks, ending with `tick`. They lead the referee to the exact tick. */
  readonly trace: readonly number[];
}

export interface ReportedChange {
  /** As in `world.enemies[3].hp`. */
  readonly path: string;
  /** The referee's value and the player's, as short JSON text. */
  readonly expected: string;
  readonly found: string;
}

export interface DesyncReport {
  readonly player: number;
  /** The first tick at which this player's state differed. */
  readonly tick: number;
  /** Empty if the player did not answer. */
  readonly changes: readonly ReportedChange[];
  readonly message: string;
}

export interface SeatView {
  readonly status: PresenceStatus;
  /** A round trip to the relay, as that player measures it. */
  readonly pingMilliseconds: number;
}

/** No message names a seat, so nobody can speak for another. */
export type PlayerMessage =
  | { readonly type: 'hello'; readonly cartridge?: string; readonly saved?: Checkpoint }
  | InputMessage
  | ({ readonly type: 'hash' } & Claim)
  | { readonly type: 'report'; readonly changes: readonly ReportedChange[] }
  | { readonly type: 'ping'; readonly sent: number; readonly pingMilliseconds: number };

export interface InputMessage {
  readonly type: 'input';
  /** The player has now told all of their input up to this tick. */
  readonly through: number;
  /** Each is its tick and then its `Controls`. */
  readonly changes?: readonly (readonly number[])[];
  /** At most one a tick. */
  readonly moves?: readonly CommandEntry[];
}

export interface Welcome extends SentLog {
  readonly type: 'welcome';
  readonly seat: number;
  readonly header: ReplayHeader;
  /** The log runs from here: the player's saved tick if the relay accepts it, or else 0. */
  readonly from: number;
  readonly through: number;
  /** The ticks up to here are vouched for already, so the player need only catch up with them. */
  readonly sealed: number;
}

export interface Repair {
  readonly type: 'repair';
  /** The first wrong tick, and the referee's state at it. */
  readonly tick: number;
  readonly state: unknown;
  /** Where to go on from. Both it and `state` are as `toExactJson` writes them. */
  readonly keyframe: unknown;
}

export type RelayMessage =
  | Welcome
  /** The log is final up to `through`. */
  | ({ readonly type: 'ticks'; readonly through: number } & SentLog)
  /** Another player's input, passed on before its tick is confirmed. */
  | ({ readonly type: 'early' } & SentLog)
  /** The relay's time at tick 0, or null while its clock stands still. */
  | { readonly type: 'clock'; readonly origin: number | null }
  | { readonly type: 'pong'; readonly sent: number; readonly time: number; readonly seats: readonly SeatView[] }
  /** The replay is durable up to here, so no restart can take these ticks back. */
  | ({ readonly type: 'stored' } & Checkpoint)
  /** No tick will follow this one. */
  | { readonly type: 'last'; readonly tick: number }
  | Repair
  | { readonly type: 'desync'; readonly report: DesyncReport }
  | { readonly type: 'ended'; readonly ticks: number; readonly ending: Ending };

const RELAY_TYPES: Readonly<Record<RelayMessage['type'], true>> = {
  welcome: true,
  ticks: true,
  early: true,
  clock: true,
  pong: true,
  stored: true,
  last: true,
  repair: true,
  desync: true,
  ended: true,
};

/** Tells the relay's messages from any others that share the connection. */
export function isRelayMessage(message: unknown): message is RelayMessage {
  return isTree(message) && typeof message.type === 'string' && Object.hasOwn(RELAY_TYPES, message.type);
}
