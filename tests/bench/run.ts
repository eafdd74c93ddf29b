// npm run bench [-- --chart FILE.svg] [--json]     each way to run a tick, on four logs
// npm run bench -- --long [--only PATTERN] [--json]     seeking, diffing and verifying long runs
// Both print the tables of docs/speed.md.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { drawChart } from './speed/chart.ts';
import { longRunsTable, measureLongRuns } from './speed/long-runs.ts';
import { race, raceTables } from './speed/race.ts';

const { values: flags } = parseArgs({
  options: {
    long: { type: 'boolean' },
    only: { type: 'string', default: '' },
    json: { type: 'boolean' },
    chart: { type: 'string' },
  },
});
if (flags.long ? flags.chart : flags.only) throw new Error('--only goes with --long, and --chart without it.');

// Within node_modules, so that the bundled bout finds the packages.
const cache = join(PACKAGE_ROOT, 'node_modules/.cache');
mkdirSync(cache, { recursive: true });
const folder = mkdtempSync(join(cache, 'bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
process.on('SIGINT', () => process.exit(130));

const results = flags.long ? await measureLongRuns(folder, new RegExp(flags.only)) : await race(folder);
const machine = `${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`;

if (flags.json) console.log(JSON.stringify({ machine, results }, null, 2));
else console.log(`${machine}\n\n${flags.long ? longRunsTable(results) : raceTables(results)}`);
if (flags.chart) writeFileSync(flags.chart, drawChart(results));
