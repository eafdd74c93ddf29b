import { type Command, InvalidArgumentError, Option } from 'commander';
import { quote, RetickError } from '../../../engine/base/index.ts';
import { parseIgnored } from '../../../engine/diff/index.ts';
import { decodeReplay, digestOf } from '../../../engine/replay/index.ts';
import { count } from '../../base/text.ts';
import { capturedIdAmong } from '../../cartridges/page-folder.ts';
import { findCapturedFolder } from '../../cartridges/source.ts';
import { withPool } from '../../pool/pool.ts';
import { readReport } from '../../service/impact/report.ts';
import { finishReport, openReport } from '../../service/impact/run.ts';
import type { JobContext, JobRunner } from '../../service/jobs/job.ts';
import { openJobRunner } from '../../service/startup/job-runner.ts';
import type { Selection } from '../../service/store/impacts.ts';
import { requireStore } from '../../service/store/sqlite.ts';
import type { StoreOptions } from '../../service/store/store.ts';
import { buildOnce, type LocalCartridge } from '../../tools/build/build.ts';
import { addGolden } from '../../tools/goldens/add.ts';
import type { Golden } from '../../tools/goldens/folder.ts';
import type { Playable } from '../../tools/tasks.ts';
import { checkIgnored } from '../../tools/unmatched.ts';
import { keepCartridge } from '../common/cartridges.ts';
import { summarize } from '../common/impact-summary.ts';
import { DEFAULT_DATA, dataOption, ignoreOption, jsonOption, wholeNumber } from '../common/options.ts';
import { EXIT, exitWith, note, noteUnused, printResult } from '../common/output.ts';
import { progressMeter } from '../common/progress.ts';
import { recallAddress } from '../common/server-address.ts';
import { databaseOption, labelOption, parseOrigin, threadsOption } from '../common/service-options.ts';

interface Options extends StoreOptions, Omit<Selection, 'version'> {
  readonly against: string;
  readonly ignore?: string[];
  readonly rulesVersion?: number;
  readonly threads?: number;
  readonly publicUrl?: string;
  readonly golden?: string;
  readonly name?: string;
  readonly dir?: string;
}

const MAX_INTEGER = 2 ** 31 - 1;
/** A mistyped path is looked for to the end of each, so a few must do. */
const MAX_REPLAYS_SEARCHED = 10;

export default function define(command: Command): void {
  command
    .requiredOption('--against <game>', "the new code: a shipped game's id, or a path")
    .addOption(ignoreOption())
    .option('--sample <n>', 'run only this many replays, the same ones each time', wholeNumber(1, MAX_INTEGER))
    .option('--since <date>', 'only replays stored from then on, as in 2026-03-01 (UTC)', parseDate)
    .option('--rules-version <n>', 'only replays of this rules version', wholeNumber(0, MAX_INTEGER))
    .addOption(new Option('--played-by <who>', 'only replays played by these').choices(['person', 'bot', 'script']))
    .addOption(labelOption())
    .addOption(dataOption())
    .addOption(databaseOption())
    .addOption(threadsOption(0))
    .option('--public-url <url>', "the server's address, for links (default: where it last ran)", parseOrigin)
    .option('--golden <id>', 'run no report, but make this example a golden of the rules that it was played with')
    .option('--name <name>', "with --golden: the golden's name")
    .option('--dir <dir>', 'with --golden: the golden folder (default: "replays")')
    .addOption(jsonOption())
    .action(run);
}

async function run(options: Options): Promise<void> {
  const { data, database, golden } = options;
  const { ignore, sample, since, rulesVersion, playedBy, label, name, dir } = options;
  parseIgnored(ignore);
  if (golden === undefined) noteUnused({ name, dir }, 'without --golden');
  else
    noteUnused({ ignore, sample, since, 'rules-version': rulesVersion, 'played-by': playedBy, label }, 'with --golden');
  if (database === undefined && options.threads === 0)
    throw new RetickError('bad_usage', 'Workers need --database, so --threads must be 1 or more here.');
  const folder = findCapturedFolder(options.against);
  if (!folder) await buildOnce(options.against);
  if (database === undefined) requireStore(data);
  const threads = golden === undefined ? options.threads : 0;
  const runner = await openJobRunner({ data, database, threads, hasSlowQueries: true });
  try {
    const cartridge = await buildOnce(options.against, folder && (await storedGameIn(folder, runner)));
    await (golden === undefined ? report(runner, cartridge, options) : keep(runner, golden, cartridge, options));
  } finally {
    await runner.close();
  }
}

async function storedGameIn(folder: string, { store }: JobRunner): Promise<string> {
  const games = (await store.cartridges.list()).filter(({ captured }) => captured).map(({ game }) => game);
  return capturedIdAmong(folder, games, "Give the folder that game's name.");
}

async function report(runner: JobRunner, cartridge: LocalCartridge, options: Options): Promise<void> {
  const { against, data, database, ignore = [], sample, since, rulesVersion: version, playedBy, label } = options;
  const origin = options.publicUrl ?? (await recallAddress(options));
  // A database's address may hold a password, so the command that is stored leaves it to RETICK_DATABASE.
  const command = ['impact', '--against', against, ...(database || data === DEFAULT_DATA ? [] : ['--data', data])];
  const selection = { sample, since, version, playedBy, label };
  const { id, resumed } = await openReport(runner.store, { cartridge, ignore, selection, command });
  const read = async () => (await readReport(runner.store, id, { origin, seesAll: true, owners: [] }))!;
  const { total, done, url } = await read();
  note(
    resumed
      ? `Resuming ${url}: ${done} of ${total} replays have run.`
      : `Running ${url}. If this is interrupted, the same command resumes it.`,
  );
  if (ignore.length > 0) await warnOfUnmatched(runner, id, cartridge, ignore);
  await finishReport(runner, id, progressMeter(total, database !== undefined));
  const result = await read();
  printResult(result, () => summarize(result));
  if (result.changed > 0) exitWith(EXIT.found);
  else if (result.counts.identical === 0)
    throw new RetickError('bad_replay', 'No replay plays on its own cartridge, so nothing was compared.');
}

async function warnOfUnmatched(
  { store }: JobRunner,
  report: string,
  today: LocalCartridge,
  ignore: readonly string[],
): Promise<void> {
  const first = await store.impacts.listWaiting(report, '', MAX_REPLAYS_SEARCHED);
  async function* runs(): AsyncGenerator<Playable> {
    for (const { replay: id } of first) {
      const [row, file] = await Promise.all([store.replays.get(id), store.chunks.file(id)]);
      if (!row || !file) continue;
      const { replay } = decodeReplay(file);
      yield { cartridge: today, replay };
      yield { cartridge: (await store.cartridges.get(row.cartridge))!, replay };
    }
  }
  if (first.length === 0) return;
  const where = `a sample of ${count(first.length, 'replay')}`;
  for (const warning of await withPool((pool) => checkIgnored(pool, runs(), ignore, where))) note(warning);
}

async function keep(runner: JobRunner, id: string, cartridge: LocalCartridge, options: Options): Promise<void> {
  const { name, game, replayFile } = await keepAsGolden(runner, id, cartridge, { dir: 'replays', ...options });
  await keepCartridge(cartridge, options.data);
  printResult(
    { name, game, file: replayFile },
    `Added ${replayFile}, as it was played.\nretick golden test now fails until the change is undone, or accepted with retick golden update.`,
  );
}

function parseDate(text: string): number {
  const [, day] = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/.exec(text.trim()) ?? [];
  const time = Date.parse(text.trim());
  // Date.parse takes 30 February for a day in March.
  if (day && !Number.isNaN(time) && new Date(day).toISOString().startsWith(day)) return time;
  throw new InvalidArgumentError('Give a date, as in 2026-03-01, or a time with its zone, as in 2026-03-01T18:30Z.');
}

/**
 * Makes a stored replay a golden of the cartridge that it was played with, so that `golden test` fails under
 * `today` until the change is undone or accepted.
 */
export async function keepAsGolden(
  { store, pool }: Pick<JobContext, 'store' | 'pool'>,
  id: string,
  today: LocalCartridge,
  { dir, name }: { readonly dir: string; readonly name?: string | undefined },
): Promise<Golden> {
  const [row, file] = await Promise.all([store.replays.get(id), store.chunks.file(id)]);
  if (!row || !file) throw new RetickError('bad_usage', `The store has no replay ${quote(id)}.`);
  if (row.game !== today.game)
    throw new RetickError('wrong_game', `That is a replay of ${row.game}, not of ${today.game}.`);
  const { replay } = decodeReplay(file);
  const cartridge = { ...(await store.cartridges.get(row.cartridge))!, source: today.source };
  // Named by its digest, because the id is its private link and a golden is committed.
  return addGolden(pool, replay, cartridge, { dir, name: name ?? `impact-${digestOf(replay).slice(0, 8)}` });
}
