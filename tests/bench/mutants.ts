// How many small changes to a game's rules its goldens catch. Build first: npm run build:node
// npx tsx tests/bench/mutants.ts GAME [--count N] [--seed N] [--tests] [--json]
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { createRandom, RetickError } from 'retick';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { SHIPPED_GAMES } from '../../server/cartridges/source.ts';
import { withPool } from '../../server/pool/pool.ts';
import { buildCartridge } from '../../server/tools/build/build.ts';
import { frozenCartridgeOf, readGolden, selectGoldens } from '../../server/tools/goldens/folder.ts';
import { judgeTask } from '../../server/tools/goldens/judge.ts';
import { applyMutant, isRulesFile, listMutants } from './mutation/mutate.ts';

const COPIED = [
  'engine',
  'machines',
  'server',
  'viewer',
  'tests',
  'replays',
  'docs',
  'package.json',
  'tsconfig.json',
  'vitest.config.ts',
];
const LINKED = ['node_modules', 'dist'];
/** Without the global setup, which would build each mutant into the real dist, and count a type error as caught. */
const TESTS_CONFIG = `import config from './vitest.config.ts';
export default { ...config, test: { ...config.test, globalSetup: [] } };`;
const TESTS_LIMIT_MILLISECONDS = 300_000;

const wholeNumber = (least: number) => (text: string) => {
  if (!/^\d{1,9}$/.test(text) || Number(text) < least)
    throw new InvalidArgumentError(`Give a whole number from ${least}.`);
  return Number(text);
};
const command = new Command('mutants')
  .addArgument(new Argument('<game>').choices(SHIPPED_GAMES))
  .option('--count <n>', 'how many mutants', wholeNumber(1), 40)
  .option('--seed <n>', 'picks the sample', wholeNumber(0), 1)
  .option('--tests', "also run the game's tests on those that the goldens miss")
  .option('--json', 'print one JSON value')
  .parse();
const [game] = command.args;
const options = command.opts();

const copy = mkdtempSync(join(tmpdir(), 'retick-mutants-'));
const rules = join(copy, 'machines', game);
process.on('exit', () => rmSync(copy, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));

/** The name of the first golden that fails under the copy's rules. */
async function failingGolden(pool, goldens): Promise<string | undefined> {
  let current: Awaited<ReturnType<typeof buildCartridge>>;
  try {
    current = await buildCartridge(join(rules, 'game.ts'));
  } catch (error) {
    if (error instanceof RetickError) return 'loading';
    throw error;
  }
  // Checkpoints catch most mutants cheaply. Only the rest need `golden test`'s comparison of every tick.
  for (const everyTick of [false, true]) {
    for (const { name, replay, summary, frozen } of goldens) {
      const trial = { replay, reach: summary.reach, outcome: summary.recorded.outcome, current, ignore: [] };
      try {
        const { ok } = await pool.run(judgeTask, { ...trial, frozen: everyTick ? frozen : undefined }, { game });
        if (!ok) return name;
      } catch (error) {
        // The rules refused the replay, or the pool stopped a tick that hung.
        if (error instanceof RetickError) return name;
        throw error;
      }
    }
  }
  return undefined;
}

function testsFail(): boolean {
  const vitest = join(copy, 'node_modules/vitest/vitest.mjs');
  const args = [
    vitest,
    'run',
    `tests/machines/${game}/`,
    '--config=mutants.config.ts',
    '--bail=1',
    '--maxWorkers=1',
    '--pool=threads',
    '--no-isolate',
  ];
  return (
    spawnSync(process.execPath, args, {
      cwd: copy,
      stdio: 'ignore',
      timeout: TESTS_LIMIT_MILLISECONDS,
      killSignal: 'SIGKILL',
    }).status !== 0
  );
}

async function sample(pool) {
  for (const name of COPIED) cpSync(join(PACKAGE_ROOT, name), join(copy, name), { recursive: true });
  for (const name of LINKED) symlinkSync(join(PACKAGE_ROOT, name), join(copy, name), 'junction');
  writeFileSync(join(copy, 'mutants.config.ts'), TESTS_CONFIG);
  const goldens = [];
  for (const place of selectGoldens(join(PACKAGE_ROOT, 'replays'), game)) {
    const golden = await readGolden(place);
    goldens.push({ ...golden, frozen: await frozenCartridgeOf(golden) });
  }
  goldens.sort((a, b) => a.replay.ticks - b.replay.ticks);
  // Otherwise every mutant would count as caught.
  const failing = await failingGolden(pool, goldens);
  if (failing) throw new RetickError('bad_usage', `${game} fails at ${failing} before any change. Mend that first.`);
  if (options.tests && testsFail()) throw new RetickError('bad_usage', `The tests of ${game} fail before any change.`);

  const files = readdirSync(rules, { recursive: true, encoding: 'utf8' }).filter(isRulesFile).sort();
  const possible = files.flatMap((file) => listMutants(file, readFileSync(join(rules, file), 'utf8')));
  const results = [];
  for (const mutant of createRandom(options.seed, 'mutants').shuffle(possible).slice(0, options.count)) {
    const { start: _, ...shown } = mutant;
    const path = join(rules, mutant.file);
    const source = readFileSync(path, 'utf8');
    writeFileSync(path, applyMutant(source, mutant));
    const golden = await failingGolden(pool, goldens);
    const caughtBy = golden ? 'goldens' : options.tests && testsFail() ? 'tests' : null;
    writeFileSync(path, source);
    results.push({ ...shown, file: `machines/${game}/${mutant.file}`, caughtBy, golden });
    console.error(`${results.length} ${mutant.file}:${mutant.line} ${golden ?? caughtBy ?? 'SURVIVED'}`);
  }
  return { possible: possible.length, results };
}

function print({ possible, results }): void {
  const countBy = (catcher) => results.filter(({ caughtBy }) => caughtBy === catcher).length;
  const [mutants, byGoldens, byTests] = [results.length, countBy('goldens'), countBy('tests')];
  const totals = { game, seed: options.seed, possible, mutants, byGoldens, byTests: options.tests ? byTests : null };
  const share = (byGoldens + byTests) / mutants;
  const missed = results.filter(({ caughtBy }) => caughtBy !== 'goldens');
  if (options.json) {
    console.log(JSON.stringify({ ...totals, share, missedByGoldens: missed }));
    return;
  }
  console.table([{ ...totals, caught: `${Math.round(share * 100)}%` }]);
  for (const { file, line, kind, from, to, caughtBy } of missed) {
    const change = kind === 'statement' || to === '' ? `dropped ${from.split('\n')[0]}` : `${from} to ${to}`;
    console.log(`${caughtBy ? 'tests only' : 'survived  '} ${file}:${line} ${change}`);
  }
}

try {
  if (!existsSync(join(PACKAGE_ROOT, 'dist'))) throw new RetickError('bad_usage', 'Build first: npm run build:node');
  print(await withPool(sample, { threads: 1 }));
} catch (error) {
  if (!(error instanceof RetickError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
