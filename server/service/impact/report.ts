import { commandLine } from '../../base/text.ts';
import type { ImpactClass, ImpactGroup, ImpactReport } from '../../protocol/types.ts';
import type { Caller } from '../replays/caller.ts';
import type { GroupRow } from '../store/impacts.ts';
import type { Store } from '../store/store.ts';
import type { ImpactReportRow } from '../store/tables.ts';

export interface Reader extends Pick<Caller, 'seesAll' | 'owners'> {
  /** Where links point. */
  readonly origin: string;
}

const CAVEAT =
  'After a divergence the recorded inputs no longer fit the game, so later outcomes show a difference, not a balance result.';
const GRAVEST_FIRST: readonly ImpactGroup['class'][] = ['crash', 'behaviour', 'state', 'skipped'];
const MAX_GROUPS_PER_CLASS = 40;
const MAX_SPANS = 48;
const SPAN_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

/** The report as far as it has run. Everyone gets the same figures, but only the links that are theirs to see. */
export async function readReport(store: Store, id: string, reader: Reader): Promise<ImpactReport | undefined> {
  const row = await store.impacts.get(id);
  if (!row) return undefined;
  const [cartridges, tallies, groupRows] = await Promise.all([
    store.cartridges.describe([row.cartridge]),
    store.impacts.countByClass(id),
    store.impacts.listGroups(id, reader),
  ]);
  const { hash, version, title } = cartridges.get(row.cartridge)!;
  const countOf = (kind: ImpactClass | null): number => tallies.find((tally) => tally.class === kind)?.count ?? 0;
  const total = tallies.reduce((sum, { count }) => sum + count, 0);
  const shown = GRAVEST_FIRST.flatMap((kind) =>
    groupRows
      .filter((group) => group.class === kind)
      .sort(largestFirst)
      .slice(0, MAX_GROUPS_PER_CLASS),
  );
  return {
    id,
    url: `${reader.origin}/impact/${id}`,
    game: row.game,
    gameTitle: title,
    tickRate: row.tick_rate,
    against: { hash, version },
    ignore: JSON.parse(row.ignored),
    selection: row.selection,
    createdAt: new Date(row.created_at).toISOString(),
    total,
    done: total - countOf(null),
    changed: countOf('state') + countOf('behaviour') + countOf('crash'),
    counts: {
      identical: countOf('identical'),
      state: countOf('state'),
      behaviour: countOf('behaviour'),
      crash: countOf('crash'),
      skipped: countOf('skipped'),
    },
    groups: shown.map((group) => describeGroup(group, row, reader)),
    moreGroups: groupRows.length - shown.length,
    onsets: await readOnsets(store, row, Math.max(0, ...tallies.map(({ last_onset }) => last_onset ?? 0))),
    caveat: CAVEAT,
  };
}

/** Ties are broken here, because the two databases sort text differently. */
function largestFirst(a: GroupRow, b: GroupRow): number {
  return b.count - a.count || (`${a.field} ${a.states}` < `${b.field} ${b.states}` ? -1 : 1);
}

function describeGroup(group: GroupRow, report: ImpactReportRow, { origin, seesAll }: Reader): ImpactGroup {
  const { replay, hidden, count, ticks, tick, message } = group;
  const isSkipped = group.class === 'skipped';
  const ignore: string[] = JSON.parse(report.ignored);
  const query = new URLSearchParams([
    ['t', String(tick)],
    ['against', report.cartridge],
    ...ignore.map((path) => ['ignore', path]),
  ]);
  const path = isSkipped ? `/r/${replay}` : `/diff/${replay}/${replay}?${query}`;
  return {
    class: group.class as ImpactGroup['class'],
    field: group.field!,
    states: JSON.parse(group.states!),
    count,
    example: {
      id: hidden ? null : replay,
      url: hidden ? null : origin + path,
      goldenCommand: seesAll && !isSkipped ? commandLine([...JSON.parse(report.command), `--golden=${replay}`]) : null,
      ticks,
      tick: tick!,
      change: JSON.parse(group.change!),
      message,
    },
  };
}

async function readOnsets(
  store: Store,
  { id, tick_rate }: ImpactReportRow,
  lastTick: number,
): Promise<ImpactReport['onsets']> {
  const spanTicks =
    tick_rate * (SPAN_SECONDS.find((seconds) => lastTick < seconds * tick_rate * MAX_SPANS) ?? SPAN_SECONDS.at(-1)!);
  const rows = await store.impacts.countOnsets(id, spanTicks);
  const length = Math.max(0, ...rows.map(({ span }) => span + 1));
  const spans = Array.from({ length }, () => ({ state: 0, behaviour: 0, crash: 0 }));
  for (const row of rows) spans[row.span]![row.class as keyof (typeof spans)[number]] = row.count;
  return { spanTicks, spans };
}
