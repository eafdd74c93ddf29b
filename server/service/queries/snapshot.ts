import type { Segment } from '../store/derived.ts';
import type { Audience, CoveredReplay, ResultSummary } from '../store/probes.ts';
import type { Store } from '../store/store.ts';
import { eventsProbe, KNOWN_COLUMNS, type Probe, type SamplingProbe } from './probe.ts';
import { replaysTable } from './replays-table.ts';
import { filterRuns, type RunFilter } from './run-filter.ts';
import type { Tables } from './sql-process.ts';
import { type Coverage, type Tally, tallyOf } from './tally.ts';
import { type Setup, tableOfRows, viewsOfFiles } from './views.ts';

/** Which replays are asked about, and which tables are needed beside `replays`. */
export interface Question {
  readonly audience: Audience;
  readonly only?: RunFilter | undefined;
  readonly events?: boolean | undefined;
  readonly probe?: SamplingProbe | undefined;
}

export interface ProbeCoverage extends Coverage {
  readonly probe: Probe;
}

/** What the store holds for a question at one moment. */
export interface Snapshot {
  readonly replays: readonly CoveredReplay[];
  /** The sampling probe comes first, since its play gives the events too. */
  readonly coverages: readonly ProbeCoverage[];
}

export async function takeSnapshot(store: Store, { audience, only, events, probe }: Question): Promise<Snapshot> {
  const replays = filterRuns(await store.probes.listCovered(audience), only);
  const games = events ? new Set(replays.map(({ game }) => game)) : [];
  const probes = [...(probe ? [probe] : []), ...[...games].map(eventsProbe)];
  return { replays, coverages: await Promise.all(probes.map((each) => coverageOf(store, each, replays))) };
}

export async function coverageOf(
  store: Store,
  probe: Probe,
  replays: readonly CoveredReplay[],
): Promise<ProbeCoverage> {
  const results = await store.probes.listResults(probe.id);
  return {
    probe,
    replays: replays.filter(({ game }) => game === probe.game),
    results: new Map<string, ResultSummary>(results.map((result) => [result.replay, result])),
  };
}

/** The tables of a snapshot, given each coverage's segments. */
export function tablesOf(
  { events, probe }: Question,
  { replays, coverages }: Snapshot,
  segmentsOf: ReadonlyMap<ProbeCoverage, readonly Segment[]>,
): { tables: Tables; tally: Tally } {
  const { tally, counted } = tallyOf(replays, coverages);
  const covered = new Set(replays.map(({ id }) => id));
  const viewsOf = (name: string, kind: Probe['kind']): Setup[] => {
    const segments = coverages.flatMap((coverage) => (coverage.probe.kind === kind && segmentsOf.get(coverage)) || []);
    const held = segments.flatMap(({ stamps }) => stamps.map(([replay]) => replay));
    const only = held.filter((replay) => covered.has(replay));
    const table = { known: KNOWN_COLUMNS[kind], segments, only: only.length < held.length ? only : undefined };
    return viewsOfFiles(name, table, kind === 'events');
  };
  const setup = [replaysTable(replays), tableOfRows('counted', { replay: 'VARCHAR', ticks: 'BIGINT' }, counted)];
  if (events)
    setup.push(...viewsOf('numbered_events', 'events'), [
      'create view events as select * exclude (number) from numbered_events',
    ]);
  if (probe) setup.push(...viewsOf('probe', probe.kind));
  return { tally, tables: { setup, files: [...segmentsOf.values()].flat().map(({ file }) => file) } };
}
