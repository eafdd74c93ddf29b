// npm run bench [-- --rounds N] [--only TEXT] [--json] [--chart FILE.svg]
import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { build } from 'esbuild';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { drawChart } from './speed/chart.ts';
import { writeLogs } from './speed/logs.ts';
import { judge, median, RACED_LOGS, RACERS, TARGET_BOUTS } from './speed/targets.ts';

const MANY_FILES = 120;

const { values: flags } = parseArgs({
  options: {
    rounds: { type: 'string', default: '3' },
    only: { type: 'string', default: '' },
    json: { type: 'boolean' },
    chart: { type: 'string' },
  },
});

// Within node_modules, so that the bundled bout finds the packages.
const cache = join(PACKAGE_ROOT, 'node_modules/.cache');
mkdirSync(cache, { recursive: true });
const folder = mkdtempSync(join(cache, 'bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

console.error('Recording the logs');
const logs = await writeLogs(folder);
// Bundled, so that no TypeScript loader adds to a bout's time or memory. The engine is the built one, as users run it.
const boutFile = join(folder, 'bout.mjs');
await build({
  entryPoints: [join(PACKAGE_ROOT, 'tests/bench/speed/bout.ts')],
  outfile: boutFile,
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  plugins: [
    {
      name: 'built engine',
      setup: (plugin) =>
        plugin.onResolve({ filter: /\/engine\/.*\.ts$/ }, ({ path }) => ({
          path: pathToFileURL(join(PACKAGE_ROOT, 'dist', path.replace(/.*(engine\/.*)\.ts$/, '$1.js'))).href,
          external: true,
        })),
    },
  ],
});

function runBout(logName: string, contender: string) {
  const log = logs[logName];
  if (contender.startsWith('cores ')) return verifyMany(log.log, contender.slice('cores '.length));
  // In production mode boardgame.io and immer leave out their own checks.
  const options = { encoding: 'utf8', env: { ...process.env, NODE_ENV: 'production' } };
  const result = JSON.parse(execFileSync(process.execPath, [boutFile, JSON.stringify({ ...log, contender })], options));
  if ((result.worldHash ?? log.worldHash) !== log.worldHash) throw new Error(`${contender} played ${logName} wrongly.`);
  return result;
}

/** The real command, start-up included, held to some cores. `0 1` shares the files between two processes. */
async function verifyMany(file: string, cores: string) {
  const command = [process.execPath, join(PACKAGE_ROOT, 'dist/server/cli/main.js'), 'verify', '--game', 'spellloop'];
  const groups = cores.split(' ');
  const files = Array(MANY_FILES / groups.length).fill(file);
  const began = performance.now();
  await Promise.all(groups.map((group) => promisify(execFile)('taskset', ['-c', group, ...command, ...files])));
  return { milliseconds: performance.now() - began };
}

const canPinCores = process.platform === 'linux' && availableParallelism() > 1;
const bouts = [...RACED_LOGS.flatMap((log) => RACERS.map((racer) => [log, racer])), ...TARGET_BOUTS].filter(
  ([log, contender]) =>
    new RegExp(flags.only).test(`${log} ${contender}`) && (canPinCores || !contender.startsWith('cores ')),
);
const rounds = [];
// Rounds take the contenders in turn, so that a slow minute of the machine falls on all alike.
while (rounds.length < Number(flags.rounds)) {
  const round = {};
  for (const [log, contender] of bouts) {
    console.error(`Round ${rounds.length + 1}: ${log}, ${contender}`);
    const { worldHash: _, ...figures } = await runBout(log, contender);
    round[log] = { ...round[log], [contender]: { ...figures, ticks: logs[log].ticks } };
  }
  rounds.push(round);
}

const medians = {};
for (const [log, contender] of bouts) {
  const results = rounds.map((round) => round[log][contender]);
  const middle = Object.fromEntries(
    Object.keys(results[0]).map((figure) => [figure, median(results.map((one) => one[figure]))]),
  );
  const microsecondsATick = (middle.milliseconds * 1000) / middle.ticks;
  medians[log] = { ...medians[log], [contender]: { ...middle, microsecondsATick } };
}
const targets = judge(rounds);
const machine = `${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`;

if (flags.chart) writeFileSync(flags.chart, drawChart(medians.crowded));
if (flags.json) console.log(JSON.stringify({ machine, medians, targets }, null, 2));
else {
  const rounded = (value?: number) => value && Number(value.toPrecision(3));
  const row = (log) => Object.fromEntries(RACERS.map((name) => [name, rounded(medians[log][name]?.microsecondsATick)]));
  console.log(`${machine}\n\nMicroseconds a tick:`);
  console.table(Object.fromEntries(Object.keys(medians).map((log) => [log, row(log)])));
  console.table(
    Object.fromEntries(
      targets.map(({ what, ratio, lowest, highest, ...rest }) => [
        what,
        { ratio: rounded(ratio), lowest: rounded(lowest), highest: rounded(highest), ...rest },
      ]),
    ),
  );
}
