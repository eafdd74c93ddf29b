import { formatClock } from '../../../engine/base/index.ts';
import { count, indent } from '../../base/text.ts';
import type { ImpactGroup, ImpactReport } from '../../protocol/types.ts';

const CLASS_NAMES = {
  identical: 'identical',
  state: 'state only',
  behaviour: 'behaviour',
  crash: 'crash',
  skipped: 'skipped',
} as const;
const MAX_GROUPS_SHOWN = 8;
const BARS = '▁▂▃▄▅▆▇█';

/** The report for a terminal. */
export function summarize(report: ImpactReport): string {
  const { gameTitle, against, selection, ignore, total, changed, groups, moreGroups, url } = report;
  const hidden = moreGroups + Math.max(0, groups.length - MAX_GROUPS_SHOWN);
  const sections = [
    [
      `${gameTitle} rules ${against.version} (${against.hash.slice(0, 12)}) changes ${changed} of ${count(total, 'replay')}.`,
      `It ran ${selection}${ignore.length > 0 ? `, ignoring ${ignore.join(', ')}` : ''}.`,
    ],
    indent(describeCounts(report)),
    describeOnsets(report),
    ...groups.slice(0, MAX_GROUPS_SHOWN).map((group) => describeGroup(group, report.tickRate)),
    hidden > 0 ? [`And ${count(hidden, 'more group')}.`] : [],
    changed > 0 ? [report.caveat] : [],
    [`While retick serve runs on this store, the report is at ${url}`],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function describeCounts({ counts, total }: ImpactReport): string[] {
  const kinds = Object.keys(CLASS_NAMES) as (keyof typeof CLASS_NAMES)[];
  return kinds
    .filter((kind) => kind !== 'skipped' || counts.skipped > 0)
    .map((kind) => {
      const share = `${((100 * counts[kind]) / (total || 1)).toFixed(1)}%`;
      return `${CLASS_NAMES[kind].padEnd(11)}${String(counts[kind]).padStart(String(total).length)}${share.padStart(8)}`;
    });
}

function describeOnsets({ onsets: { spans, spanTicks }, tickRate }: ImpactReport): string[] {
  if (spans.length === 0) return [];
  const sums = spans.map(({ state, behaviour, crash }) => state + behaviour + crash);
  const most = Math.max(...sums);
  const bars = sums.map((sum) => (sum === 0 ? '·' : BARS[Math.ceil((sum / most) * BARS.length) - 1]));
  return [
    `When they begin (a column is ${spanTicks / tickRate} s, the tallest ${count(most, 'replay')}):`,
    `  0:00 ${bars.join('')} ${formatClock(spans.length * spanTicks, tickRate)}`,
  ];
}

function describeGroup({ class: kind, field, states, count: size, example }: ImpactGroup, tickRate: number): string[] {
  const { tick, ticks, change, message, url, goldenCommand } = example;
  const what = message ?? (change && `${change.path} was ${change.a ?? 'absent'}, is ${change.b ?? 'absent'}`);
  return [
    `${count(size, 'replay')}, ${CLASS_NAMES[kind]}: ${field}`,
    ...indent(
      [
        states.length > 0 && `in ${states.join(', ')}`,
        what && `shortest (${formatClock(ticks, tickRate)}), at tick ${tick}: ${what}`,
        url && `open: ${url}`,
        goldenCommand && `keep: ${goldenCommand}`,
      ].filter((line) => typeof line === 'string'),
    ),
  ];
}
