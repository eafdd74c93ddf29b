// Impact runs on PostgreSQL with one worker and with two: npx tsx tests/bench/impact.ts [--runs N] [--seconds N] [--json]
// Each stored run is the skilled bot's in SpellLoop, in one of the five phases. Run `npm run build` first.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readReport } from '../../server/service/impact/report.ts';
import { finishReport, openReport } from '../../server/service/impact/run.ts';
import { openJobRunner } from '../../server/service/startup/job-runner.ts';
import { buildCartridge } from '../../server/tools/build/build.ts';
import { recorderOf, strengthenBoss } from '../support/impact.ts';
import { query, startPostgres } from '../support/postgres.ts';
import { spawnRetick, startServer } from '../support/server.ts';

const RUNS_A_DAY = 1_000_000;
const SESSION_MINUTES = 10;
const PHASES = 5;
/** Recording takes longer than replaying, so each of these logs is stored several times. */
const MAX_LOGS = 100;

const { values } = parseArgs({
  options: {
    runs: { type: 'string', default: '1000' },
    seconds: { type: 'string', default: '20' },
    json: { type: 'boolean' },
  },
});
const [runs, ticks] = [Number(values.runs), Number(values.seconds) * 60];
const folder = mkdtempSync(join(tmpdir(), 'retick-bench-'));
const postgres = await startPostgres();

async function stock(database: string): Promise<void> {
  const { byBot } = await recorderOf('spellloop');
  const logs = Array.from({ length: Math.min(runs, MAX_LOGS) }, (_, index) =>
    byBot({
      ticks,
      bot: 'skilled',
      setup: { invulnerable: true, autoplayMenus: true },
      commands: index % PHASES === 0 ? [] : [{ tick: 1, name: 'skip_to_phase', args: [1 + (index % PHASES)] }],
    }),
  );
  const server = await startServer({ database, shipped: false, games: ['spellloop'], threads: 0 });
  for (let index = 0; index < runs; index++) await server.upload(logs[index % logs.length]!);
  await server.close();
  // Their verification would compete with the jobs that are timed.
  await query(database, `delete from pgboss.job where name like 'verify%'`);
}

async function measure(database: string, patched: string, workerCount: number) {
  const start = () => spawnRetick(['worker', '--database', database, '--threads', '1']);
  const workers = await Promise.all(Array.from({ length: workerCount }, start));
  const runner = await openJobRunner({ data: folder, database, threads: 0 });
  try {
    const request = { cartridge: await buildCartridge(patched), ignore: [], selection: {}, command: [] };
    const began = performance.now();
    const { id } = await openReport(runner.store, request);
    await finishReport(runner, id);
    const { done, changed } = (await readReport(runner.store, id, { origin: '', seesAll: true, owners: [] }))!;
    const seconds = (performance.now() - began) / 1000;
    return {
      workers: workerCount,
      runs: done,
      changed,
      seconds,
      runsASecond: done / seconds,
      ticksASecond: (done * ticks) / seconds,
    };
  } finally {
    await Promise.all([runner.close(), ...workers.map((worker) => worker.stop())]);
  }
}

try {
  const database = await postgres.createDatabase();
  await stock(database);
  const patched = strengthenBoss(folder, 'el_corazon_del_vacio');
  const [one, two] = [await measure(database, patched, 1), await measure(database, patched, 2)];
  if (one.changed !== two.changed || one.changed === 0)
    throw new Error(`Changed: ${one.changed}, then ${two.changed}.`);
  const workersFor = (runTicks: number) => Math.ceil((RUNS_A_DAY * runTicks) / (one.ticksASecond * 86_400));
  const result = {
    machine: `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`,
    ticksARun: ticks,
    rows: [one, two],
    speedUp: one.seconds / two.seconds,
    workersForAMillionADay: { theseRuns: workersFor(ticks), tenMinuteRuns: workersFor(SESSION_MINUTES * 3600) },
  };
  if (values.json) console.log(JSON.stringify(result));
  else {
    const rounded = (row: object) =>
      Object.fromEntries(Object.entries(row).map(([name, value]) => [name, Number(value.toFixed(1))]));
    const { theseRuns, tenMinuteRuns } = result.workersForAMillionADay;
    console.log(`${result.machine}. The database and the command share those cores with the workers.`);
    console.table(result.rows.map(rounded));
    console.log(`Two workers are ${result.speedUp.toFixed(2)} times as fast as one.`);
    console.log('An estimate of the one-thread workers for a million runs a day, at the rate of one:');
    console.log(
      `  ${theseRuns} for runs of ${values.seconds} s, ${tenMinuteRuns} for runs of ${SESSION_MINUTES} minutes.`,
    );
  }
} finally {
  await postgres.close();
  rmSync(folder, { recursive: true, force: true });
}
