import type { Command } from 'commander';
import pMap from 'p-map';
import { RetickError } from '../../../engine/base/index.ts';
import { commandLine, count } from '../../base/text.ts';
import { SHIPPED_GAMES } from '../../cartridges/source.ts';
import { readEarlierFailures } from '../../service/crashes/earlier.ts';
import { readGroups } from '../../service/crashes/groups.ts';
import { tryFix } from '../../service/crashes/trial.ts';
import type { JobRunner } from '../../service/jobs/job.ts';
import { verifyNow } from '../../service/replays/verification.ts';
import { openJobRunner } from '../../service/startup/job-runner.ts';
import { SILENCE_MILLISECONDS } from '../../service/startup/service.ts';
import { requireStore } from '../../service/store/sqlite.ts';
import type { StoreOptions } from '../../service/store/store.ts';
import { type BuiltCartridge, buildOnce } from '../../tools/build/build.ts';
import { keepCartridge } from '../common/cartridges.ts';
import { type GoldenOptions, keepCrash } from '../common/crash-golden.ts';
import { type Listed, summarizeCrashes } from '../common/crash-summary.ts';
import { DEFAULT_DATA, dataOption, jsonOption } from '../common/options.ts';
import { EXIT, exitWith, note, noteUnused, printResult } from '../common/output.ts';
import { progressMeter } from '../common/progress.ts';
import { recallAddress } from '../common/server-address.ts';
import { databaseOption, labelOption, parseOrigin, threadsOption } from '../common/service-options.ts';

interface Options extends StoreOptions, GoldenOptions {
  readonly against?: string;
  readonly gameId?: string;
  readonly label?: string[];
  readonly threads?: number;
  readonly publicUrl?: string;
  readonly golden?: string;
}

export default function define(command: Command): void {
  command
    .option('--against <game>', "play the crashed replays under this code: a shipped game's id, or a path")
    .option('--game-id <id>', "list only this game's crashes")
    .addOption(labelOption().conflicts('against'))
    .addOption(dataOption())
    .addOption(databaseOption())
    .addOption(threadsOption(0))
    .option('--public-url <url>', "the server's address, for links (default: where it last ran)", parseOrigin)
    .option('--golden <group>', "list nothing, but make this group's example a golden, which fails until it is fixed")
    .option('--name <name>', "with --golden: the golden's name")
    .option('--dir <dir>', 'with --golden: the golden folder (default: "replays")')
    .addOption(jsonOption())
    .action(run);
}

async function run(options: Options): Promise<void> {
  const { data, database, threads, against, golden, gameId, label, name, dir } = options;
  if (golden === undefined) noteUnused({ name, dir }, 'without --golden');
  else noteUnused({ 'game-id': gameId, label }, 'with --golden');
  if (against !== undefined && golden === undefined) noteUnused({ 'game-id': gameId }, 'with --against');
  if (database === undefined && threads === 0)
    throw new RetickError('bad_usage', 'Workers need --database, so --threads must be 1 or more here.');
  if (database === undefined) requireStore(data);
  const cartridge = against === undefined ? undefined : await buildOnce(against);
  const runner = await openJobRunner({ data, database, threads, hasSlowQueries: true });
  try {
    await (golden === undefined ? list(runner, cartridge, options) : keep(runner, golden, cartridge, options));
  } finally {
    await runner.close();
  }
}

async function list(runner: JobRunner, cartridge: BuiltCartridge | undefined, options: Options): Promise<void> {
  const { data, database, against, gameId, label } = options;
  const meter = (total: number) => (total > 0 ? progressMeter(total, database !== undefined) : () => {});
  await verifyPending(runner);
  await readEarlierFailures(runner, { onProgress: meter(await runner.store.crashes.countWaiting()) });
  const fixesOf = cartridge && (await tryFix(runner, cartridge, meter));
  // A database's address may hold a password, so the command that is printed leaves it to RETICK_DATABASE.
  const storeArguments = [
    ...(against === undefined ? [] : ['--against', against]),
    ...(database || data === DEFAULT_DATA ? [] : ['--data', data]),
  ];
  const origin = options.publicUrl ?? (await recallAddress(options));
  const selection = { seesAll: true, owners: [], game: cartridge?.game ?? gameId, label };
  const found = await readGroups(runner.store, selection, { origin, storeArguments });
  const groups = found.map((group): Listed => ({ ...group, ...fixesOf?.(group.id) }));
  printResult(groups, () => summarizeCrashes(groups, against));
  if (groups.some((group) => (group.fixed ?? 0) < group.count)) exitWith(EXIT.found);
}

/** No server may be running, and a replay's crashes are found with its verdict. */
async function verifyPending(runner: JobRunner): Promise<void> {
  const { replays } = runner.store;
  await replays.wake('recording', Date.now() - SILENCE_MILLISECONDS);
  const pending = await replays.wake('pending', Number.MAX_SAFE_INTEGER);
  if (pending.length > 0) note(`Verifying ${count(pending.length, 'pending replay')} first.`);
  await pMap(pending, ({ id }) => verifyNow(id, runner), {
    concurrency: runner.pool.threads,
  });
}

async function keep(
  runner: JobRunner,
  group: string,
  today: BuiltCartridge | undefined,
  options: Options,
): Promise<void> {
  const { name, game, replayFile, summary } = await keepCrash(runner, group, today, options);
  if (today) await keepCartridge(today, options.data);
  const isSourceKnown = summary.source !== undefined || SHIPPED_GAMES.includes(game);
  const test = commandLine([
    ...['golden', 'test'],
    ...(options.dir === undefined ? [] : ['--dir', options.dir]),
    ...(isSourceKnown ? [] : ['--game', 'PATH']),
  ]);
  printResult({ name, game, file: replayFile }, `Added ${replayFile}. This fails until the crash is fixed: ${test}`);
}
