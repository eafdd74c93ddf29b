import type { Kysely } from 'kysely';
import type { CrashKind, ImpactClass, ReplayStatus } from '../../protocol/types.ts';

// Both databases hold the same values: a flag is 0 or 1, a time is milliseconds since 1970, and JSON is text.
export type Flag = 0 | 1;

export interface CartridgeRow {
  hash: string;
  game: string;
  version: number;
  title: string;
  view_hash: string | null;
  /** It holds a page's folder in place of rules. */
  captured: Flag;
  /** When a server last offered it for play, or 0 if none has, or -1 if only impact reports may use it. */
  served_at: number;
}

export interface CartridgeCodeRow {
  hash: string;
  rules: string;
  view: string | null;
  source_map: string | null;
}

export interface ReplayRow {
  id: string;
  /** The SHA-256 of the owner's secret. */
  owner: string | null;
  /** A hash of the address that it came from, for as long as it counts against that address's quota. */
  sender: string | null;
  /** The origin of the page that recorded it, if that was another site's. */
  site: string | null;
  /** The SHA-256 of the claim that hands it to a new owner, until that is used. */
  claim: string | null;
  /** The owner before that, who may still record it and see its verdict. */
  recorder: string | null;
  /** The replay that its recorder says it was branched from. An id is a link, so it is not for everyone to see. */
  parent_id: string | null;
  game: string;
  version: number;
  seed: number;
  /** The header's number of seats, and after verification the number that the rules played. */
  players: number;
  /** The cartridge that it runs on, or `NO_CARTRIDGE`. */
  cartridge: string;
  /** The cartridge that it names, while `cartridge` is only a stand-in. */
  missing_cartridge: string | null;
  /** The replay's header, without its setup and meta. */
  header: string;
  /** The player, as the ranking tells them apart: the first owner of the run's first replay. Empty in store 1's. */
  runner: string;
  /** What the player calls themselves. Empty if nothing. */
  name: string;
  /** The leaderboard that its outcome names. Empty for the game's main one. */
  mode: string;
  /** The day whose seed it plays, if it began on that day. */
  day: string | null;
  /** Empty until someone names it. */
  title: string;
  public: Flag;
  shipped: Flag;
  status: ReplayStatus;
  /** As received. `verified_ticks` is how many the server's own simulation ran. */
  ticks: number;
  finished: Flag;
  /** It takes no more chunks. */
  sealed: Flag;
  next_chunk: number;
  size_bytes: number;
  input_count: number;
  command_count: number;
  command_bytes: number;
  /** Why it was cut short or sealed. */
  notice: string | null;
  digest: string | null;
  verified_ticks: number;
  score: number;
  outcome: string | null;
  desync: string | null;
  problem: string | null;
  unranked: string | null;
  created_at: number;
  updated_at: number;
}

/** In order of `number`, a replay's chunks are its file. */
export interface ChunkRow {
  replay: string;
  number: number;
  from_tick: number;
  bytes: Uint8Array;
  /** Once a session is packed into one row: a fingerprint of each chunk as it was sent. */
  fingerprints: Uint8Array | null;
  /** Null if it is as old as its replay. */
  arrived_at: number | null;
}

/** A player's run of a seed. The row outlives that replay, or deleting a run would buy another try. */
export interface SeedRow {
  game: string;
  version: number;
  seed: number;
  runner: string;
  replay: string;
  /** Nobody had played the seed before, and it is not a daily one. */
  is_first: Flag;
}

/** How a run on a shared seed began. The row outlives that replay, or deleting a run would let its copy rank. */
export interface OpeningRow extends Pick<ReplayRow, 'game' | 'seed' | 'runner' | 'created_at'> {
  replay: string;
  is_branch: Flag;
  /** How many chunks the replay had then. */
  chunk_count: number;
  strokes: Uint8Array;
}

export interface DailySeedRow {
  game: string;
  day: string;
  seed: number;
}

/** All that an heir or a resume needs to know of a run. */
export type ResultRow = Pick<ReplayRow, 'digest' | 'game' | 'seed' | 'verified_ticks' | 'outcome' | 'runner'>;

export interface PictureRow {
  replay: string;
  /** Names the tick, the rules and the view that it was drawn with. */
  drawn_from: string;
  drawn_at: number;
  png: Uint8Array;
}

export interface ImpactReportRow {
  id: string;
  game: string;
  /** The new code. */
  cartridge: string;
  tick_rate: number;
  ignored: string;
  /** How its replays were chosen, in words. */
  selection: string;
  /** The arguments that name the new code and the store. They hold the operator's paths. */
  command: string;
  created_at: number;
}

/** All but the first two are null until the replay has run. */
export interface ImpactResultRow {
  report: string;
  replay: string;
  class: ImpactClass | null;
  field: string | null;
  states: string | null;
  onset_tick: number | null;
  tick: number | null;
  change: string | null;
  message: string | null;
}

/** One thing that is computed from each replay of a game: its events, a position, or the operator's own probe. */
export interface ProbeRow {
  id: string;
  game: string;
  /** `visitor` is a position that someone other than the operator asked for. */
  kind: 'events' | 'position' | 'code' | 'visitor';
  /** The whole probe, as JSON. */
  definition: string;
  used_at: number;
  /** Why its last survey was given up. */
  failure: string | null;
}

/** What a probe found in one replay. All but the first three are null until the replay has been played. */
export interface ProbeResultRow {
  probe: string;
  replay: string;
  /** It is to be played, for the first time or because it has changed. */
  waiting: Flag;
  /** Names the cartridge and the last chunk that were played. */
  stamp: string | null;
  /** How many ticks the rows cover. */
  played_ticks: number | null;
  /** Why the run was skipped, or else what a reader should know about its rows. */
  remark: string | null;
  /** The size of `content` when unpacked. Null if the run was skipped. */
  size_bytes: number | null;
  /** Each column's name and type, as JSON. */
  column_types: string | null;
  content: Uint8Array | null;
}

/** A replay has at most one crash of each group. */
export interface CrashRow {
  replay: string;
  crash_group: string;
  game: string;
  kind: CrashKind;
  tick: number;
  /** The build of the view that crashed, if Retick bundled it. */
  view: number | null;
  place: string | null;
  message: string;
}

/** It holds no text, and outlives its replays, so that a group is announced only once. */
export interface CrashGroupRow {
  id: string;
  game: string;
  kind: CrashKind;
  /** Who sent its first replay, for as long as that counts against the address. */
  sender: string | null;
  /** 0 for one that was found in replays from before the store kept crashes. */
  created_at: number;
  /** When the webhook may next try to post it. */
  due_at: number;
  attempts: number;
  posted_at: number | null;
}

/** One run of `retick crashes --against`. */
export interface CrashTrialRow {
  id: string;
  cartridge: string;
  created_at: number;
  /** The new view. The cartridge may be stored with another. */
  view: string | null;
}

export interface CrashResultRow {
  trial: string;
  replay: string;
  crash_group: string;
  /** Null until the replay has been played. */
  result: 'fixed' | 'crashes' | 'unknown' | null;
  /** Why it is unknown. */
  reason: string | null;
}

/** There is one row, once any process has had a webhook. The address is a secret, and is not stored. */
export interface WebhookRow {
  id: number;
  /** Groups from before this time are not posted. */
  since: number;
  /** No process posts before this time: one is posting, or the receiver has asked for a rest. */
  free_at: number;
  /** The server's address, for a worker's links. */
  origin: string | null;
}

/** A place where people play online. Its match is stored as a replay. */
export interface RoomRow {
  id: string;
  /** A hash of the address that made it, which its matches count against. */
  sender: string;
  /** The origin of the page that made it, if that was another site's. */
  site: string | null;
  cartridge: string;
  players: number;
  setup: string;
  /** The schemas of the game's moves. With them a match goes on without loading the game. */
  moves: string;
  /** Of the latest match, or of the first until that starts. */
  replay: string;
  seed: number;
  /** Who sat where when the latest match started, as JSON. Null before the first. */
  seats: string | null;
  /** The key and the address of the server that runs it. */
  holder: string | null;
  holder_url: string | null;
  /** When the lease ends, or ended. */
  held_until: number;
}

/** One seat of a match. `owner`, `claim` and `recorder` mean what they do for a replay. */
export interface MatchPlayerRow extends Pick<ReplayRow, 'owner' | 'claim' | 'recorder'> {
  replay: string;
  seat: number;
  name: string;
}

export interface WaitingReplay {
  readonly replay: string;
  readonly ticks: number;
}

/** The replays that a survey has still to play. */
export interface WaitingList {
  /** The next ones, in the order of their ids. */
  listWaiting(survey: string, after: string, limit: number): Promise<WaitingReplay[]>;
  isWaiting(survey: string, replay: string): Promise<boolean>;
  countWaiting(survey: string): Promise<number>;
}

export interface Tables {
  cartridges: CartridgeRow;
  cartridge_code: CartridgeCodeRow;
  replays: ReplayRow;
  replay_labels: { replay: string; name: string; value: string };
  /** The cartridge that `retick publish` last gave for each game. */
  published_games: { game: string; cartridge: string; description: string; published_at: number };
  chunks: ChunkRow;
  seeds: SeedRow;
  openings: OpeningRow;
  daily_seeds: DailySeedRow;
  pictures: PictureRow;
  /** `place` is how many bytes of keyframes had been written before it. */
  keyframes: { replay: string; tick: number; place: number; checksum: string; bytes: Uint8Array };
  /** One row, which counts those bytes. */
  keyframes_written: { id: number; bytes: number };
  /** Ids that are never used again, so that neither a tab still recording nor a stranger can revive a link. */
  deleted: { id: string };
  /** The results of ranked runs whose replays were deleted, so that their heirs still rank. */
  deleted_results: ResultRow;
  /** Runs that wait for an ancestor to be verified, with its digest. */
  waiting_heirs: { replay: string; ancestor: string };
  /** Written and emptied again, to see whether a disk that failed works now. */
  write_checks: { bytes: Uint8Array };
  impact_reports: ImpactReportRow;
  impact_results: ImpactResultRow;
  probes: ProbeRow;
  probe_results: ProbeResultRow;
  view_builds: { cartridge: string; id: number; built_at: number; source_map: string; code: string };
  /** `code` is bytes, since a minifier may write a zero, which PostgreSQL's text cannot hold. */
  site_scripts: { game: string; name: string; built_at: number; source_map: string; code: Uint8Array };
  crashes: CrashRow;
  crash_groups: CrashGroupRow;
  crash_trials: CrashTrialRow;
  crash_results: CrashResultRow;
  /** Replays that failed before the store kept crashes, and have not been played since. */
  unread_failures: { replay: string };
  webhook: WebhookRow;
  rooms: RoomRow;
  match_players: MatchPlayerRow;
  /** What the referee found when a match's players disagreed, as JSON. */
  match_desyncs: { replay: string; tick: number; seat: number; report: string };
}

export type Database = Kysely<Tables>;
