import { count, indent } from '../../base/text.ts';
import type { CrashGroup } from '../../protocol/types.ts';
import type { Fixes } from '../../service/crashes/trial.ts';

export type Listed = CrashGroup & Partial<Fixes>;

export function summarizeCrashes(groups: readonly Listed[], against: string | undefined): string {
  if (groups.length === 0) return 'No stored replay has crashed.';
  const sum = (figure: 'count' | 'fixed' | 'unknown'): number =>
    groups.reduce((total, group) => total + (group[figure] ?? 0), 0);
  const total = `${sum('count')} ${sum('count') === 1 ? 'crash' : 'crashes'} in ${count(groups.length, 'group')}.`;
  const fixes = against && ` Under ${against}: ${describeFixes(sum('count'), sum('fixed'), sum('unknown'))}.`;
  return [...groups.flatMap((group) => [...describeGroup(group), '']), total + (fixes ?? '')].join('\n');
}

function describeGroup(group: Listed): string[] {
  const { game, kind, message, place, versions, firstAt, lastAt, example, fixed, unknown = 0, unknownReason } = group;
  const minute = (time: string): string => time.slice(0, 16).replace('T', ' ');
  const rows = {
    at: place,
    seen: `first ${minute(firstAt)}, last ${minute(lastAt)} UTC, under rules ${versions.join(', ')}`,
    now: fixed !== undefined && `${describeFixes(group.count, fixed, unknown)}. ${unknownReason ?? ''}`.trim(),
    example: `${example.url} (crashes at tick ${example.tick})`,
    golden: example.goldenCommand,
  };
  const lines = Object.entries(rows).flatMap(([name, value]) => (value ? [`${name.padEnd(9)}${value}`] : []));
  return [`${count(group.count, 'replay')} of ${game}, in its ${kind}: ${message}`, ...indent(lines)];
}

function describeFixes(total: number, fixed: number, unknown: number): string {
  const left = total - fixed - unknown;
  const rest = [left > 0 && `${left} still crashing`, unknown > 0 && `${unknown} unknown`];
  return [`${fixed} of ${total} fixed`, ...rest].filter(Boolean).join(', ');
}
