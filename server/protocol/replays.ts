import { type Static, Type } from 'typebox';
import { LIMITS } from '../../engine/base/index.ts';
import type { Outcome } from '../../engine/game/index.ts';
import type { DesyncReport } from '../../engine/net/index.ts';
import { DAY_PATTERN, MAX_CHUNKS_A_REQUEST, MAX_NAME_LENGTH, MAX_TITLE_LENGTH, MODE_PATTERN } from './constants.ts';
import { ViewCrashInfo } from './crashes.ts';
import { CartridgeInfo } from './games.ts';
import { MAX_LABELS } from './labels.ts';
import { GameId, Id, listOf, orNull, Sha256, shape, Tick } from './schemas.ts';
import { Secret } from './server.ts';

const Title = Type.String({ maxLength: MAX_TITLE_LENGTH });

export const ReplayStatus = Type.Enum(['recording', 'pending', 'verified', 'desynced', 'failed']);
export type ReplayStatus = Static<typeof ReplayStatus>;

export const ReplayInfo = shape({
  id: Type.String(),
  game: Type.String(),
  gameTitle: Type.String(),
  version: Type.Integer(),
  title: Type.String(),
  name: orNull(Type.String(), "What its player calls themselves, or a match's players. Nothing vouches for it."),
  ticks: Type.Integer(),
  tickRate: Type.Integer(),
  seed: Type.Integer(),
  day: orNull(Type.String(), 'The day whose seed it plays, if it began on that day.'),
  mode: Type.String({ description: "The leaderboard that its outcome names. Empty for the game's main one." }),
  players: Type.Integer(),
  status: ReplayStatus,
  unchecked: Type.Optional(
    Type.Boolean({ description: 'It is a captured replay that stays `pending`, since the server has no Chromium.' }),
  ),
  live: Type.Boolean({ description: 'Whether it is `recording` and a chunk came within the last few seconds.' }),
  finished: Type.Boolean({ description: 'Whether it has an ending.' }),
  outcome: orNull(
    Type.Unsafe<Outcome>(Type.Object({ score: Type.Number(), over: Type.Boolean() }, { additionalProperties: true })),
    "From the server's own simulation; null until that has run.",
  ),
  desync: orNull(shape({ tick: Type.Integer(), lastGoodTick: orNull(Type.Integer()) })),
  problem: orNull(
    Type.String(),
    'One line on why it failed, or that it was cut short, reached a limit, waits for its cartridge, has module state, or had a view that crashed.',
  ),
  viewCrash: Type.Optional(ViewCrashInfo),
  cartridge: orNull(
    CartridgeInfo,
    'The cartridge that it plays on: its own, else a stand-in. Null if the server has neither.',
  ),
  standIn: Type.Boolean(),
  publishable: Type.Optional(
    Type.Boolean({
      description: 'Its own cartridge is missing, and `retick publish` can add it. Never for a shipped game.',
    }),
  ),
  playedBy: Type.Union([Type.Enum(['person', 'script']), shape({ bot: Type.String() })]),
  digest: orNull(Type.String()),
  parent: orNull(
    shape({
      digest: Type.String(),
      tick: Type.Integer(),
      id: orNull(
        Type.String(),
        "Null unless the parent is public or the caller's own, or the caller branched from its link.",
      ),
    }),
  ),
  labels: Type.Unsafe<Readonly<Record<string, string>>>({ type: 'object', additionalProperties: { type: 'string' } }),
  public: Type.Boolean(),
  unranked: orNull(Type.String(), 'Why it cannot stand on a leaderboard, or null if it can.'),
  editable: Type.Boolean({ description: 'Whether the caller may rename, publish and delete it.' }),
  mine: Type.Boolean({ description: "Whether the caller's secret recorded it, or played in it." }),
  match: Type.Optional(
    shape(
      {
        players: listOf(shape({ name: Type.String(), mine: Type.Boolean() }), 'By seat.'),
        desyncs: listOf(
          Type.Unsafe<DesyncReport>({ type: 'object', additionalProperties: true }),
          "Where a player's game left the others', as the referee found it.",
        ),
      },
      { description: 'It was played online, in a room.' },
    ),
  ),
  createdAt: Type.String({ format: 'date-time' }),
});
export type ReplayInfo = Static<typeof ReplayInfo>;

const PAGING = {
  cursor: Type.Optional(Type.String({ maxLength: 100, description: 'The `next` of the page before.' })),
  limit: Type.Integer({ minimum: 1, maximum: 200, default: 50 }),
};

export const ReplayQuery = Type.Object({
  scope: Type.Optional(
    Type.Enum(['public', 'mine', 'shipped', 'all'], {
      description: '`shipped` lists the replays that come with the games; `all` is for the operator.',
    }),
  ),
  game: Type.Optional(GameId),
  status: Type.Optional(ReplayStatus),
  label: Type.Optional(
    Type.Array(Type.String(), {
      maxItems: MAX_LABELS,
      description: 'As in `build=1.4.2`. A replay must have them all.',
    }),
  ),
  sort: Type.Optional(Type.Enum(['newest', 'oldest', 'score', 'length'])),
  ...PAGING,
});
export type ReplayQuery = Readonly<Partial<Static<typeof ReplayQuery>>>;

export const LeaderboardQuery = Type.Object({
  version: Type.Optional(Type.Integer({ minimum: 0, maximum: 2_147_483_647 })),
  players: Type.Optional(Type.Integer({ description: 'By default the fewest that the game allows.' })),
  mode: Type.Optional(Type.String({ pattern: MODE_PATTERN, description: "By default the game's main leaderboard." })),
  day: Type.Optional(
    Type.String({
      pattern: DAY_PATTERN,
      description: "`today`, or a day as in `2031-05-17`: only the runs of that day's seed.",
    }),
  ),
  ...PAGING,
});
export type LeaderboardQuery = Readonly<Partial<Static<typeof LeaderboardQuery>>>;

const PAGE = { replays: listOf(ReplayInfo), next: orNull(Type.String()) };

export const ReplayPage = shape(PAGE);
export type ReplayPage = Static<typeof ReplayPage>;

export const Leaderboard = shape({
  ...PAGE,
  players: Type.Integer({ description: 'How many played in each of these runs.' }),
  seats: shape(
    { min: Type.Integer(), max: Type.Integer() },
    { description: 'The numbers of players that have a leaderboard.' },
  ),
  mode: Type.String(),
  modes: listOf(Type.String(), 'The modes that have a ranked run, besides the main one.'),
  day: orNull(Type.String(), 'Null for the leaderboard of all time.'),
  days: listOf(Type.String(), 'The latest days that had a seed, the latest first.'),
});
export type Leaderboard = Static<typeof Leaderboard>;

const Notice = Type.Optional(
  Type.String({
    description: "For the game's author: the run is kept, but the server lacks its cartridge, for example.",
  }),
);

export const ReplayLink = shape({ id: Type.String(), url: Type.String(), notice: Notice });
export type ReplayLink = Static<typeof ReplayLink>;

export const ReplayEdit = shape(
  {
    title: Type.Optional(Title),
    name: Type.Optional(Type.String({ maxLength: MAX_NAME_LENGTH })),
    public: Type.Optional(Type.Boolean()),
  },
  { additionalProperties: false },
);
export type ReplayEdit = Static<typeof ReplayEdit>;

export const ReplayClaim = shape({ claim: Secret });

export const UploadQuery = Type.Object({ title: Type.Optional(Title) });
export type UploadQuery = Static<typeof UploadQuery>;

export const TailQuery = Type.Object({ after: Tick });
export const KeyframeQuery = Type.Object({ until: Type.Optional(Tick) });
export const TickQuery = Type.Object({ t: Type.Optional(Tick) });
export const DigestParams = Type.Object({ digest: Sha256 });
export const ChunkParams = Type.Object({ id: Id, number: Type.Integer({ minimum: 0, maximum: LIMITS.chunks }) });

export const ChunkQuery = Type.Object({
  parent: Type.Optional(Id),
  public: Type.Optional(Type.Boolean({ description: 'With chunk 0: the replay is listed from the start.' })),
  sizes: Type.Optional(
    Type.String({
      pattern: `^[1-9]\\d{0,8}(,[1-9]\\d{0,8}){0,${MAX_CHUNKS_A_REQUEST - 1}}$`,
      description: 'For a body of several chunks in a row: the size of each in bytes, with commas between them.',
    }),
  ),
});
export type ChunkQuery = Static<typeof ChunkQuery>;

export const ChunkReceipt = shape({ nextChunk: Type.Integer(), ticks: Type.Integer(), notice: Notice });
export type ChunkReceipt = Static<typeof ChunkReceipt>;
