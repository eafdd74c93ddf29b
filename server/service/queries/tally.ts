import type { CoveredReplay, ResultSummary } from '../store/probes.ts';

/** Runs of which the same is said. */
export interface Remark {
  /** As it was said of the example. It may name the operator's files. */
  readonly message: string;
  readonly count: number;
  /** A replay's id. */
  readonly example: string;
}

/** Which runs an answer stands on. */
export interface Tally {
  readonly total: number;
  readonly counted: number;
  readonly skipped: number;
  /** Not played yet. The answer is partial unless this is 0. */
  readonly waiting: number;
  /** Why runs were skipped, the commonest first. */
  readonly reasons: readonly Remark[];
  /** What is odd about runs that were counted, such as a desync. */
  readonly remarks: readonly Remark[];
}

/** One table's results by replay, with the replays that it should cover. */
export interface Coverage {
  readonly replays: readonly CoveredReplay[];
  readonly results: ReadonlyMap<string, ResultSummary>;
}

/** A run is counted if it is in every table that should cover it. `counted` says how many of its ticks are. */
export function tallyOf(
  replays: readonly CoveredReplay[],
  tables: readonly Coverage[],
): { tally: Tally; counted: { replay: string; ticks: number }[] } {
  const resultsOf = new Map<string, (ResultSummary | undefined)[]>(
    tables.length === 0 ? replays.map(({ id }) => [id, []]) : [],
  );
  for (const table of tables)
    for (const { id } of table.replays) resultsOf.set(id, [...(resultsOf.get(id) ?? []), table.results.get(id)]);
  const [reasons, remarks]: [ResultSummary[], ResultSummary[]] = [[], []];
  const counted: { replay: string; ticks: number }[] = [];
  for (const { id, ticks } of replays) {
    const results = resultsOf.get(id);
    if (!results?.every((result): result is ResultSummary => Boolean(result?.stamp))) continue;
    const skip = results.find(({ size_bytes }) => size_bytes === null);
    const remarked = results.find(({ remark }) => remark !== null);
    if (skip) reasons.push(skip);
    else counted.push({ replay: id, ticks: results[0]?.played_ticks ?? ticks });
    if (remarked && !skip) remarks.push(remarked);
  }
  const [total, skipped] = [resultsOf.size, reasons.length];
  const waiting = total - skipped - counted.length;
  return {
    tally: { total, counted: counted.length, skipped, waiting, reasons: group(reasons), remarks: group(remarks) },
    counted,
  };
}

function group(results: readonly ResultSummary[]): Remark[] {
  const groups = new Map<string, Remark>();
  for (const { remark, replay } of results) {
    // One cause comes with other numbers in each replay.
    const key = remark!.replace(/\d+/g, '');
    const { message = remark!, example = replay, count = 0 } = groups.get(key) ?? {};
    groups.set(key, { message, example, count: count + 1 });
  }
  return [...groups.values()].sort((a, b) => b.count - a.count);
}
