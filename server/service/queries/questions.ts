import { existsSync } from 'node:fs';
import { RetickError } from '../../../engine/base/index.ts';
import type { Turn } from '../../pool/pool.ts';
import type { JobContext } from '../jobs/job.ts';
import type { Segment } from '../store/derived.ts';
import { type Audience, stampOf, TRY_AGAIN } from '../store/probes.ts';
import type { Store } from '../store/store.ts';
import { eventsProbe, type Probe, type SamplingProbe } from './probe.ts';
import { dropForgottenProbes, syncSegments } from './segments.ts';
import type { Statement, Table } from './select.ts';
import { coverageOf, type ProbeCoverage, type Question, type Snapshot, tablesOf, takeSnapshot } from './snapshot.ts';
import { SqlProcess, type Tables } from './sql-process.ts';
import type { Tally } from './tally.ts';

export interface Answer<Result> {
  readonly result: Result;
  readonly tally: Tally;
}

export interface Filling {
  /** Told how many runs are still to be played, and of how many. It is never called if all are cached. */
  onProgress?(waiting: number, total: number): void;
}

/** Another process may replace a derived file just before DuckDB reads it. */
const MAX_TRIES = 4;

/**
 * Answers questions about the stored replays. `fill` plays what the cache lacks, and `answer` reads what it holds.
 * So a page can answer at once, and again while the cache fills.
 */
export class Questions {
  private readonly store: Store;
  private readonly openJobs: () => Promise<JobContext>;
  private readonly sqlProcess: SqlProcess;
  private readonly closing = new AbortController();
  /** The latest work of each kind on each probe. The next waits for it. */
  private readonly lines = new Map<string, Promise<unknown>>();

  /** `openJobs` is called only when there is something to play. */
  constructor(store: Store, openJobs: () => Promise<JobContext>, sqlProcess: SqlProcess = new SqlProcess()) {
    this.store = store;
    this.openJobs = openJobs;
    this.sqlProcess = sqlProcess;
  }

  /** Resolves once the cache covers the question, with the number of runs that had to be played. */
  async fill(question: Question, { onProgress }: Filling = {}): Promise<number> {
    const { store } = this;
    const { replays, coverages } = await takeSnapshot(store, question);
    for (const { probe } of coverages) await this.keep(probe);
    const allDue = new Set(coverages.flatMap(dueIn));
    const total = allDue.size;
    const unplayed = new Set<string>();
    for (const coverage of coverages) {
      const due = dueIn(coverage);
      if (due.length === 0) continue;
      // A run counts under the first table that plays it.
      const own = due.filter((replay) => allDue.delete(replay)).length;
      const report = (waiting: number): void => {
        if (own > 0) onProgress?.(Math.min(own, waiting) + allDue.size, total);
      };
      const { probe } = coverage;
      await this.inLine(`play ${probe.id}`, () => this.play(probe, replays, question, report));
      const { results } = await coverageOf(store, probe, replays);
      for (const replay of due) if (results.get(replay)?.stamp === TRY_AGAIN) unplayed.add(replay);
    }
    return total - unplayed.size;
  }

  /** Runs statements on what the cache holds now. They are trusted: pass a user's SQL through `SqlProcess.check` first. */
  answer(question: Question, statements: readonly Statement[], turn?: Turn): Promise<Answer<Table[]>> {
    return this.withTables(question, (tables) => this.sqlProcess.select(tables, statements, turn));
  }

  answerAsParquet(question: Question, sql: string): Promise<Answer<Uint8Array>> {
    return this.withTables(question, (tables) => this.sqlProcess.parquet(tables, sql));
  }

  /** Finds a wrong name in a user's SQL before anything is played. A probe's columns are not known until then. */
  async rehearse(question: Question, sql: string): Promise<void> {
    if (question.probe?.kind === 'code') return;
    await this.sqlProcess.prepare(tablesOf(question, { replays: [], coverages: [] }, new Map()).tables, sql);
  }

  /** Stops the waiting for jobs, and any query that is running. */
  async close(): Promise<void> {
    this.closing.abort();
    await this.sqlProcess.close();
    await Promise.allSettled(this.lines.values());
  }

  private keep(probe: Probe): Promise<void> {
    const { id, game } = probe;
    const kind = probe.kind === 'position' && probe.isVisitors ? 'visitor' : probe.kind;
    return this.store.probes.use({ id, game, kind, definition: JSON.stringify(probe) });
  }

  private async play(
    probe: Probe,
    replays: Snapshot['replays'],
    question: Question,
    onProgress: (waiting: number) => void,
  ): Promise<void> {
    const { store } = this;
    const { signal } = this.closing;
    signal.throwIfAborted();
    // Asked again, since the work before this in the line may have played them.
    const due = dueIn(await coverageOf(store, probe, replays));
    if (due.length === 0) return onProgress(0);
    if (question.events && probe.kind !== 'events') {
      const events = eventsProbe(probe.game);
      const playing = new Set(due);
      const alongside = dueIn(await coverageOf(store, events, replays)).filter((replay) => playing.has(replay));
      await store.probes.request(events.id, alongside);
    }
    await store.probes.request(probe.id, due);
    const [context, { finishSurvey }, { probeJob }] = await Promise.all([
      this.openJobs(),
      import('../jobs/finish-survey.ts'),
      import('./job.ts'),
    ]);
    await finishSurvey(context, probeJob, probe.id, { onProgress, signal });
    await dropForgottenProbes(store);
    const failure = (await store.probes.get(probe.id))?.failure;
    if (failure) throw new RetickError('bad_usage', failure);
  }

  private async withTables<Result>(
    question: Question,
    use: (tables: Tables) => Promise<Result>,
  ): Promise<Answer<Result>> {
    for (let tries = 1; ; tries++) {
      let files: readonly string[] | undefined;
      try {
        const { tables, tally } = await this.inLine('derive', () => this.derive(question));
        files = tables.files;
        return { tally, result: await use(tables) };
      } catch (error) {
        if (tries === MAX_TRIES || files?.every((file) => existsSync(file))) throw error;
      }
    }
  }

  private async derive(question: Question): Promise<{ tables: Tables; tally: Tally }> {
    const snapshot = await takeSnapshot(this.store, question);
    const segments = new Map<ProbeCoverage, Segment[]>();
    for (const coverage of snapshot.coverages) {
      const results = [...coverage.results.values()];
      segments.set(coverage, await syncSegments(this.store, this.sqlProcess, coverage.probe.id, results));
    }
    return tablesOf(question, snapshot, segments);
  }

  private inLine<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const done = (this.lines.get(name) ?? Promise.resolve()).then(work, work);
    const leave = (): void => void (this.lines.get(name) === done && this.lines.delete(name));
    this.lines.set(name, done);
    done.then(leave, leave);
    return done;
  }
}

/** The question that a user's SQL asks. `tables` is what `SqlProcess.check` gave for it. */
export function questionOf(tables: readonly string[], audience: Audience, probe?: SamplingProbe): Question {
  return {
    audience,
    events: tables.includes('events') || tables.includes('numbered_events'),
    probe: tables.includes('probe') ? probe : undefined,
  };
}

/** The replays that have no result, or one from before their last change. */
function dueIn({ replays, results }: ProbeCoverage): string[] {
  return replays.filter((replay) => results.get(replay.id)?.stamp !== stampOf(replay)).map(({ id }) => id);
}
