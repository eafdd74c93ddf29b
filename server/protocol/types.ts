// The HTTP API's shapes. This is the one server file that the viewer imports, and it holds types only.
// An owner's secret and the operator's token both travel as `Authorization: Bearer ...`.
// The upload token travels beside either, as `Retick-Upload-Token: ...`.

import type { Outcome } from '../../engine/game/index.ts';
import type { PlayedBy } from '../../engine/replay/index.ts';
import type { Desync } from '../../engine/run/index.ts';

export interface ApiError {
  readonly code: string;
  readonly message: string;
}

/** `GET /api/server` */
export interface ServerInfo {
  /** The address to put in shared links, if the operator gave one. */
  readonly publicUrl: string | null;
  /** Whether this caller may list every replay. */
  readonly seesAll: boolean;
  readonly uploadsNeedToken: boolean;
  /** Whether this caller may record and upload. */
  readonly mayUpload: boolean;
}

/** Its bundles are the modules `/api/cartridges/:hash/rules.js` and `/api/cartridges/:hash/view.js`. */
export interface CartridgeInfo {
  readonly hash: string;
  readonly version: number;
  readonly hasView: boolean;
}

/** `GET /api/games` gives a list of these, `GET /api/games/:game` one. */
export interface GameInfo {
  readonly id: string;
  readonly title: string;
  readonly description: string;
  /** What a new session plays. It changes when `serve --game` rebuilds. */
  readonly cartridge: CartridgeInfo;
  /** Why the latest save did not build, while the cartridge before it stays in use. */
  readonly buildError: string | null;
  /** The rules versions that have a leaderboard, the highest first. */
  readonly versions: readonly number[];
}

export type ReplayStatus = 'recording' | 'pending' | 'verified' | 'desynced' | 'failed';

/**
 * `GET /api/replays/:id`. Beside it:
 * - `/file`: the `.retick` file so far;
 * - `/tail?after=TICK`: the chunks that follow a tick, for `appendChunks`; 204 if there are none yet;
 * - `/picture.png[?t=TICK]`: the game as the server drew it;
 * - `/export.html`: one page that plays offline.
 */
export interface ReplayInfo {
  readonly id: string;
  readonly game: string;
  readonly gameTitle: string;
  readonly version: number;
  readonly title: string;
  readonly ticks: number;
  readonly tickRate: number;
  readonly seed: number;
  readonly status: ReplayStatus;
  /** It has an ending. */
  readonly finished: boolean;
  /** From the server's own simulation; null until that has run. */
  readonly outcome: Outcome | null;
  readonly desync: Desync | null;
  /** One line on why it failed, or that it was cut short or sealed at a limit. */
  readonly problem: string | null;
  /** The cartridge that it plays on: its own, else a stand-in. Null if the server has neither. */
  readonly cartridge: CartridgeInfo | null;
  readonly standIn: boolean;
  readonly playedBy: PlayedBy;
  readonly digest: string | null;
  /** `id` is null unless the parent is public or the caller's own. */
  readonly parent: { readonly digest: string; readonly tick: number; readonly id: string | null } | null;
  readonly public: boolean;
  /** Why it cannot stand on a leaderboard, or null if it can. */
  readonly unranked: string | null;
  /** The caller may rename, publish and delete it. */
  readonly editable: boolean;
  /** The caller's secret recorded it. */
  readonly mine: boolean;
  /** ISO 8601. */
  readonly createdAt: string;
}

/** `GET /api/replays` */
export interface ReplayQuery {
  /** `shipped` lists the replays that come with the games; `all` is for the operator. */
  readonly scope?: 'mine' | 'public' | 'shipped' | 'all';
  readonly game?: string;
  readonly status?: ReplayStatus;
  readonly sort?: 'newest' | 'oldest' | 'score' | 'length';
  /** The `next` of the page before. */
  readonly cursor?: string;
  readonly limit?: number;
}

/** Also from `GET /api/games/:game/leaderboard[?version=N]`, the best first. */
export interface ReplayPage {
  readonly replays: readonly ReplayInfo[];
  readonly next: string | null;
}

/** `POST /api/replays`, and `GET /api/digests/:digest` for a replay that is public or the caller's own. */
export interface ReplayLink {
  readonly id: string;
  readonly url: string;
}

/** `PATCH /api/replays/:id`, answered with `ReplayInfo`. `DELETE` on the same path answers 204. */
export interface ReplayEdit {
  readonly title?: string;
  readonly public?: boolean;
}

/**
 * `PUT /api/replays/:id/chunks/:number`, with the bytes of one `Recorder.flush` as the body.
 * The client makes the id (22 random base64url characters), so a link exists before the server is reached.
 * Number 0 holds the header and opens the session. A repeat is harmless. 409 `chunk_conflict` means other
 * bytes stand under that number; 409 `chunk_gap` carries `nextChunk` too, the number to resend from. 409
 * `session_sealed` means that the session has ended or reached a limit. 410 `deleted` is final too.
 * After 429 or any 5xx, send it again later.
 */
export interface ChunkReceipt {
  readonly nextChunk: number;
  readonly ticks: number;
}

/** `state` has the same events, length and outcome; `skipped` does not play on its own cartridge. */
export type ImpactClass = 'identical' | 'state' | 'behaviour' | 'crash' | 'skipped';

export interface ImpactExample {
  /** The replay and its comparison. Both are null unless it is public, or the caller's own, or the caller sees all. */
  readonly id: string | null;
  readonly url: string | null;
  /** The command that makes it a golden, for a caller who sees all. */
  readonly goldenCommand: string | null;
  readonly ticks: number;
  /** Where the divergence begins; for a crash, where the new code fails. */
  readonly tick: number;
  /** The first change, with both values as short JSON; null where a side lacks it. */
  readonly change: { readonly path: string; readonly a: string | null; readonly b: string | null } | null;
  readonly message: string | null;
}

export interface ImpactGroup {
  readonly class: Exclude<ImpactClass, 'identical'>;
  /** The first field that differs, as in `world.enemies[*].hp`, or what failed. */
  readonly field: string;
  /** The active states, as in `director.boss.fighting`. */
  readonly states: readonly string[];
  readonly count: number;
  /** The shortest replay. */
  readonly example: ImpactExample;
}

/** `GET /api/impact/:id`, and `retick impact --json`. */
export interface ImpactReport {
  readonly id: string;
  /** Its page. */
  readonly url: string;
  readonly game: string;
  readonly gameTitle: string;
  readonly tickRate: number;
  /** The new code. */
  readonly against: { readonly hash: string; readonly version: number };
  readonly ignore: readonly string[];
  /** How the replays were chosen, in words. */
  readonly selection: string;
  readonly createdAt: string;
  readonly total: number;
  /** How many of `total` have run. The figures below cover those. */
  readonly done: number;
  /** `state`, `behaviour` and `crash` together. */
  readonly changed: number;
  readonly counts: Readonly<Record<ImpactClass, number>>;
  /** The gravest class first, and within it the largest group. */
  readonly groups: readonly ImpactGroup[];
  /** How many smaller groups were left out. */
  readonly moreGroups: number;
  /** How many divergences begin in each span of `spanTicks`, from tick 0 on. */
  readonly onsets: {
    readonly spanTicks: number;
    readonly spans: readonly Readonly<Record<'state' | 'behaviour' | 'crash', number>>[];
  };
  readonly caveat: string;
}

/** What an exported HTML file holds. Modules and replay files are in base64. */
export interface ExportedPage {
  readonly title: string;
  readonly tick: number | null;
  readonly ignore: readonly string[];
  readonly cartridges: Readonly<Record<string, { readonly rules: string; readonly view: string | null }>>;
  readonly sides: readonly {
    readonly label: string;
    readonly detail: string;
    readonly cartridge: string;
    readonly file: string;
    /** It was recorded with this cartridge, so its checkpoints should hold. */
    readonly ownRules: boolean;
  }[];
}
