import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { encodeReplay, readReplay } from '../../../../engine/index.ts';
import { chartsTask } from '../../../../server/service/queries/charts.ts';
import { positionProbe } from '../../../../server/service/queries/probe.ts';
import { MAX_KEPT_PROBES, Probes } from '../../../../server/service/store/probes.ts';
import { ARENA, CLIMB, writeFiles } from '../../../support/cli.ts';
import { recorderOf } from '../../../support/impact.ts';
import { askerOf, EVERYONE, inspectorOf } from '../../../support/queries.ts';
import { OWNER, startServer, type TestServer } from '../../../support/server.ts';
import { play, sendSession } from '../../../support/sessions.ts';
import { toyGame } from '../../../support/toy-game.ts';

const TOY = toyGame({
  rule: `if (tick % 50 === 0) arguments[1].emit({ type: 'beat', say: '=1+"2"\\\\ud800 \\u2603' });
    if (inputs[0].left && tick > 130) throw new Error('no way left');
    while (inputs[0].jump && tick === 125 && globalThis.process.argv[1].endsWith('child.js'));`,
});
const HEIGHT = `export default { game: 'climb', every: 60, sample: (world) => ({ height: world.height }) };`;

let folder: string;
let server: TestServer;
let asker: ReturnType<typeof askerOf>;
let climb: Awaited<ReturnType<typeof recorderOf>>;
let toy: typeof climb;
const ids: Record<string, string> = {};

const only = (game: string) => ({ ...EVERYONE, game });
const upload = async (file: Uint8Array) => (await server.settled(await server.upload(file, OWNER))).id;
const remove = (id: string) => server.send(`/api/replays/${id}`, { method: 'DELETE', secret: OWNER });
const sampling = (sample: string, game = 'arena') =>
  asker.probeOf(`export default { game: '${game}', every: 60, sample: ${sample} };`);
const derivedFiles = (ending: string) =>
  (readdirSync(join(server.data, 'derived'), { recursive: true }) as string[])
    .filter((name) => name.endsWith(ending))
    .map((name) => join(server.data, 'derived', name));

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'retick-'));
  writeFiles(folder, { 'toy.ts': TOY });
  const games = [CLIMB, ARENA, join(folder, 'toy.ts')];
  server = await startServer({ shipped: false, games, stallMilliseconds: 400 });
  asker = askerOf(server.service, folder);
  const [arena, ...others] = await Promise.all([ARENA, CLIMB, games[2]!].map(recorderOf));
  [climb, toy] = others as [typeof climb, typeof climb];
  const { replay } = readReplay(climb.byBot({ ticks: 400 }));
  const files = {
    arena: arena!.byBot({ ticks: 400 }),
    short: arena!.byBot({ ticks: 130 }),
    climb: climb.byBot({ ticks: 600 }),
    desynced: encodeReplay({ ...replay, checkpoints: replay.checkpoints.with(2, 7) }),
    failed: toy.typed(200, 'left'),
  };
  for (const [name, file] of Object.entries(files)) ids[name] = await upload(file);
  ids.unfinished = await sendSession(server, play({ unfinished: true }));
});

afterAll(async () => {
  await asker.questions.close();
  await server.close();
  rmSync(folder, { recursive: true, force: true });
});

describe('the tables', () => {
  test('replays says what the API does, and plays nothing', async () => {
    const { rows, played, counted } = await asker.ask(
      'select id, game, version, seed, ticks, score, status from replays',
    );
    const infos = await Promise.all(Object.values(ids).map((id) => server.info(id)));
    expect(new Set(infos.map(({ status }) => status))).toEqual(
      new Set(['verified', 'desynced', 'failed', 'recording']),
    );
    const expected = infos.map(({ id, game, version, seed, ticks, outcome, status }) => {
      return { id, game, version, seed, ticks, score: outcome?.score ?? null, status };
    });
    expect(new Set(rows)).toEqual(new Set(expected));
    expect({ played, counted }).toEqual({ played: 0, counted: 6 });
    expect(await server.service.store.probes.listIds()).toEqual([]);
  });

  test("a probe's rows equal the inspector's states, and the same play gives the events", async () => {
    const probe = await sampling(`(world, { machines, events }) => world.mites.length === 0 ? undefined :
      { x: world.players[0].x, scene: machines.value('scene'), since: events.length }`);
    const { rows, played } = await asker.ask(
      'select * from probe where replay in (select replay from events)',
      probe,
      only('arena'),
    );
    const expected = [];
    for (const replay of [ids.arena!, ids.short!]) {
      const { ticks, stateAt, events } = await inspectorOf(server.service, replay);
      for (let tick = 60; tick <= ticks; tick += 60) {
        const { world, machines } = await stateAt(tick);
        const since = events.filter((event) => event.tick <= tick && (tick === 60 || event.tick > tick - 60)).length;
        if (world.mites.length > 0)
          expected.push({ replay, tick, x: world.players[0].x, scene: machines.scene.value, since });
      }
    }
    expect(expected.length).toBeGreaterThan(2);
    expect({ rows: new Set(rows), played }).toEqual({ rows: new Set(expected), played: 2 });
    expect((await asker.ask('select * from probe', probe)).played).toBe(0);
    expect(await asker.ask('select * from events', undefined, only('arena'))).toMatchObject({ played: 0, counted: 2 });
  });

  test("events equal the inspector's, replay by replay, whatever its status", async () => {
    const { rows, remarks, ...tally } = await asker.ask('select * from events');
    expect(tally).toMatchObject({ counted: 6, skipped: 0, waiting: 0 });
    for (const id of Object.values(ids)) {
      const own = rows.filter(({ replay }) => replay === id).map(({ tick, type, data }) => ({ tick, type, ...data }));
      expect(own).toEqual((await inspectorOf(server.service, id)).events);
    }
    expect(rows.filter(({ replay }) => replay === ids.failed)).toHaveLength(2);
    expect(new Set(remarks.map(({ example }) => example))).toEqual(new Set([ids.desynced, ids.failed]));
  });

  test('a game that hangs counts up to there', async () => {
    const id = await upload(toy.typed(200, 'jump'));
    const { rows, remarks } = await asker.ask(`select tick from events where replay = '${id}'`);
    await remove(id);
    expect(rows).toEqual([{ tick: 50 }, { tick: 100 }]);
    expect(remarks.find(({ example }) => example === id)!.message).toContain('stopped at tick 125');
  });

  test("a page gets positions, first states and charts, from its caller's replays alone", async () => {
    await server.edit(ids.short!, { public: true });
    const question = {
      audience: { seesAll: false, owners: [], game: 'arena' },
      events: true,
      probe: positionProbe('arena', 'players[0].x, world.players[0].y', 60),
    };
    const statements = [
      { sql: 'select * from probe where tick >= $from', parameters: { from: 100 } },
      { sql: `select replay, data->>'key', data->>'to' from numbered_events where tick = 0 order by number` },
      { sql: 'select * from counted' },
      { sql: 'select id from replays where epoch_ms(created_at) < $now', parameters: { now: Date.now() } },
    ];
    expect((await asker.questions.answer(question, statements)).tally).toMatchObject({ total: 1, waiting: 1 });
    await asker.questions.fill(question);
    const { x, y } = (await (await inspectorOf(server.service, ids.short!)).stateAt(120)).world.players[0];
    expect((await asker.questions.answer(question, statements)).result.map(({ rows }) => rows)).toEqual([
      [[ids.short, 120, x, y]],
      [
        [ids.short, 'scene', 'playing'],
        [ids.short, 'waves', 'resting'],
      ],
      [[ids.short, 130]],
      [[ids.short]],
    ]);
    const { store, pool } = server.service;
    const charts = await pool.run(chartsTask, (await store.cartridges.ofGame('arena'))[0]!, { game: 'arena' });
    expect([charts.milestones, Object.keys(charts.machines)]).toEqual([['wave_started'], ['scene', 'waves']]);
    expect(() => positionProbe('arena', 'mites[*].x, process.exit()', 60)).toThrow('is no position');
  });
});

describe('the cache', () => {
  const heights = async () => asker.ask('select * from probe order by all', await asker.probeOf(HEIGHT));

  test('only a new replay, or a session that has grown, is played', async () => {
    const session = play({ unfinished: true });
    await sendSession(server, session, OWNER, 0, 2);
    const before = await heights();
    await sendSession(server, session, OWNER, 2);
    await upload(climb.byBot({ ticks: 120 }));
    const after = await heights();
    expect([after.played, after.rows.length - before.rows.length]).toEqual([2, 3]);
  });

  test('a deleted replay leaves the cache, the derived files and the answers', async () => {
    const id = await upload(climb.byBot({ ticks: 600 }));
    const holders = () => derivedFiles('.json').filter((file) => readFileSync(file, 'utf8').includes(id));
    const { rows } = await heights();
    await asker.ask('select * from events');
    expect(holders()).toHaveLength(2);
    // As a query leaves it that is killed while it writes a segment.
    writeFiles(dirname(holders()[0]!), { 'unfinished/rows.ndjson': `{"replay":"${id}"}` });
    await remove(id);
    expect(derivedFiles('.ndjson')).toEqual([]);
    expect(holders()).toEqual([]);
    expect(derivedFiles('.parquet')).toHaveLength(derivedFiles('.json').length);
    const cached = server.service.store.db.selectFrom('probe_results').select('probe').where('replay', '=', id);
    expect(await cached.execute()).toEqual([]);
    expect(await heights()).toMatchObject({ played: 0, rows: rows.filter(({ replay }) => replay !== id) });
  });

  test.each([
    ['.parquet', (file: string) => rmSync(file)],
    ['.parquet', (file: string) => writeFileSync(file, readFileSync(file).fill(1, 60, 64))],
    ['.json', (file: string) => writeFileSync(file, readFileSync(file, 'utf8').replace('BIGINT', 'BOOLEAN'))],
  ])('a lost or damaged %s file costs no play', async (ending, harm) => {
    const { rows } = await heights();
    for (const file of derivedFiles(ending)) harm(file);
    expect(await heights()).toMatchObject({ rows, played: 0 });
  });

  test('a replay that another asker put on the list, and left, is played too', async () => {
    const probe = await sampling('() => ({ left: true })');
    const { probes } = server.service.store;
    let isLeft = false;
    const countWaiting = vi.spyOn(probes, 'countWaiting').mockImplementation(async (id) => {
      const waiting = await Probes.prototype.countWaiting.call(probes, id);
      if (waiting > 0 || isLeft) return waiting;
      isLeft = true;
      await probes.request(id, [ids.short!]);
      return 1;
    });
    onTestFinished(() => countWaiting.mockRestore());
    expect(await asker.ask('select * from probe', probe)).toMatchObject({ counted: 2 });
    expect([isLeft, await probes.isWaiting(probe.id, ids.short!)]).toEqual([true, false]);
  });

  test('it keeps only the latest probes of each kind', async () => {
    const { probes } = server.service.store;
    const keep = (id: string, kind: 'code' | 'position') => probes.use({ id, game: 'other', kind, definition: '' });
    await keep('kept', 'code');
    for (let index = 0; index <= MAX_KEPT_PROBES; index++) await keep(`position ${index}`, 'position');
    const kept = await probes.listIds();
    expect(kept.filter((id) => id.startsWith('position'))).toHaveLength(MAX_KEPT_PROBES);
    expect(kept).toEqual(expect.arrayContaining(['kept', `position ${MAX_KEPT_PROBES}`]));
  });
});

describe('an odd probe', () => {
  test('its writes are lost', async () => {
    const [clean, rude] = await Promise.all([
      sampling('(world) => ({ next: world.nextId })'),
      sampling('(world, { events }) => { world.mites.length = 0; events.length = 0; return { next: world.nextId++ } }'),
    ]);
    const { rows } = await asker.ask('select * from probe', clean);
    expect(await asker.ask('select * from probe', rude)).toMatchObject({ rows, remarks: [] });
  });

  test('every value finds a column', async () => {
    const probe = await sampling(`(_, { tick }) => tick === 60
      ? { tick, n: 1, mixed: 2, bad: NaN, 'a "b"': "'; drop table replays; --", deep: { set: new Set([1]) } }
      : tick === 120 ? null : tick === 180 ? [{ n: 1.5, mixed: 'two', late: true }, { n: 3n }] : undefined`);
    const { rows, remarks } = await asker.ask('select * exclude (replay) from probe', probe);
    const first = {
      tick: 60,
      n: 1,
      mixed: 2,
      bad: null,
      'a "b"': "'; drop table replays; --",
      deep: { set: [1] },
      late: null,
    };
    const empty = { tick: 180, mixed: null, bad: null, 'a "b"': null, deep: null, late: null };
    expect(rows).toEqual([first, { ...empty, n: 1.5, mixed: 'two', late: true }, { ...empty, n: 3 }, first]);
    expect(remarks).toMatchObject([{ count: 2, message: expect.stringContaining('"bad" was NaN') }]);
  });

  test.each([
    ['(world, { tick }) => ({ x: tick > 200 ? world.no.x : 1 })', 1, /failed at tick 240: Cannot read.*probe\.ts:1:/],
    ['() => ({ Replay: 1 })', 2, /its own column replay/],
    ['async () => ({})', 2, /returned a promise/],
  ])('%s skips the runs that it fails on', async (sample, skipped, message) => {
    const answer = await asker.ask('select distinct replay from probe', await sampling(sample));
    expect(answer).toMatchObject({ skipped, reasons: [{ count: skipped, message: expect.stringMatching(message) }] });
    expect(answer.rows).toHaveLength(2 - skipped);
  });

  test('a run in which it hangs is skipped, and the game is not blamed', async () => {
    const probe = await sampling('(_, { tick }) => { while (tick === 180); return { n: 1 } }');
    const reasons = [
      { example: ids.arena, message: expect.stringMatching(/^The probe was stopped at tick 180.*loop/) },
    ];
    const expected = { rows: [{ replay: ids.short }], skipped: 1, reasons };
    expect(await asker.ask('select distinct replay from probe', probe)).toMatchObject(expected);
    expect(await asker.ask('select distinct replay from probe', probe)).toMatchObject({ ...expected, played: 0 });
  });

  test.each([
    [`export default { game: 'climb', every: 0, sample() {} }`, 'needs every'],
    [`export default { game: 'climb', each: 1, sample() {} }`, 'unknown field "each"'],
    ['export const sample = 1', 'no object as its default export'],
  ])('%s is refused', (source, message) => expect(asker.probeOf(source)).rejects.toThrow(message));
});

test.each([
  ['select 1; select 2', 'exactly one SELECT'],
  ['delete from replays', 'exactly one SELECT'],
  ['with gone as (delete from replays returning id) select * from gone', 'exactly one SELECT'],
  ['install httpfs', 'exactly one SELECT'],
  ['', 'exactly one SELECT'],
  ['select from where', 'cannot be read'],
  [`select * from read_text('FOLDER/toy.ts')`, 'may not call read_text'],
  [`select * from 'FOLDER/rows.csv'`, 'disabled by configuration'],
  ['select * from range(2000000)', 'limit of 1000000 rows'],
])('the query "%s" is refused', async (sql, message) => {
  writeFiles(folder, { 'rows.csv': 'a\n1\n' });
  await expect(asker.ask(sql.replace('FOLDER', folder))).rejects.toThrow(message);
});
