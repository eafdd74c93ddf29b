import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { Kysely, Migrator, PostgresDialect } from 'kysely';
import pg from 'pg';
import PgBoss from 'pg-boss';
import { expect, onTestFinished, test, vi } from 'vitest';
import { finishReport, openReport } from '../../../../server/service/impact/run.ts';
import { openSharedQueue } from '../../../../server/service/jobs/shared-queue.ts';
import { createLogger, openJobRunner } from '../../../../server/service/startup/job-runner.ts';
import { MIGRATIONS } from '../../../../server/service/store/migrate.ts';
import { openStore } from '../../../../server/service/store/store.ts';
import { buildCartridge } from '../../../../server/tools/build/build.ts';
import { CLIMB } from '../../../support/cli.ts';
import { describeOnPostgres } from '../../../support/databases.ts';
import { PGBOUNCER, startPgBouncer } from '../../../support/pgbouncer.ts';
import { query } from '../../../support/postgres.ts';
import { startServer } from '../../../support/server.ts';
import { play, putChunk, sendSession } from '../../../support/sessions.ts';

const PATIENTLY = { timeout: 60_000, interval: 100 };

async function serve(database: string, options = {}) {
  const server = await startServer({ games: [CLIMB], shipped: false, database, threads: 1, ...options });
  onTestFinished(server.close);
  return server;
}

/** A proxy that can swallow one connection from a given query on, and never tells the client. */
async function unreliable(database: string) {
  const url = new URL(database);
  const port = Number(url.port);
  const sockets: Socket[] = [];
  let trap: { text: string; sprung(): void } | undefined;
  const proxy = createServer({ allowHalfOpen: true }, (near) => {
    const far = connect(port, '127.0.0.1');
    for (const socket of [near, far]) sockets.push(socket.on('error', () => {}));
    far.on('data', (data) => near.write(data)).on('end', () => near.end());
    near.on('data', (data) => {
      if (trap && data.includes(trap.text)) {
        far.destroy();
        trap.sprung();
        trap = undefined;
      }
      if (!far.destroyed) far.write(data);
    });
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  url.port = String((proxy.address() as AddressInfo).port);
  return { url: url.href, silenceAt: (text: string) => new Promise<void>((sprung) => (trap = { text, sprung })) };
}

/** Migrates with Kysely's migrator and its default tables, as the first release did and other applications do. */
async function migrateWithKysely(database: string, migrations) {
  const db = new Kysely({ dialect: new PostgresDialect({ pool: new pg.Pool({ connectionString: database }) }) });
  const steps = migrations.map(([name, up]) => [name, { up: (on) => up(on, 'postgres') }]);
  const { error } = await new Migrator({
    db,
    provider: { getMigrations: async () => Object.fromEntries(steps) },
  }).migrateToLatest();
  await db.destroy();
  if (error) throw error;
}

const openAndClose = async (database: string) => (await openStore({ data: '', database })).close();
const namesIn = async (database: string, table: string) =>
  (await query(database, `select name from ${table} order by name`)).map(({ name }) => name);

describeOnPostgres('PostgreSQL', (postgres) => {
  test('a connection that goes silent holds up recording and verifying only briefly, and /healthz says so', async () => {
    const proxy = await unreliable(await postgres().createDatabase());
    const server = await serve(`${proxy.url}?query_timeout=5000`);
    const health = async () => (await server.send('/healthz')).status;
    const session = play();

    await proxy.silenceAt('FOR UPDATE SKIP LOCKED');
    const silenced = proxy.silenceAt('insert into chunks');
    await putChunk(server, session, 0);
    const lost = putChunk(server, session, 1);
    await silenced;
    await expect.poll(health, PATIENTLY).toBe(503);
    expect(await lost).toMatchObject({ status: 503, code: 'store_unavailable' });
    expect((await server.settled(await sendSession(server, session))).status).toBe('verified');
    expect(await health()).toBe(200);
    // It waits for every loop of the queue, the silenced one too.
    await server.close();
  });

  if (!PGBOUNCER) process.stderr.write('Left out, as PgBouncer is not installed: the test behind it\n');
  test.runIf(PGBOUNCER)('behind PgBouncer, servers start together and again, and leave no lock behind', async () => {
    const direct = await postgres().createDatabase();
    const database = await startPgBouncer(direct);
    const runners = await Promise.all([1, 2, 3].map(() => openJobRunner({ data: '', database, threads: 0 })));
    await Promise.all(runners.map((runner) => runner.close()));
    expect(await query(direct, "select 1 from pg_locks where locktype = 'advisory'")).toEqual([]);
    const server = await serve(database);
    expect((await server.settled(await sendSession(server, play()))).status).toBe('verified');
  });

  test("another application's migrations are left alone", async () => {
    const database = await postgres().createDatabase();
    await migrateWithKysely(database, [['2024-users', (db) => db.schema.createTable('users').execute()]]);
    await openAndClose(database);
    await openAndClose(database);
    expect(await namesIn(database, 'kysely_migration')).toEqual(['2024-users']);
    expect(await namesIn(database, 'retick_migration')).toEqual(Object.keys(MIGRATIONS));
  });

  test('a store from the first release is upgraded where that release would notice', async () => {
    const database = await postgres().createDatabase();
    await migrateWithKysely(database, Object.entries(MIGRATIONS).slice(0, 4));
    await query(database, "insert into seeds values ('climb', 1, 7, 'a'), ('climb', 2, 7, 'b')");
    await Promise.all([openAndClose(database), openAndClose(database)]);
    expect(await namesIn(database, 'kysely_migration')).toEqual(Object.keys(MIGRATIONS));
    expect(await query(database, 'select replay from seeds order by 1')).toEqual([{ replay: 'a' }, { replay: 'b' }]);
  });

  test('a job keeps its lease for as long as its worker renews it', async () => {
    const database = await postgres().createDatabase();
    let finish: (() => void) | undefined;
    const kind = { name: 'slow', run: () => new Promise<void>((resolve) => (finish = resolve)) };
    const log = createLogger('silent');
    const jobs = await openSharedQueue(database, [kind], log);
    const warden = await new PgBoss({ connectionString: database, schedule: false, supervise: false }).start();
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(async () => {
      finish?.();
      await Promise.all([jobs.stop(), warden.stop({ graceful: false })]);
      vi.useRealTimers();
    });
    jobs.work({ pool: { threads: 1 }, log });
    await jobs.send(kind, 1, { key: 'one' });
    await expect.poll(() => finish, PATIENTLY).toBeDefined();
    const pass = (seconds: number) =>
      query(database, `update pgboss.job set started_on = started_on - interval '${seconds} s'`);
    const stateAfter = async (seconds: number) => {
      await pass(seconds);
      await warden.maintain();
      return (await query(database, 'select state from pgboss.job'))[0].state;
    };

    await pass(40);
    vi.advanceTimersByTime(10_000);
    const renewed = "select 1 from pgboss.job where started_on > now() - interval '30 s'";
    await vi.waitUntil(async () => (await query(database, renewed)).length > 0, PATIENTLY);
    expect(await stateAfter(30)).toBe('active');
    expect(await stateAfter(60)).toBe('retry');
  });

  test('a large chunk with an impossible id is a bad request', async () => {
    const server = await serve(await postgres().createDatabase(), { threads: 0 });
    expect(await putChunk(server, { id: '%00', chunks: [new Uint8Array(70_000)] }, 0)).toMatchObject({ status: 400 });
  });

  test('an impact report stops waiting for a job that has used up its retries, and can be resumed', async () => {
    const database = await postgres().createDatabase();
    const server = await serve(database, { threads: 0 });
    await server.upload(play().file);
    const request = { cartridge: await buildCartridge(CLIMB), ignore: [], selection: {}, command: [] };
    const { id } = await openReport(server.service.store, request);
    const outcome = finishReport(server.service, id).catch((error) => error.message);
    const giveUp = `update pgboss.job set state = 'failed', completed_on = now(), output = '{"message": "No memory."}'
      where name = 'impact' returning id`;
    await expect.poll(() => query(database, giveUp), PATIENTLY).toHaveLength(1);
    expect(await outcome).toMatch(/^The workers gave up on 1 replay\. .* No memory\.$/);

    const resumed = finishReport(server.service, id);
    const worker = await openJobRunner({ data: '', database, threads: 1 });
    await resumed.finally(worker.close);
    expect(await server.service.store.impacts.countWaiting(id)).toBe(0);
  });
});
