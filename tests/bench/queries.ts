// Questions over stored runs, through the command line. Run `npm run build` first.
//   npx tsx tests/bench/queries.ts [--runs N] [--shipped-runs N] [--keep FOLDER] [--json]
// The test game's ticks cost almost nothing, so its row shows Retick's own overhead. A count of 0 leaves a game out.
// Recording takes longer than all that is measured, so --keep holds the runs in a folder for the next call.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { BIN, CLIMB, writeFiles } from '../support/cli.ts';
import { recorderOf } from '../support/impact.ts';
import { startServer } from '../support/server.ts';

const { values: flags } = parseArgs({
  options: {
    runs: { type: 'string', default: '1000' },
    'shipped-runs': { type: 'string', default: '20' },
    keep: { type: 'string' },
    json: { type: 'boolean' },
  },
});

const TICKS = 5 * 60 * 60;
const REPEATS = 3;
const GAMES = [
  { id: 'climb', source: CLIMB, bot: 'random', runs: Number(flags.runs), value: 'world.height' },
  {
    id: 'spellloop',
    source: 'spellloop',
    bot: 'skilled',
    runs: Number(flags['shipped-runs']),
    value: 'world.player.x',
  },
];
type Game = (typeof GAMES)[number];

const BY_MINUTE = 'select tick // 3600 as minute, avg(value) as value, count(*) as n from probe group by 1 order by 1';
const HEAT_MAP = 'select floor(x / 10) as x, floor(y / 10) as y, count(*) as n from probe group by all';
/** Ten rows every 18 ticks are 10,000 a run, and so ten million for 1,000 runs. */
const SPOTS = `export default { game: 'climb', every: 18, sample: ({ height, coins }, { tick }) =>
  Array.from({ length: 10 }, (_, spot) => ({ x: (tick * (spot + 1) + coins) % 640 + 0.5, y: (height * 7 + spot * 31) % 480 + 0.25 })) };`;

const scratch = mkdtempSync(join(tmpdir(), 'retick-bench-'));

/** Gives a folder with the runs as files, and a store of them that no query has touched. */
async function stock({ id, source, bot, runs }: Game): Promise<string> {
  const { byBot, cartridge } = await recorderOf(source);
  const kept = resolve(flags.keep ?? scratch, `${id}-${runs}-${cartridge.hash.slice(0, 8)}`);
  if (!existsSync(kept)) {
    const partial = `${kept}.partial`;
    rmSync(partial, { recursive: true, force: true });
    const files = Object.fromEntries(filesOf(runs).map((name) => [name, byBot({ ticks: TICKS, bot })]));
    writeFiles(partial, files);
    // Without threads they stay pending, which saves verifying them twice.
    const data = join(partial, '.retick');
    const shipped = source === id;
    const server = await startServer({ data, shipped, games: shipped ? [] : [source], threads: 0, quota: 0 });
    for (const file of Object.values(files)) await server.upload(file);
    await server.close();
    renameSync(partial, kept);
  }
  cpSync(kept, join(scratch, id), { recursive: true });
  return join(scratch, id);
}

function filesOf(runs: number): string[] {
  return Array.from({ length: runs }, (_, index) => `${index}.retick`);
}

/** From the start of the process. The first rows are those of the partial answer, if there is one. */
async function time(cwd: string, args: readonly string[]) {
  const began = performance.now();
  const since = () => (performance.now() - began) / 1000;
  const child = spawn(process.execPath, [BIN, ...args, '--json'], { cwd });
  let [stdout, stderr] = ['', ''];
  let firstRowsSeconds: number | undefined;
  child.stdout.on('data', (text) => (stdout += text));
  child.stderr.on('data', (text) => {
    stderr += text;
    if (stderr.includes('A partial answer')) firstRowsSeconds ??= since();
  });
  const [status] = await once(child, 'close');
  if (status !== 0) throw new Error(`retick ${args[0]} ended with ${status}: ${stderr}`);
  return { seconds: since(), firstRowsSeconds: firstRowsSeconds ?? since(), stderr, rows: JSON.parse(stdout) };
}

/** Asks once with a new probe, and then again. */
async function ask(folder: string, sql: string, probe: string, samples: number) {
  writeFiles(folder, { 'probe.js': probe });
  const timings = [];
  for (let repeat = 0; repeat <= REPEATS; repeat++) {
    const timed = await time(folder, ['query', sql, '--probe', 'probe.js']);
    const found = timed.rows.reduce((sum: number, { n }: { n: number }) => sum + n, 0);
    if (found !== samples || timed.stderr.includes('Played nothing') !== repeat > 0)
      throw new Error(`Expected ${samples} samples, and got ${found}. ${timed.stderr}`);
    timings.push(timed);
  }
  const [fresh, ...again] = timings;
  return { fresh: fresh!, againSeconds: again.map(({ seconds }) => seconds).sort((a, b) => a - b) };
}

async function measure(game: Game) {
  const { id, source, runs, value } = game;
  const folder = await stock(game);
  const verify = await time(folder, ['verify', ...filesOf(runs), '--game', source]);
  const lengths: number[] = verify.rows.map(({ ticks }: { ticks: number }) => ticks);
  const samplesEvery = (every: number) => lengths.reduce((sum, ticks) => sum + Math.floor(ticks / every), 0);
  const probe = `export default { game: '${id}', every: 60, sample: (world) => ({ value: ${value} }) };`;
  const { fresh, againSeconds } = await ask(folder, BY_MINUTE, probe, samplesEvery(60));
  const spots = 10 * samplesEvery(18);
  return {
    game: id,
    runs,
    meanTicks: Math.round(samplesEvery(1) / runs),
    verifySeconds: verify.seconds,
    newProbeSeconds: fresh.seconds,
    ratio: fresh.seconds / verify.seconds,
    firstRowsSeconds: fresh.firstRowsSeconds,
    againSeconds,
    heatMap:
      source === CLIMB ? { rows: spots, seconds: (await ask(folder, HEAT_MAP, SPOTS, spots)).againSeconds } : undefined,
  };
}

function describe({ game, runs, meanTicks, ratio, heatMap, ...took }: Awaited<ReturnType<typeof measure>>): string {
  const range = (seconds: number[]) => `${seconds[0]!.toFixed(2)} to ${seconds.at(-1)!.toFixed(2)} s`;
  return `${runs} runs of a bot in ${game}, of ${meanTicks} ticks on average:
  verify:        ${took.verifySeconds.toFixed(2)} s
  A new probe:   ${took.newProbeSeconds.toFixed(2)} s, ${ratio.toFixed(2)} times verify (target: 1.25, for 1,000 runs)
  First rows:    ${took.firstRowsSeconds.toFixed(2)} s (target: 2)
  Asked again:   ${range(took.againSeconds)}, playing nothing (target: 1)
${heatMap ? `  A heat map:    ${range(heatMap.seconds)} over ${heatMap.rows} cached rows (target: 2, for ten million)\n` : ''}`;
}

try {
  const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}, SQLite`;
  if (!flags.json) console.log(`${machine}\n`);
  const results = [];
  for (const game of GAMES.filter(({ runs }) => runs > 0)) {
    results.push(await measure(game));
    if (!flags.json) console.log(describe(results.at(-1)!));
  }
  if (flags.json) console.log(JSON.stringify({ machine, results }));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
