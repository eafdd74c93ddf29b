import { TRANSITION } from '../../../engine/game/index.ts';
import type { EventKind, RunSummary } from '../../protocol/insights.ts';
import type { Statement, Table } from '../queries/select.ts';
import { MEDIAN_RUN, type MedianRun, Parameters, RUNS, rowsOf } from './statements.ts';

const MAX_EVENT_KINDS = 300;
const MAX_STAND_IN_STEPS = 12;
const MAX_TIMES = 20;
const MAX_CURVE_STEPS = 50;
/** Reading the fields of millions of events would take seconds. */
const MAX_SAMPLED_EVENTS = 2000;
const MAX_FIELD_VALUES = 24;
const MAX_FIELDS_OFFERED = 120;
const MAX_FIELD_LENGTH = 80;
/** Retick's own events, which say nothing of how far a player got. */
const NOT_STEPS = [TRANSITION, 'console', 'error', 'events_cut'];

const PLAYERS = `with ${RUNS} select played_by, count(*) as runs from runs group by all`;

/** Of many lengths it keeps the longest, and the shortest of each step of the curve. */
const LENGTHS = `with ${RUNS},
  ends as (select replay, ticks as tick, ticks / tick_rate as seconds, count(*) over () as total,
    count(*) over (order by ticks / tick_rate desc) as runs from runs),
  lengths as (select distinct on (seconds) * from ends order by seconds, replay)
  select replay, tick, seconds, runs from lengths
  qualify seconds in (max(seconds) over (), min(seconds) over (partition by (runs - 1) * ${MAX_CURVE_STEPS} // total))
  order by seconds`;

const EVENT_KINDS = `with
  kinds as (select type, count(*) as count from events group by type order by count desc, type limit ${MAX_EVENT_KINDS}),
  samples as (select type, unnest(arg_min(data, hash(replay, number), ${MAX_SAMPLED_EVENTS})) as data
    from numbered_events semi join kinds using (type) group by type),
  placed as (select type, bool_or(json_type(data, '/x') in ('BIGINT', 'UBIGINT', 'DOUBLE')
    and json_type(data, '/y') in ('BIGINT', 'UBIGINT', 'DOUBLE')) as placed from samples group by type),
  pairs as (select distinct samples.type, field.key, field.value->>'$' as value from samples, json_each(samples.data) as field
    where field.type in ('VARCHAR', 'BOOLEAN', 'BIGINT', 'UBIGINT') and field.key not in ('x', 'y', '') and not contains(field.key, '=')),
  few as (select * from pairs qualify count(*) over (partition by type, key) <= ${MAX_FIELD_VALUES}),
  offered as (select type, list(key || '=' || value order by key, try_cast(value as bigint), value)[:${MAX_FIELDS_OFFERED}] as fields
    from few where length(key || value) < ${MAX_FIELD_LENGTH} group by type)
  select type, count, coalesce(placed, false) as "hasPosition", coalesce(fields, []) as fields
  from kinds left join placed using (type) left join offered using (type) order by count desc, type`;

export function summaryStatements(milestones: readonly string[]): Statement[] {
  const parameters = new Parameters();
  const listed = (types: readonly string[]): string => types.map((type) => parameters.add(type)).join();
  const isStep = milestones.length > 0 ? `in (${listed(milestones)})` : `not in (${listed(NOT_STEPS)})`;
  const funnel = `with ${RUNS},
    earliest as (select type, replay, min(tick, ${MAX_TIMES}) as ticks from events where type ${isStep} group by all),
    arrivals as (select type, replay, unnest(ticks) as tick, generate_subscripts(ticks, 1) as time from earliest),
    steps as (select type, time, ${MEDIAN_RUN} from arrivals join runs using (replay) group by type, time),
    shown as (select type from steps where time = 1
      order by runs desc, median.seconds, type limit ${milestones.length || MAX_STAND_IN_STEPS})
    select * from steps semi join shown using (type) order by time, runs desc, median.seconds, type`;
  return [{ sql: PLAYERS }, { sql: funnel, parameters: parameters.values }, { sql: LENGTHS }, { sql: EVENT_KINDS }];
}

export function readSummary(
  [players, funnel, lengths, kinds]: readonly Table[],
  milestones: readonly string[],
): Omit<RunSummary, 'tally' | 'cartridge'> {
  const steps = rowsOf<MedianRun & { type: string }>(funnel);
  const stepOf = (type: string): RunSummary['funnel'][number] => ({
    type,
    times: steps
      .filter((step) => step.type === type)
      .map(({ runs, median: { seconds, ...example } }) => ({ runs, seconds, example })),
  });
  return {
    players: { person: 0, bot: 0, script: 0, ...Object.fromEntries(players!.rows) },
    hasMilestones: milestones.length > 0,
    funnel: [...new Set([...steps.map(({ type }) => type), ...milestones])].map(stepOf),
    lengths: rowsOf<RunSummary['lengths'][number]>(lengths),
    events: rowsOf<EventKind>(kinds),
  };
}
