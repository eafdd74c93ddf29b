import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect, onTestFinished, test } from 'vitest';
import { encodeReplay } from '../../../../engine/index.ts';
import { PACKAGE_ROOT } from '../../../../server/base/files.ts';
import { openStore } from '../../../../server/service/store/store.ts';
import { buildCartridge } from '../../../../server/tools/build/build.ts';
import { recordTask } from '../../../../server/tools/tasks.ts';
import { CLIMB, retick, runFile, scratchFolder } from '../../../support/cli.ts';
import { describeOnPostgres } from '../../../support/databases.ts';
import { recorderOf } from '../../../support/impact.ts';
import { query } from '../../../support/postgres.ts';
import { askerOf, inspectorOf } from '../../../support/queries.ts';
import { spawnRetick, startServer } from '../../../support/server.ts';

const PATIENTLY = { timeout: 100_000, interval: 100 };
/** With HOLD in its environment, it never returns from a run that reaches tick 600. */
const PROBE = `export default { game: 'climb', every: 120, sample(world, { tick }) {
  while (tick === 600 && globalThis.process?.env.HOLD);
  return { height: world.height };
} };`;

const PAGE = `<!doctype html><script>
const walker = { x: 0, frames: 0 };
globalThis.retick?.state(() => walker);
requestAnimationFrame(function frame() {
  walker.x += Math.random();
  if (++walker.frames === 30) globalThis.retick?.event('started', { x: walker.x });
  requestAnimationFrame(frame);
});
</script>`;

function releasedStore(): string {
  const folder = scratchFolder({ 'probe.js': PROBE });
  cpSync(join(PACKAGE_ROOT, 'tests/fixtures/released/store-1'), join(folder, '.retick'), { recursive: true });
  return folder;
}

test("the first release's store answers in each form, and a pruned replay leaves it", async () => {
  const folder = releasedStore();
  const sql = 'select replay, tick, height from probe order by all;';
  const first = await retick(folder, ['query', sql, '--probe', 'probe.js', '--json']);
  expect(first.stderr).toContain('4 runs counted, 0 skipped. Played 4 runs.');
  expect(first.json).toHaveLength(10 + 2 + 1 + 1);

  const again = await retick(folder, ['query', sql, '--probe', 'probe.js', '-o', 'rows.parquet']);
  expect(again.stderr).toContain('Played nothing.');
  const duckDb = await (await DuckDBInstance.create()).connect();
  const read = await duckDb.runAndReadAll('select to_json(row) from read_parquet($1) as row', [
    join(folder, 'rows.parquet'),
  ]);
  expect(read.getRows().map(([row]) => JSON.parse(String(row)))).toEqual(first.json);

  await retick(folder, ['prune', '--older-than', 0]);
  expect(existsSync(join(folder, '.retick/derived'))).toBe(false);
  const left = await retick(folder, ['query', 'select count(distinct replay) as runs from events', '--format', 'csv']);
  expect(left.stdout).toBe('runs\n2\n');
});

test.each([
  [['select count(*) from range(1e15::bigint)', '--max-seconds', 1], 'time limit of 1 s'],
  [['select list(i::varchar) from range(1e9::bigint) t(i)', '--max-memory', 512], 'memory limit of 512 MB'],
  [['select * from range(3)', '--max-rows', 2, '-o', 'a.parquet'], 'limit of 2 rows'],
  [['select * from probe'], '--probe FILE'],
])('query %j is refused', async (args, message) => {
  const { status, json } = await retick(releasedStore(), ['query', ...args, '--json']);
  expect([status, json.message]).toEqual([2, expect.stringContaining(message)]);
});

test('a probe that hangs on most runs is given up', async () => {
  const folder = scratchFolder({ 'probe.js': PROBE });
  const server = await startServer({ shipped: false, games: [CLIMB], threads: 0 });
  onTestFinished(server.close);
  const { byBot } = await recorderOf(CLIMB);
  for (let run = 0; run < 12; run++) await server.upload(byBot({ ticks: 600 }));
  const args = ['query', 'select * from probe', '--probe', 'probe.js', '--data', server.data, '--threads', 1];
  const { status, stderr } = await retick(folder, args, { HOLD: '1', RETICK_TICK_SECONDS: '0.2' });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/hung on 4 of 4 runs.*at tick 600.*probe\.js:2/)]);
});

test('without DuckDB the message says how to add it, and other commands work', async () => {
  const folder = releasedStore();
  for (const name of ['dist', 'package.json'])
    cpSync(join(PACKAGE_ROOT, name), join(folder, name), { recursive: true });
  mkdirSync(join(folder, 'node_modules'));
  for (const name of readdirSync(join(PACKAGE_ROOT, 'node_modules')).filter((name) => name !== '@duckdb'))
    symlinkSync(join(PACKAGE_ROOT, 'node_modules', name), join(folder, 'node_modules', name), 'junction');
  const run = (...args: string[]) => runFile(process.execPath, ['dist/server/cli/main.js', ...args], folder);
  expect(await run('query', 'select 1')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is not installed. Add it with: npm install @duckdb/node-api'),
  });
  expect((await run('impact', '--against', CLIMB, '--json')).json).toMatchObject({ total: 3 });
});

test('a captured game takes part with its events and its state', async () => {
  const folder = scratchFolder({ 'walker/index.html': PAGE });
  const page = join(folder, 'walker');
  const server = await startServer({ shipped: false, games: [page] });
  onTestFinished(server.close);
  const { pool } = server.service;
  const [cartridge, game] = [await buildCartridge(page, pool), { game: 'walker' }];
  const { replay } = await pool.run(recordTask, { cartridge, options: { seed: 5, ticks: 250, bot: 'random' } }, game);
  const id = await server.upload(encodeReplay(replay));
  await server.settled(id);
  const args = ['query', 'select count(*) as n from events', '--data', server.data, '--json'];
  const blind = await retick(folder, args, { RETICK_CHROMIUM: join(folder, 'none') });
  expect([blind.status, blind.json]).toEqual([0, [{ n: 0 }]]);
  expect(blind.stderr).toMatch(/0 runs counted, 1 skipped\. Played nothing\.\n.*plays in Chromium/);

  const { ask, probeOf, questions } = askerOf(server.service, folder);
  onTestFinished(() => questions.close());

  const probe = await probeOf(
    `export default { game: 'walker', every: 100, sample: ({ x, frames }) => ({ x, frames }) };`,
  );
  const inspector = await inspectorOf(server.service, id);
  const { x } = (await inspector.stateAt(200)).world;
  expect((await ask('select * from probe', probe)).rows).toMatchObject([
    { frames: 100 },
    { tick: 200, x, frames: 200 },
  ]);
  const { rows, played } = await ask('select * from events');
  expect(rows.map(({ tick, type, data }) => ({ tick, type, ...data }))).toEqual(inspector.events);
  expect([played, rows.map(({ type }) => type)]).toEqual([1, expect.arrayContaining(['started'])]);
});

describeOnPostgres('workers', (postgres) => {
  test("with one killed midway, the answer equals the inspector's, and no row is lost or doubled", async () => {
    const folder = scratchFolder({ 'probe.js': PROBE });
    const database = await postgres().createDatabase();
    const server = await startServer({ database, shipped: false, games: [CLIMB] });
    onTestFinished(server.close);
    const { byBot } = await recorderOf(CLIMB);
    const ids: string[] = [];
    for (const ticks of [700, ...Array(19).fill(250)]) ids.push(await server.upload(byBot({ ticks })));
    for (const id of ids) await server.settled(id);
    await server.close();

    const startWorker = async (env = {}) => {
      const worker = await spawnRetick(['worker', '--database', database, '--threads', '2'], env);
      onTestFinished(() => void worker.child.kill('SIGKILL'));
      return worker;
    };
    const ask = (sql: string) =>
      retick(folder, ['query', sql, '--probe', 'probe.js', '--database', database, '--threads', 0, '--json']);
    const doomed = await startWorker({ HOLD: '1', RETICK_TICK_SECONDS: '1000' });
    const running = ask('with both_tables as (select * from events) select * from probe');
    const countPlayed = async () => (await query(database, 'select 1 from probe_results where waiting = 0')).length;
    await expect.poll(countPlayed, PATIENTLY).toBe(2 * 19);
    await doomed.stop('SIGKILL');
    // Every lease runs out now, as if the worker had also died just before marking each finished job done.
    const expired = await query(
      database,
      `update pgboss.job set state = 'active', started_on = now() - interval '1 day' where name = 'probe' returning id`,
    );
    expect(expired).toHaveLength(10);
    await startWorker();
    const [{ json: samples }, { json: events, stderr }] = [await running, await ask('select * from events')];
    expect(stderr).toContain('20 runs counted, 0 skipped. Played nothing.');

    const store = await openStore({ data: folder, database });
    onTestFinished(store.close);
    for (const replay of ids) {
      const inspector = await inspectorOf({ store }, replay);
      const expected = [];
      for (let tick = 120; tick <= inspector.ticks; tick += 120)
        expected.push({ replay, tick, height: (await inspector.stateAt(tick)).world.height });
      expect(samples.filter((row) => row.replay === replay)).toEqual(expected);
      const own = events.filter((row) => row.replay === replay);
      expect(own.map(({ tick, type, data }) => ({ tick, type, ...data }))).toEqual(inspector.events);
    }
  });
});
