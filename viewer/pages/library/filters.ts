import { quote } from '../../../engine/base/index.ts';
import { MAX_LABELS, readLabelFilter } from '../../../server/protocol/labels.ts';
import type { GameInfo, ReplayQuery } from '../../../server/protocol/types.ts';
import { QueryReader } from '../../ui/query-reader.ts';
import { STATUSES } from '../../ui/status-badge.ts';

/** What the server lets this visitor choose from. */
export interface Offer {
  readonly seesAll: boolean;
  readonly games: readonly GameInfo[];
}

/** One drop-down of the library, which is also one parameter of its address. */
export interface Filter {
  readonly name: 'scope' | 'game' | 'status' | 'sort';
  readonly label: string;
  /** Each value with its words. The first is the default. */
  readonly choices: readonly (readonly [string, string])[];
}

export function filtersFor({ seesAll, games }: Offer): Filter[] {
  const scopes = {
    ...(seesAll && { all: 'Everything here' }),
    mine: 'My replays',
    public: 'Public',
    shipped: 'Shipped',
  };
  const statuses = Object.entries({ ...STATUSES, recording: { label: 'Live or paused' } });
  const sorts = { newest: 'Newest first', oldest: 'Oldest first', score: 'Highest score', length: 'Longest' };
  return [
    { name: 'scope', label: 'Show', choices: Object.entries(scopes) },
    {
      name: 'game',
      label: 'Game',
      choices: [['', 'Every game'], ...games.map(({ id, title }) => [id, title] as const)],
    },
    {
      name: 'status',
      label: 'Status',
      choices: [['', 'Any status'], ...statuses.map(([name, { label }]) => [name, label] as const)],
    },
    { name: 'sort', label: 'Order', choices: Object.entries(sorts) },
  ];
}

export function readFilters(
  query: URLSearchParams,
  filters: readonly Filter[],
): { chosen: ReplayQuery; reader: QueryReader } {
  const reader = new QueryReader(query, [...filters.map(({ name }) => name), 'label'], ['label']);
  const chosen = filters.map(({ name, choices }) => {
    const values = choices.map(([value]) => value);
    return [name, reader.choice(name, values.filter(Boolean)) ?? values[0]];
  });
  const label = [...new Set(query.getAll('label'))].filter((text, index) => {
    if (index >= MAX_LABELS) reader.ignore(`${quote(text)} is one label too many.`);
    else if (readLabelFilter(text)) return true;
    else reader.ignore(`${quote(text)} is no label. A label is written as in build=1.4.2.`);
    return false;
  });
  return { chosen: { ...Object.fromEntries(chosen), label }, reader };
}
