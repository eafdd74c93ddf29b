// The work of `query`.
import { extname } from 'node:path';
import { escapeUnseen, quote, RetickError } from '../../../engine/base/index.ts';
import { writeFileSafely } from '../../base/files.ts';
import { count } from '../../base/text.ts';
import type { JobRunner } from '../../service/jobs/job.ts';
import { sqlText } from '../../service/queries/duck.ts';
import { type Answer, Questions, questionOf } from '../../service/queries/questions.ts';
import type { Table } from '../../service/queries/select.ts';
import type { Question } from '../../service/queries/snapshot.ts';
import type { QueryLimits, SqlProcess } from '../../service/queries/sql-process.ts';
import { asCsv, asObjects } from '../../service/queries/table.ts';
import type { Tally } from '../../service/queries/tally.ts';
import { requireStore } from '../../service/store/sqlite.ts';
import { openStore, type StoreOptions } from '../../service/store/store.ts';
import { asText, describeTally } from './answers.ts';
import { note, noteUnused, printJson, printResult } from './output.ts';
import { progressMeter } from './progress.ts';

type Format = 'table' | 'json' | 'csv' | 'parquet';

export interface QueryOptions extends StoreOptions, QueryLimits {
  readonly probe?: string;
  readonly gameId?: string;
  readonly format?: Format;
  readonly output?: string;
  readonly threads?: number;
  readonly json?: boolean;
}

interface Query {
  readonly sql: string;
  /** The names of the tables that it reads, once it has been checked. */
  readonly tables: Promise<string[]>;
  readonly sqlProcess: SqlProcess;
}

/** Counted from the command's start. */
const EARLY_ANSWER_MILLISECONDS = 1000;
const MAX_EARLY_ROWS = 10;

const WRITERS: Readonly<Record<Exclude<Format, 'parquet'>, (table: Table) => string>> = {
  table: (table) => `${asText(table)}\n`,
  json: (table) => `${escapeUnseen(JSON.stringify(asObjects(table), null, 2))}\n`,
  csv: asCsv,
};

export async function ask({ sql, tables, sqlProcess }: Query, options: QueryOptions): Promise<void> {
  const { data, database, threads, gameId } = options;
  const format = formatOf(options);
  if (database === undefined && threads === 0)
    throw new RetickError('bad_usage', 'Workers need --database, so --threads must be 1 or more here.');
  if (database === undefined) requireStore(data);
  const place = { data, database, hasSlowQueries: true };
  const store = await openStore(place);
  let runner: Promise<JobRunner> | undefined;
  const openRunner = async () =>
    (await import('../../service/startup/job-runner.ts')).openJobRunner({ ...place, threads });
  const questions = new Questions(store, () => (runner ??= openRunner()), sqlProcess);
  try {
    const probe =
      options.probe === undefined
        ? undefined
        : await (await import('../../service/queries/build-probe.ts')).buildProbe(store, options.probe);
    const question = questionOf(await tables, { seesAll: true, owners: [], game: gameId }, probe);
    if (!question.probe) noteUnused({ probe }, 'on a query that does not read the table probe');
    await questions.rehearse(question, sql).catch(async (error) => {
      if (probe || !(await tables).includes('probe')) throw error;
      throw new RetickError(
        'bad_usage',
        'The table probe holds the samples of a probe. Name its file with --probe FILE.',
      );
    });
    const played = await fill(questions, question, sql, database !== undefined);
    const { result, tally } = await answer(questions, question, sql, format).catch(async (error) => {
      // A probe that gave no rows has no columns either, and the tally says why.
      if (question.probe && error.code === 'bad_usage')
        report((await questions.answer(question, [])).tally, played, question);
      throw error;
    });
    report(tally, played, question);
    await give(result, format, options);
  } finally {
    await questions.close();
    await (await runner?.catch(() => undefined))?.close();
    await store.close();
  }
}

function formatOf({ format, json, output }: QueryOptions): Format {
  const ending = extname(output ?? '')
    .slice(1)
    .toLowerCase();
  const byEnding = ending === 'csv' || ending === 'json' || ending === 'parquet' ? ending : undefined;
  if (format === 'parquet' && output === undefined)
    throw new RetickError('bad_usage', 'Parquet is not text. Name a file for it with -o FILE.');
  return format ?? byEnding ?? (json ? 'json' : 'table');
}

/** Plays what the cache lacks, with progress and one early answer. Gives the number of runs played. */
async function fill(questions: Questions, question: Question, sql: string, isShared: boolean): Promise<number> {
  let meter: ((waiting: number) => void) | undefined;
  let early: Promise<void> | undefined;
  const filled = new AbortController();
  const onProgress = (waiting: number, total: number): void => {
    meter ??= progressMeter(total, isShared);
    meter(waiting);
    if (waiting > 0 && waiting < total && performance.now() > EARLY_ANSWER_MILLISECONDS)
      early ??= showEarlyAnswer(questions, question, sql, filled.signal);
  };
  const played = await questions.fill(question, { onProgress }).finally(() => filled.abort());
  await early;
  return played;
}

async function showEarlyAnswer(
  questions: Questions,
  question: Question,
  sql: string,
  signal: AbortSignal,
): Promise<void> {
  const first = `select * from query(${sqlText(sql)}) limit ${MAX_EARLY_ROWS}`;
  // It may fail where the whole answer will not, as when a column has had no value yet.
  const early = await questions.answer(question, [{ sql: first }], { signal }).catch(() => undefined);
  if (!early || signal.aborted) return;
  const { counted, total } = early.tally;
  const heading = `A partial answer, from ${counted} of ${count(total, 'run')}. The whole one follows.`;
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${heading}\n${asText(early.result[0]!)}\n\n`);
}

async function answer(
  questions: Questions,
  question: Question,
  sql: string,
  format: Format,
): Promise<Answer<Table | Uint8Array>> {
  if (format === 'parquet') return questions.answerAsParquet(question, sql);
  const { result, tally } = await questions.answer(question, [{ sql }]);
  return { result: result[0]!, tally };
}

function report(tally: Tally, played: number, { probe, audience }: Question): void {
  for (const line of describeTally(tally, played)) note(line);
  const game = audience.game ?? probe?.game;
  if (tally.total === 0 && game !== undefined) note(`The store has no replay of the game ${quote(game)}.`);
  // Then the probe is most likely at fault, and its table has no columns.
  if (probe && tally.counted === 0 && tally.skipped > 0)
    throw new RetickError('bad_usage', `Every run was skipped. ${tally.reasons[0]!.message}`);
}

async function give(result: Table | Uint8Array, format: Format, { output, json }: QueryOptions): Promise<void> {
  if (output === undefined && json) return printJson(asObjects(result as Table));
  const content = format === 'parquet' ? (result as Uint8Array) : WRITERS[format](result as Table);
  if (output === undefined) {
    process.stdout.write(process.stdout.isTTY ? escapeUnseen(content as string) : content);
    return;
  }
  await writeFileSafely(output, content);
  printResult({ file: output, format }, `Wrote ${output}.`);
}
