import { parse } from 'node:path';
import { type Command, Option } from 'commander';
import { pMapIterable } from 'p-map';
import { parseIgnored } from '../../../engine/diff/index.ts';
import { naming } from '../../base/files.ts';
import { count, describeRun, indent } from '../../base/text.ts';
import { withPool } from '../../pool/pool.ts';
import { type AddOptions, addGolden } from '../../tools/goldens/add.ts';
import { describeGaps, findGaps } from '../../tools/goldens/coverage.ts';
import { explain, headline } from '../../tools/goldens/explain.ts';
import { fullName, type Golden, type GoldenPlace, listGoldens, selectGoldens } from '../../tools/goldens/folder.ts';
import { reportToGitHub } from '../../tools/goldens/github.ts';
import { writeReport } from '../../tools/goldens/report.ts';
import { type Attempt, attemptGolden, checkGoldensIgnore } from '../../tools/goldens/runner.ts';
import { gameAmong, isInProject, sourceInFolder } from '../../tools/goldens/source.ts';
import { type Update, type UpdateOptions, updateGoldens } from '../../tools/goldens/update.ts';
import { type CartridgeOptions, findTodaysCartridge, keepCartridge } from '../common/cartridges.ts';
import { collect, dataOption, ignoreOption, jsonOption } from '../common/options.ts';
import { EXIT, exitWith, note, print, printJson, printResult } from '../common/output.ts';
import { isLink, openReplay } from '../common/replays.ts';

interface Options extends CartridgeOptions {
  readonly dir: string;
}

export default function define(golden: Command): void {
  const subcommand = (name: string, description: string): Command =>
    golden
      .command(name)
      .description(description)
      .addOption(new Option('--dir <dir>', 'the golden folder').default('replays'))
      .option('--game <game>', "today's code: a shipped game's id, or a path")
      .addOption(dataOption())
      .addOption(jsonOption());
  subcommand('add', 'make a replay a golden, and freeze the code that plays it')
    .argument('<replay>', 'a file in either form, or a share link')
    .option('--name <name>', "its name; by default the file's")
    .option('--reach <event>', 'an event that it must reach, as TYPE or TYPE:field=value; may be repeated', collect)
    .option('--title <text>', 'what it shows')
    .option('--showcase', 'offer it on the first page')
    .option('--force', 'replace another golden of the same name')
    .action(add);
  subcommand('test', "play the goldens under today's code")
    .argument('[names...]', 'only these, each as NAME, GAME or GAME/NAME')
    .addOption(ignoreOption())
    .option('--report <dir>', 'write JUnit, and an offline comparison page for each failure')
    .action(test);
  subcommand('update', "accept how today's code plays the goldens")
    .argument('[names...]', 'only these, each as NAME, GAME or GAME/NAME')
    .option('--unreleased', 'let behaviour change without a higher rules version')
    .action(update);
}

async function add(file: string, options: Options & Partial<AddOptions>): Promise<void> {
  const script = await openReplay(file);
  // The id in a share link is its key, so it stays out of a name that will be committed.
  const stem = isLink(file) ? `seed-${script.seed}` : parse(file).name;
  const name = options.name ?? stem.replace(/[^\p{L}\p{M}\p{N}_.]+/gu, '-').replace(/^[-.]+|[-.]+$/g, '');
  const golden = await naming(file, async () => {
    const game = options.game ?? (await sourceInFolder(options.dir, script.game, options.data));
    const cartridge = await findTodaysCartridge(script, { ...options, game });
    const added = await withPool((pool) => addGolden(pool, script, cartridge, { ...options, name }));
    await keepCartridge(cartridge, options.data);
    return added;
  });
  const { game, replayFile, summary } = golden;
  printResult(
    {
      name,
      game,
      file: replayFile,
      ticks: summary.recorded.ticks,
      outcome: summary.recorded.outcome,
      reach: summary.reach,
    },
    `Added ${replayFile}: ${describeGolden(golden)}\nIt must reach: ${summary.reach.join(', ') || 'nothing, as it has no events'}`,
  );
}

async function test(names: string[], options: Options & { ignore?: string[]; report?: string }): Promise<void> {
  parseIgnored(options.ignore);
  const places = await select(names, options);
  const attempts: Attempt[] = [];
  await withPool(async (pool) => {
    const atOnce = { concurrency: pool.threads, backpressure: Infinity };
    for await (const attempt of pMapIterable(places, (place) => attemptGolden(pool, place, options), atOnce)) {
      printAttempt(attempt);
      attempts.push(attempt);
    }
    for (const warning of await checkGoldensIgnore(pool, attempts, options.ignore)) note(warning);
  });
  const results = attempts.map(({ result }) => result);
  const failed = results.filter(({ ok }) => !ok).length;
  const isWholeGames = names.every((name) => places.some(({ game }) => game === name));
  const gaps = isWholeGames && failed === 0 ? findGaps(results) : [];
  if (gaps.length > 0) print(['', ...describeGaps(gaps), ''].join('\n'));
  print(`${count(results.length, 'golden')}, ${failed} failed.`);
  if (results.some(({ changes }) => changes.length > 0)) print('If the change is meant, accept it with golden update.');
  await reportToGitHub(places, attempts, print);
  if (options.report !== undefined) {
    await writeReport(options.report, attempts, gaps);
    print(`The report is in ${options.report}.`);
  }
  printJson(results.map(({ coverage: _, ...result }) => result));
  if (failed > 0) exitWith(attempts.every(({ golden }) => golden) ? EXIT.found : EXIT.badInput);
}

function printAttempt({ golden, result }: Attempt): void {
  if (result.ok) print(`ok   ${fullName(result)}`);
  else print([`FAIL ${headline(result)}`, ...indent(explain(result, golden?.replay.tickRate)), ''].join('\n'));
}

async function update(names: string[], options: Options & UpdateOptions): Promise<void> {
  const places = await select(names, options);
  const updates = await withPool((pool) => updateGoldens(pool, places, options));
  printResult(
    updates.map(({ before: { name, game }, after, changed, refusal }) => {
      const { ticks, outcome } = after?.summary.recorded ?? {};
      return { name, game, ok: !refusal, changed, ticks, outcome, problem: refusal };
    }),
    updates.map(describeUpdate).join('\n'),
  );
  if (updates.some(({ refusal }) => refusal)) exitWith(EXIT.found);
}

async function select(names: readonly string[], { dir, game }: Options): Promise<GoldenPlace[]> {
  const offered = names.length > 0 ? selectGoldens(dir, undefined, names) : listGoldens(dir);
  const places = selectGoldens(dir, game === undefined ? undefined : await gameAmong(offered, game), names);
  if (!isInProject(dir)) note(`Running the code that is kept in ${dir}, which is outside this project.`);
  return places;
}

function describeGolden({ replay, summary }: Golden): string {
  return describeRun(replay.ticks, replay.tickRate, summary.recorded.outcome);
}

function describeUpdate({ before, after, changed, refusal }: Update): string {
  if (!after) return `REFUSED ${fullName(before)}: ${refusal}`;
  if (!changed) return `same    ${fullName(before)}`;
  return [`updated ${fullName(before)}`, `  was ${describeGolden(before)}`, `  now ${describeGolden(after)}`].join(
    '\n',
  );
}
