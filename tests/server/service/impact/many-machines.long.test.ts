import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readReplay, verify } from '../../../../engine/index.ts';
import spellloop from '../../../../machines/spellloop/game.ts';
import { openStore } from '../../../../server/service/store/store.ts';
import { retick, scratchFolder } from '../../../support/cli.ts';
import { describeOnBoth, describeOnPostgres } from '../../../support/databases.ts';
import { recorderOf, strengthenBoss, TOYS } from '../../../support/impact.ts';
import { query } from '../../../support/postgres.ts';
import { spawnRetick, startServer } from '../../../support/server.ts';

const BOSS = 'el_corazon_del_vacio';
const PATIENTLY = { timeout: 100_000, interval: 200 };

const force = (tick: number, boss: string) => ({ tick, name: 'force_spawn_boss', args: [boss] });
const skipTo = (phase: number) => ({ tick: 5, name: 'skip_to_phase', args: [phase] });

function meetingTick(file: Uint8Array): number | undefined {
  const events = [];
  verify(spellloop, readReplay(file).replay, { onEvents: (batch) => events.push(...batch) });
  return events.find(({ type, boss }) => type === 'boss_spawned' && boss === BOSS)?.tick;
}

const figures = [];

describeOnBoth('a change to one boss', (newDatabase) => {
  test('is reported in just the replays that meet it, with the same figures on each database', async () => {
    const folder = scratchFolder();
    const place = { data: join(folder, '.retick'), database: await newDatabase() };
    const server = await startServer({ ...place, shipped: false, games: ['spellloop'] });
    onTestFinished(server.close);
    const recorder = await recorderOf('spellloop');
    const runs = [
      { ticks: 600 },
      { ticks: 600, commands: [skipTo(2)] },
      { ticks: 600, commands: [skipTo(3)] },
      { ticks: 200, commands: [skipTo(3)] },
      { ticks: 600, commands: [skipTo(4)] },
      { ticks: 500, commands: [force(100, BOSS)] },
      { ticks: 400, commands: [force(250, BOSS)] },
      { ticks: 400, commands: [force(100, 'minotauro_de_fuego')] },
    ].map((run) => recorder.byBot({ ...run, bot: 'skilled', setup: { invulnerable: true, autoplayMenus: true } }));
    const meetings = new Map();
    for (const file of runs) meetings.set(await server.upload(file), meetingTick(file));
    await server.close();
    const met = [...meetings].filter(([, tick]) => tick !== undefined);
    expect(met).toHaveLength(3);

    const where = place.database ? ['--database', place.database] : [];
    const { json } = await retick(folder, ['impact', '--against', strengthenBoss(folder, BOSS), ...where, '--json']);
    expect(json).toMatchObject({ total: 8, changed: 3, counts: { identical: 5, behaviour: 3 } });
    const store = await openStore(place);
    onTestFinished(store.close);
    const rows = await store.db.selectFrom('impact_results').selectAll().where('class', '<>', 'identical').execute();
    expect(new Map(rows.map(({ replay, tick }) => [replay, tick]))).toEqual(new Map(met));
    for (const { field, states } of json.groups) {
      expect(field).toBe('world.enemies[*].hp');
      expect(states.join()).toContain(`${BOSS}.`);
    }

    const groups = json.groups.map(({ example: { ticks, tick, change }, ...group }) => ({
      ...group,
      ticks,
      tick,
      change,
    }));
    figures.push({ counts: json.counts, onsets: json.onsets, groups });
    expect(figures.at(-1)).toEqual(figures[0]);
  });
});

describeOnPostgres('workers', (postgres) => {
  test('one that is killed in mid-job, and a database restart, lose nothing and count nothing twice', async () => {
    const folder = scratchFolder(TOYS);
    const database = await postgres().createDatabase();
    const server = await startServer({ database, shipped: false, games: [join(folder, 'old.ts')] });
    onTestFinished(server.close);
    const { typed } = await recorderOf(join(folder, 'old.ts'));
    const files = [
      typed(200),
      ...[undefined, 'right', 'jump', 'left'].flatMap((key) => [typed(90, key), typed(99, key)]),
    ];
    for (const file of files) await server.settled(await server.upload(file));
    await server.close();

    const startWorker = async (env = {}) => {
      const worker = await spawnRetick(['worker', '--database', database, '--threads', '2'], env);
      onTestFinished(() => void worker.child.kill('SIGKILL'));
      return worker;
    };
    const count = async (rows: string) => Number((await query(database, `select count(*) from ${rows}`))[0].count);
    const doomed = await startWorker({ HOLD: '1', RETICK_TICK_SECONDS: '1000' });
    const running = retick(folder, ['impact', '--against', 'new.ts', '--database', database, '--threads', 0, '--json']);
    await expect.poll(() => count(`pgboss.job where name = 'impact' and state = 'completed'`), PATIENTLY).toBe(8);
    await expect.poll(() => count(`pgboss.job where name = 'impact' and state = 'active'`), PATIENTLY).toBe(1);
    await doomed.stop('SIGKILL');
    await postgres().crash();
    await postgres().start();
    expect(await count('impact_results where class is null')).toBe(1);

    // Every lease runs out now, as if the worker had also died just before marking each finished job done.
    await query(
      database,
      `update pgboss.job set state = 'active', started_on = now() - interval '1 day' where name = 'impact'`,
    );
    await Promise.all([startWorker(), startWorker()]);
    const { json } = await running;
    const counts = { identical: 3, state: 2, behaviour: 2, crash: 2, skipped: 0 };
    expect(json).toMatchObject({ total: 9, done: 9, counts });
    await expect.poll(() => count(`pgboss.job where name = 'impact' and state = 'completed'`), PATIENTLY).toBe(9);
    const store = await openStore({ data: folder, database });
    onTestFinished(store.close);
    const [{ replay, report, ...first }] = await query(database, `select * from impact_results where class = 'crash'`);
    await store.impacts.settle(report, replay, { ...first, class: 'identical' });
    const tallies = await store.impacts.countByClass(json.id);
    expect({ skipped: 0, ...Object.fromEntries(tallies.map((row) => [row.class, row.count])) }).toEqual(counts);
  });
});
