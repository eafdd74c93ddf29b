// The page's address, which holds all that it shows. docs/insights.md says what each parameter means.
import { quote } from '../../../engine/base/index.ts';
import { MAX_FIELD_FILTERS, MAX_GAP_SECONDS, MAX_INSIGHT_TEXT_LENGTH } from '../../../server/protocol/constants.ts';
import { MAX_LABELS, readLabelFilter } from '../../../server/protocol/labels.ts';
import type { HeatQuery, InsightsOffer, InsightsQuery, MomentsQuery } from '../../../server/protocol/types.ts';
import { navigate } from '../../ui/page.ts';
import { QueryReader } from '../../ui/query-reader.ts';

export const FILTERS = ['version', 'since', 'until', 'label', 'playedBy'] as const;
const HEAT = ['event', 'where', 'path'] as const;
const SEARCH = ['find', 'findWhere', 'when', 'seconds', 'near', 'nearWhere'] as const;
const NAMES = [...FILTERS, 'against', 'steps', ...HEAT, 'ground', ...SEARCH, 'reel', 'machine', 'sql'] as const;
const REPEATED = ['label', 'where', 'findWhere', 'nearWhere'];

export interface Address {
  readonly filters: InsightsQuery;
  /** The filters of each version that is shown: one, or two side by side. */
  readonly sides: readonly InsightsQuery[];
  /** The event whose first, second and later times are the funnel's steps. */
  readonly steps: string | undefined;
  readonly heat: Pick<HeatQuery, (typeof HEAT)[number]>;
  /** The heat map does without the game's picture. */
  readonly isPlain: boolean;
  readonly search: Partial<Pick<MomentsQuery, (typeof SEARCH)[number]>>;
  /** The hit that the reel is at, from 1. */
  readonly reel: number | undefined;
  readonly machine: string | undefined;
  readonly sql: string | undefined;
  readonly reader: QueryReader;
}

export type Changes = Partial<Record<(typeof NAMES)[number], string | number | readonly string[] | undefined>>;

export function readAddress(query: URLSearchParams, { versions }: InsightsOffer, seesAll: boolean): Address {
  const reader = new QueryReader(query, NAMES, REPEATED);
  const keeps = (name: string, isGood: (text: string) => unknown, wanted: string) => (text: string) => {
    if (text.length <= MAX_INSIGHT_TEXT_LENGTH * (name === 'label' ? 2 : 1) && isGood(text)) return true;
    reader.ignore(`${quote(text)} is not ${wanted}.`);
    return false;
  };
  const one = (name: string, isGood: (text: string) => unknown, wanted: string): string | undefined =>
    query
      .getAll(name)
      .slice(0, 1)
      .filter(Boolean)
      .find(keeps(name, isGood, wanted));
  const many = (name: string, most: number, isGood: (text: string) => unknown, wanted: string): string[] => {
    const texts = [...new Set(query.getAll(name))].filter(keeps(name, isGood, wanted));
    if (texts.length > most) reader.ignore(`The link gives ${name} more than ${most} times.`);
    return texts.slice(0, most);
  };
  const type = (name: string) => one(name, Boolean, "an event's type");
  const day = (name: string) => one(name, isDay, 'a day, such as 2026-03-01');
  const fields = (name: string) =>
    many(name, MAX_FIELD_FILTERS, (text) => /^[^=]+=/.test(text), 'a field, such as cause=rock');
  const versionIn = (name: string): number | undefined =>
    numberOf(one(name, (text) => versions.map(String).includes(text), 'a rules version that has runs here'));

  const filters = {
    version: versionIn('version'),
    since: day('since'),
    until: day('until'),
    label: many('label', MAX_LABELS, readLabelFilter, 'a label, such as build=1.4.2'),
    playedBy: reader.choice('playedBy', ['person', 'bot', 'script'] as const),
  };
  const against = versionIn('against');
  const isCompared = against !== undefined && filters.version !== undefined && against !== filters.version;
  if (against !== undefined && !isCompared) reader.ignore('A comparison needs two versions: version and against.');
  const path = one('path', (text) => /^[^,]+,[^,]+$/.test(text), 'a position, such as player.x, player.y');
  if (path && query.has('event')) reader.ignore('A heat map shows an event or a path, so the event is left out.');
  if (query.has('sql') && !seesAll) reader.ignore("SQL is for this server's operator.");
  const isGap = (text: string): boolean => /^\d*\.?\d+$/.test(text) && Number(text) <= MAX_GAP_SECONDS;
  return {
    filters,
    sides: isCompared ? [filters, { ...filters, version: against }] : [filters],
    steps: type('steps'),
    heat: path ? { path } : { event: type('event'), where: fields('where') },
    isPlain: reader.choice('ground', ['plain'] as const) !== undefined,
    search: {
      find: type('find'),
      findWhere: fields('findWhere'),
      when: reader.choice('when', ['after', 'before', 'around'] as const),
      seconds: numberOf(one('seconds', isGap, `a number of seconds up to ${MAX_GAP_SECONDS}`)),
      near: type('near'),
      nearWhere: fields('nearWhere'),
    },
    reel: numberOf(one('reel', (text) => /^[1-9]\d{0,5}$/.test(text), 'the number of a moment')),
    machine: one('machine', Boolean, "a machine's name"),
    sql: (seesAll && query.get('sql')) || undefined,
    reader,
  };
}

/** Goes to this address with some parameters changed. Anything but the reel's own step closes the reel. */
export function change(changes: Changes, { replace = false } = {}): void {
  const query = new URLSearchParams(location.search);
  for (const [name, values] of Object.entries({ reel: undefined, ...changes })) {
    query.delete(name);
    for (const value of [values ?? []].flat()) if (value !== '') query.append(name, String(value));
  }
  navigate(`${location.pathname}${query.size > 0 ? `?${query}` : ''}`, { replace });
}

function numberOf(text: string | undefined): number | undefined {
  return text === undefined ? undefined : Number(text);
}

function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text);
}
