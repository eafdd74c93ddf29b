import { isActive, type StateOutline, TRANSITION, type TransitionEvent } from '../../../engine/game/index.ts';
import type { ChartFigures } from '../../protocol/insights.ts';
import type { Charts } from '../queries/charts.ts';
import type { Statement, Table } from '../queries/select.ts';
import { MEDIAN_RUN, type MedianRun, RUNS, rowsOf } from './statements.ts';

const REACHED = `with ${RUNS},
  visits as (select replay, tick, data->>'machine' as machine, unnest(data->>'$.visited[*]') as path
    from events where type = '${TRANSITION}'),
  firsts as (select machine, path, replay, min(tick) as tick from visits group by all)
  select machine, path, ${MEDIAN_RUN} from firsts join runs using (replay) group by machine, path`;

/** An instance has a value until its next transition, or to the end of the run. */
const SPENT = `with ${RUNS},
  transitions as (select replay, tick, number, data->>'machine' as machine, data->>'key' as key, data->'to' as value
    from numbered_events where type = '${TRANSITION}'),
  stays as (select machine, value,
    (coalesce(lead(tick) over (partition by replay, key order by number), ticks) - tick) / tick_rate as seconds
    from transitions join runs using (replay))
  select machine, value, sum(seconds) as seconds from stays group by machine, value`;

export const STATE_STATEMENTS: readonly Statement[] = [{ sql: REACHED }, { sql: SPENT }];

export function readStates([reached, spent]: readonly Table[], { machines }: Charts): ChartFigures[] {
  const visits = rowsOf<MedianRun & { machine: string; path: string }>(reached);
  const stays = rowsOf<{ machine: string; value: TransitionEvent['to']; seconds: number }>(spent);
  return Object.entries(machines).map(([name, outline]) => {
    const ownStays = stays.filter(({ machine }) => machine === name);
    const states = pathsBelow(outline.root).map((path) => {
      const { runs = 0, median } = visits.find((visit) => visit.machine === name && visit.path === path) ?? {};
      const seconds = ownStays.reduce((sum, stay) => sum + (isActive(stay.value, path) ? stay.seconds : 0), 0);
      return { path, runs, seconds, example: median ? { replay: median.replay, tick: median.tick } : null };
    });
    return { name, outline, states };
  });
}

/** A history state is never active. */
function pathsBelow({ children }: StateOutline): string[] {
  return children.flatMap((child) => (child.type === 'history' ? [] : [child.path, ...pathsBelow(child)]));
}
