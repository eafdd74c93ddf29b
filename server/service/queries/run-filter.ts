import type { ReplayHeader } from '../../../engine/replay/index.ts';
import type { CoveredReplay } from '../store/probes.ts';

/** Narrows a question to some of the replays that its audience could list. */
export interface RunFilter {
  readonly version?: number | undefined;
  /** Days in UTC, as in 2026-03-01. Both are included. */
  readonly since?: string | undefined;
  readonly until?: string | undefined;
  readonly labels?: readonly (readonly [name: string, value: string])[];
  readonly playedBy?: 'person' | 'bot' | 'script' | undefined;
  /** Keeps at most this many. */
  readonly newest?: number | undefined;
}

/** The replays come oldest first. */
export function filterRuns(replays: readonly CoveredReplay[], filter: RunFilter = {}): CoveredReplay[] {
  const { version, since, until, labels = [], playedBy, newest = Infinity } = filter;
  const dayOf = ({ created_at }: CoveredReplay): string => new Date(created_at).toISOString().slice(0, 10);
  const passes = (replay: CoveredReplay): boolean =>
    (version === undefined || replay.version === version) &&
    (since === undefined || dayOf(replay) >= since) &&
    (until === undefined || dayOf(replay) <= until) &&
    (playedBy === undefined || playerOf(replay) === playedBy) &&
    labels.every(([name, value]) => replay.labels[name] === value);
  return replays.filter(passes).slice(-newest);
}

function playerOf({ header }: CoveredReplay): string {
  const { playedBy }: ReplayHeader = JSON.parse(header);
  return typeof playedBy === 'string' ? playedBy : 'bot';
}
