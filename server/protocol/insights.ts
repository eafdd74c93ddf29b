import { type Static, Type } from 'typebox';
import type { MachineOutline } from '../../engine/game/index.ts';
import { MAX_FIELD_FILTERS, MAX_GAP_SECONDS, MAX_INSIGHT_TEXT_LENGTH } from './constants.ts';
import { CartridgeInfo } from './games.ts';
import { MAX_LABELS } from './labels.ts';
import { GameId, listOf, orNull, shape } from './schemas.ts';

const MAX_COORDINATE = 1e12;

const text = (description: string) => Type.String({ minLength: 1, maxLength: MAX_INSIGHT_TEXT_LENGTH, description });
const day = (description: string) => Type.Optional(Type.String({ format: 'date', description }));
const Fields = Type.Optional(
  Type.Array(Type.String({ pattern: '^[^=]+=', maxLength: MAX_INSIGHT_TEXT_LENGTH }), {
    maxItems: MAX_FIELD_FILTERS,
    description: 'As in `cause=rock`. The event must have them all.',
  }),
);
const Coordinate = Type.Optional(Type.Number({ minimum: -MAX_COORDINATE, maximum: MAX_COORDINATE }));
const Extent = Type.Optional(Type.Number({ minimum: 1 / MAX_COORDINATE, maximum: MAX_COORDINATE }));
const Follow = Type.Optional(Type.Boolean({ description: 'Answer from the cache, and begin no playing.' }));

const RUN_FILTERS = {
  version: Type.Optional(Type.Integer({ minimum: 0, maximum: 2_147_483_647 })),
  since: day('The first day, in UTC.'),
  until: day('The last day, in UTC.'),
  label: Type.Optional(Type.Array(Type.String(), { maxItems: MAX_LABELS, description: 'As in `build=1.4.2`.' })),
  playedBy: Type.Optional(Type.Enum(['person', 'bot', 'script'])),
  follow: Follow,
};

export const InsightsQuery = Type.Object(RUN_FILTERS);
export type InsightsQuery = Readonly<Static<typeof InsightsQuery>>;

export const HeatQuery = Type.Object({
  ...RUN_FILTERS,
  event: Type.Optional(text('The type of an event that has `x` and `y`.')),
  where: Fields,
  path: Type.Optional(text('In place of an event: two paths to sample, as in `player.x, player.y`.')),
  ...{ left: Coordinate, top: Coordinate, width: Extent, height: Extent },
});
export type HeatQuery = Readonly<Static<typeof HeatQuery>>;

export const MomentsQuery = Type.Object({
  ...RUN_FILTERS,
  find: text('The type of the event to find.'),
  findWhere: Fields,
  near: Type.Optional(text('The type of another event that it must be near to.')),
  nearWhere: Fields,
  when: Type.Optional(Type.Enum(['after', 'before', 'around'], { description: 'By default, `around`.' })),
  seconds: Type.Optional(Type.Number({ minimum: 0, maximum: MAX_GAP_SECONDS, description: 'By default, 5.' })),
});
export type MomentsQuery = Readonly<Static<typeof MomentsQuery>>;

export const SqlQuery = Type.Object({
  sql: Type.String(),
  game: Type.Optional(GameId),
  format: Type.Optional(Type.Enum(['json', 'csv'])),
  follow: Follow,
});
export type SqlQuery = Readonly<Static<typeof SqlQuery>>;

const AT = { replay: Type.String(), tick: Type.Integer() };
export const ReplayTick = shape(AT);
export type ReplayTick = Static<typeof ReplayTick>;

export const RunTally = shape({
  total: Type.Integer(),
  counted: Type.Integer(),
  skipped: Type.Integer(),
  waiting: Type.Integer({ description: 'Runs that have not been played yet. Ask again until there are none.' }),
  playing: Type.Boolean({ description: 'The server is playing runs for this answer. Ask again.' }),
  notes: listOf(
    shape({ message: Type.String(), count: Type.Integer(), example: Type.String(), skipped: Type.Boolean() }),
    'For the operator: why runs were skipped, or what is odd about runs that were counted.',
  ),
});
export type RunTally = Static<typeof RunTally>;

export const InsightsOffer = shape({
  title: Type.String(),
  runs: Type.Integer({ description: 'How many the caller could list.' }),
  versions: listOf(Type.Integer(), 'Of those runs, the highest first.'),
  labels: listOf(Type.String(), 'Their commonest labels.'),
  isServed: Type.Boolean({ description: 'Whether the game can be played here.' }),
  problem: orNull(Type.String(), 'Why there can be no figures, as when DuckDB is missing.'),
});
export type InsightsOffer = Static<typeof InsightsOffer>;

export const EventKind = shape({
  type: Type.String(),
  count: Type.Integer(),
  hasPosition: Type.Boolean(),
  fields: listOf(Type.String(), 'As in `cause=rock`: the values of each field that has only a few, in a sample.'),
});
export type EventKind = Static<typeof EventKind>;

export const RunSummary = shape({
  tally: RunTally,
  cartridge: CartridgeInfo,
  players: shape({ person: Type.Integer(), bot: Type.Integer(), script: Type.Integer() }),
  hasMilestones: Type.Boolean({ description: "If not, the funnel's steps are the game's events." }),
  funnel: listOf(
    shape({
      type: Type.String(),
      times: listOf(
        shape({ runs: Type.Integer(), seconds: Type.Number(), example: ReplayTick }),
        'The runs that had it once, twice and so on. The example is the median run by when it did, at `seconds`.',
      ),
    }),
  ),
  lengths: listOf(
    shape({ ...AT, seconds: Type.Number(), runs: Type.Integer({ description: 'How many lasted at least so long.' }) }),
    "Some runs' ends, the shortest first.",
  ),
  events: listOf(EventKind),
});
export type RunSummary = Static<typeof RunSummary>;

export const WorldArea = shape({
  left: Type.Number(),
  top: Type.Number(),
  width: Type.Number(),
  height: Type.Number(),
});
export type WorldArea = Static<typeof WorldArea>;

export const HeatMap = shape({
  tally: RunTally,
  area: WorldArea,
  cellSize: Type.Number(),
  cells: listOf(
    shape({ ...AT, column: Type.Integer(), row: Type.Integer(), count: Type.Integer() }),
    'The fullest first, each with its earliest moment.',
  ),
  outside: Type.Integer({ description: 'How many positions lie outside the area.' }),
  maxRuns: orNull(Type.Integer(), 'Set if only so many of the newest runs were sampled.'),
});
export type HeatMap = Static<typeof HeatMap>;

export const MomentHit = shape({
  ...AT,
  nearTick: orNull(Type.Integer()),
  tickRate: Type.Integer(),
  title: Type.String(),
  bot: orNull(Type.String()),
});
export type MomentHit = Static<typeof MomentHit>;

export const MomentHits = shape({
  tally: RunTally,
  count: Type.Integer(),
  runs: Type.Integer(),
  hits: listOf(MomentHit, 'The first of them, from the newest runs.'),
});
export type MomentHits = Static<typeof MomentHits>;

export const StateFigures = shape({
  path: Type.String(),
  runs: Type.Integer(),
  seconds: Type.Number({ description: 'Summed over all runs and instances.' }),
  example: orNull(ReplayTick),
});
export type StateFigures = Static<typeof StateFigures>;

export const ChartFigures = shape({
  name: Type.String(),
  outline: Type.Unsafe<MachineOutline>({ type: 'object', additionalProperties: true }),
  states: listOf(StateFigures),
});
export type ChartFigures = Static<typeof ChartFigures>;

export const Statecharts = shape({ tally: RunTally, machines: listOf(ChartFigures) });
export type Statecharts = Static<typeof Statecharts>;

export const SqlAnswer = shape({
  tally: RunTally,
  columns: listOf(Type.String()),
  rows: listOf(listOf(Type.Unknown())),
});
export type SqlAnswer = Static<typeof SqlAnswer>;

/** The routes under `/api/games/:game/insights/`. */
export interface InsightsRoutes {
  readonly summary: { readonly query: InsightsQuery; readonly answer: RunSummary };
  readonly heat: { readonly query: HeatQuery; readonly answer: HeatMap };
  readonly moments: { readonly query: MomentsQuery; readonly answer: MomentHits };
  readonly states: { readonly query: InsightsQuery; readonly answer: Statecharts };
}
