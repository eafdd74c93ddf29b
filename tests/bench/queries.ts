// Questions over stored runs, through the command line: npx tsx tests/bench/queries.ts [--runs N] [--json]
// Each run is five minutes of the random bot in tests/support/climb.ts. Its ticks cost almost nothing, so the
// ratio to verify is mostly the overhead of a probe. Run `npm run build` first.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { BIN, CLIMB, writeFiles } from '../support/cli.ts';
import { recorderOf } from '../support/impact.ts';
import { startServer } from '../support/server.ts';

const TICKS = 5 * 60 * 60;
const REPEATS = 3;
/** Ten rows every 18 ticks are 10,000 a run, and so ten million for 1,000 runs. */
const PROBES = {
  'height.js': `export default { game: 'climb', every: 60, sample: (world) => ({ height: world.height }) };`,
  'spots.js': `export default { game: 'climb', every: 18, sample: ({ height, coins }, { tick }) =>
    Array.from({ length: 10 }, (_, spot) => ({ x: (tick * (spot + 1) + coins) % 640 + 0.5, y: (height * 7 + spot * 31) % 480 + 0.25 })) };`,
};
const BY_MINUTE =
  'select tick // 3600 as minute, avg(height) as height, count(*) as n from probe group by 1 order by 1';
const HEAT_MAP = 'select floor(x / 10) as x, floor(y / 10) as y, count(*) as n from probe group by all';

const { values } = parseArgs({ options: { runs: { type: 'string', default: '1000' }, json: { type: 'boolean' } } });
const runs = Number(values.runs);
const folder = mkdtempSync(join(tmpdir(), 'retick-bench-'));

async function stock(): Promise<string[]> {
  const { byBot } = await recorderOf(CLIMB);
  const files = Object.fromEntries(
    Array.from({ length: runs }, (_, index) => [`${index}.retick`, byBot({ ticks: TICKS })]),
  );
  writeFiles(folder, { ...files, ...PROBES });
  // Without threads they stay pending, which saves verifying them twice.
  const server = await startServer({
    data: join(folder, '.retick'),
    shipped: false,
    games: [CLIMB],
    threads: 0,
    quota: 0,
  });
  for (const file of Object.values(files)) await server.upload(file);
  await server.close();
  return Object.keys(files);
}

/** From the start of the process. The first rows are those of the partial answer, if there is one. */
async function time(args: readonly string[]) {
  const began = performance.now();
  const since = () => (performance.now() - began) / 1000;
  const child = spawn(process.execPath, [BIN, ...args, '--json'], { cwd: folder });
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

async function ask(sql: string, probe: string, { plays, samples }: { plays: boolean; samples: number }) {
  const timed = await time(['query', sql, '--probe', probe]);
  const found = timed.rows.reduce((sum: number, { n }: { n: number }) => sum + n, 0);
  if (found !== samples || timed.stderr.includes('Played nothing') === plays)
    throw new Error(`Expected ${samples} samples, and got ${found}. ${timed.stderr}`);
  return timed;
}

async function askAgain(sql: string, probe: string, samples: number): Promise<number[]> {
  const seconds = [];
  for (let repeat = 0; repeat < REPEATS; repeat++)
    seconds.push((await ask(sql, probe, { plays: false, samples })).seconds);
  return seconds.sort((a, b) => a - b);
}

try {
  const files = await stock();
  const [samples, spots] = [(runs * TICKS) / 60, (runs * TICKS * 10) / 18];
  const verify = await time(['verify', ...files, '--game', CLIMB]);
  const fresh = await ask(BY_MINUTE, 'height.js', { plays: true, samples });
  const again = await askAgain(BY_MINUTE, 'height.js', samples);
  await ask(HEAT_MAP, 'spots.js', { plays: true, samples: spots });
  const heatMap = await askAgain(HEAT_MAP, 'spots.js', spots);
  const result = {
    machine: `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`,
    game: 'climb',
    runs,
    verifySeconds: verify.seconds,
    newProbeSeconds: fresh.seconds,
    ratio: fresh.seconds / verify.seconds,
    firstRowsSeconds: fresh.firstRowsSeconds,
    againSeconds: again,
    heatMapRows: spots,
    heatMapSeconds: heatMap,
  };
  const range = (seconds: number[]) => `${seconds[0]!.toFixed(2)} to ${seconds.at(-1)!.toFixed(2)} s`;
  console.log(
    values.json
      ? JSON.stringify(result)
      : `${result.machine}. ${runs} five-minute runs of the random bot in the test game climb, on SQLite.
verify:        ${verify.seconds.toFixed(2)} s
A new probe:   ${fresh.seconds.toFixed(2)} s, ${result.ratio.toFixed(2)} times verify (target: 1.25)
First rows:    ${fresh.firstRowsSeconds.toFixed(2)} s (target: 2)
Asked again:   ${range(again)}, playing nothing (target: 1)
A heat map:    ${range(heatMap)} over ${spots} cached rows (target: 2, for ten million)`,
  );
} finally {
  rmSync(folder, { recursive: true, force: true });
}
