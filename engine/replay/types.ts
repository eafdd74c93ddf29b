import { isTree } from '../base/json.ts';
import type { AxisRange } from '../game/input.ts';
import type { Command, Move } from '../game/state.ts';

/** One player's whole input, from `tick` until that player's next entry. */
export interface InputEntry {
  readonly tick: number;
  readonly player: number;
  readonly held: readonly string[];
  /** An axis left out is at rest. */
  readonly axes?: Readonly<Record<string, number>>;
}

export interface CommandEntry extends Command {
  readonly tick: number;
}

export type MoveEntry = CommandEntry & Move;

/** What was played. Each list is in tick order. */
export interface Log {
  readonly inputs: InputEntry[];
  readonly commands: CommandEntry[];
  /** Absent for a game that has no moves. */
  moves?: MoveEntry[];
}

export type ReadonlyLog = { readonly [List in keyof Log]: Readonly<Log[List]> };

export type PlayedBy = 'person' | 'script' | { readonly bot: string };

export type Ending =
  /** `message` says why a recording stopped while its game went on. */
  | { readonly reason: 'over' | 'quit'; readonly message?: string }
  /** Its log holds what was played on the tick that failed, the one after the replay's last. */
  | ({ readonly reason: 'fault'; readonly message: string } & ReadonlyLog);

/** The first error that the game's view threw during a run. It is no part of what was played. */
export interface ViewCrash {
  readonly tick: number;
  readonly message: string;
  readonly stack: string;
  /** Names the build of the view whose lines `stack` gives. Absent if the author's own page drew the game. */
  readonly view?: number;
}

export const MAX_CRASH_TEXT_LENGTH = 2000;

export interface ReplayHeader {
  readonly game: string;
  /** The rules version. */
  readonly version: number;
  readonly engine: number;
  /** The SHA-256 of the rules that it was recorded with. */
  readonly cartridge?: string;
  readonly seed: number;
  readonly setup: Readonly<Record<string, unknown>>;
  readonly tickRate: number;
  readonly players: number;
  readonly buttons: readonly string[];
  readonly axes: Readonly<Record<string, AxisRange>>;
  readonly playedBy: PlayedBy;
  /** For a branch: the replay that it equals up to `tick`. */
  readonly parent?: { readonly digest: string; readonly tick: number };
  /** Anything else worth keeping. No rule sees it. */
  readonly meta?: Readonly<Record<string, unknown>>;
}

/** A log without checkpoints, as a person types it. */
export interface Script extends Partial<ReplayHeader>, Log {
  readonly game: string;
  readonly seed: number;
  readonly setup: Readonly<Record<string, unknown>>;
  ticks: number;
  /** Absent while the session is unfinished. */
  ending?: Ending;
  viewCrash?: ViewCrash;
}

export interface Replay extends ReplayHeader, Log, Pick<Script, 'ticks' | 'ending' | 'viewCrash'> {
  /** Hashes at tick 0, at each whole second, and at the last tick. */
  readonly checkpoints: number[];
}

const HEADER_KEYS = [
  'game',
  'version',
  'engine',
  'cartridge',
  'seed',
  'setup',
  'tickRate',
  'players',
  'buttons',
  'axes',
  'playedBy',
  'parent',
  'meta',
] as const;

export function headerOf<Source extends Partial<ReplayHeader>>(source: Source): Pick<Source, keyof ReplayHeader> {
  const present = HEADER_KEYS.filter((key) => source[key] !== undefined);
  return Object.fromEntries(present.map((key) => [key, source[key]])) as Pick<Source, keyof ReplayHeader>;
}

/** Whether it has checkpoints. `seal` gives them to a script. */
export function isSealed(script: Script): script is Replay {
  return 'checkpoints' in script;
}

/** Whether it is the log of a web page, which a browser plays and the engine cannot. */
export function isCaptured({ meta }: Pick<ReplayHeader, 'meta'>): boolean {
  return isTree(meta?.capture) && Number.isFinite(meta.capture.epoch);
}

/** The oldest format version that can hold it, so that as many releases as possible can open it. */
export function formatOf(script: Script): number {
  return script.moves || isCaptured(script) ? 2 : 1;
}

/** Where the checkpoint at this tick stands in `checkpoints`. */
export function checkpointIndex(tick: number, tickRate: number): number {
  return Math.ceil(tick / tickRate);
}

/** The index of the first entry whose tick is later than `tick`. */
export function indexAfter(entries: readonly { readonly tick: number }[], tick: number): number {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (entries[middle]!.tick <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The entries later than `after`, up to and including `until`. */
export function entriesBetween<Entry extends { readonly tick: number }>(
  entries: readonly Entry[],
  after: number,
  until: number,
): Entry[] {
  return entries.slice(indexAfter(entries, after), indexAfter(entries, until));
}
