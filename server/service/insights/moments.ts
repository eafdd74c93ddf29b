import { USUAL_GAP_SECONDS } from '../../protocol/constants.ts';
import type { MomentHit, MomentHits, MomentsQuery } from '../../protocol/insights.ts';
import type { Statement, Table } from '../queries/select.ts';
import { Parameters, RUNS, rowsOf } from './statements.ts';

const MAX_HITS = 200;

/** The other event may be on the same tick, but it is never the found event itself. */
const nearest = (pick: string, frame: string): string =>
  `${pick}(tick) filter (where is_near) over (partition by replay order by tick range between ${frame} exclude current row)`;
const EARLIER = nearest('max', 'unbounded preceding and current row');
const LATER = nearest('min', 'current row and unbounded following');
const NEAR_TICK = {
  after: EARLIER,
  before: LATER,
  around: `case when coalesce(tick - ${EARLIER} <= ${LATER} - tick, ${LATER} is null) then ${EARLIER} else ${LATER} end`,
};

/** It looks only at each event's nearest neighbour, so two common events cost no more than sorting them. */
export function momentsStatement(query: MomentsQuery): Statement {
  const { find, findWhere, near, nearWhere, when = 'around', seconds = USUAL_GAP_SECONDS } = query;
  const parameters = new Parameters();
  const types = [find, near ?? find].map((type) => parameters.add(type)).join();
  const sql = `with ${RUNS},
    marked as (select replay, tick, ${parameters.isEvent(find, findWhere)} as is_found,
      ${near === undefined ? 'false' : parameters.isEvent(near, nearWhere)} as is_near from events where type in (${types})),
    paired as (select replay, tick, is_found, ${near === undefined ? 'null::bigint' : NEAR_TICK[when]} as near_tick
      from marked where is_found or is_near),
    hits as (select * from paired join runs using (replay) where is_found
      ${near === undefined ? '' : `and abs(near_tick - tick) / tick_rate <= ${parameters.add(seconds)}`})
    select replay, tick, near_tick as "nearTick", tick_rate as "tickRate", coalesce(title, '') as title, bot,
      (select count(*) from hits) as count, (select count(distinct replay) from hits) as runs
    from hits order by created_at desc, replay, tick limit ${MAX_HITS}`;
  return { sql, parameters: parameters.values };
}

export function readMoments(table: Table): Omit<MomentHits, 'tally'> {
  const hits = rowsOf<MomentHit & { count: number; runs: number }>(table);
  return { count: hits[0]?.count ?? 0, runs: hits[0]?.runs ?? 0, hits };
}
