import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { prune } from '../../../../server/service/store/prune.ts';
import { openStore } from '../../../../server/service/store/store.ts';
import { BIN, retick, scratchFolder } from '../../../support/cli.ts';
import { describeOnBoth } from '../../../support/databases.ts';
import { recorderOf, TOYS } from '../../../support/impact.ts';
import { OWNER, STRANGER, startServer } from '../../../support/server.ts';
import { toyGame } from '../../../support/toy-game.ts';

const TOKEN = 'operator-token-0123456789abcdefg';

/** A server with seven runs of the old toy. */
async function stock(database?: string) {
  const folder = scratchFolder(TOYS);
  const data = join(folder, '.retick');
  const server = await startServer({ data, database, shipped: false, games: [join(folder, 'old.ts')], token: TOKEN });
  onTestFinished(server.close);
  const recorder = await recorderOf(join(folder, 'old.ts'));
  const upload = (...run) => server.upload(recorder.typed(...run), OWNER);
  const ids = {
    idle: await upload(100),
    longIdle: await upload(200),
    right: await upload(300, 'right', 70),
    shortRight: await upload(140, 'right', 130),
    jump: await upload(100, 'jump', 10),
    left: await upload(100, 'left', 20),
    laterLeft: await upload(120, 'left', 61),
  };
  await Promise.all(Object.values(ids).map((id) => server.settled(id)));
  const place = database ? ['--database', database] : [];
  const impact = (...args) => retick(folder, ['impact', '--against', 'new.ts', ...place, ...args]);
  return { folder, data, server, recorder, ids, impact };
}

describeOnBoth('retick impact', (newDatabase) => {
  test('the code on trial is not listed, and no upload runs on it until it is released', async () => {
    const { server, impact } = await stock(await newDatabase());
    const { cartridges } = server.service.store;
    const { game, against } = (await impact('--json', '--sample', '1')).json;
    const onTrial = { ...(await cartridges.get(against.hash))!, hash: 'f'.repeat(64), version: 99 };
    await cartridges.put(onTrial, { title: 'Toy', served: false, onTrial: true });
    expect((await server.json(`/api/games/${game}`)).versions).not.toContain(99);
    const choose = (wanted) => server.service.catalog.choose({ game, ...wanted });
    expect(await choose({ cartridge: against.hash })).toMatchObject({ standIn: true });
    await expect(choose({ version: 99 })).rejects.toThrow('this installation has');
    await cartridges.put(onTrial, { title: 'Toy', served: false });
    expect((await choose({ version: 99 })).cartridge.hash).toBe(onTrial.hash);
  });

  test('classes, groups and plots the replays, and shows a stranger no unlisted link', async () => {
    const { server, ids, impact } = await stock(await newDatabase());
    const { status, json: report } = await impact('--json');
    expect(status).toBe(1);
    expect(report).toMatchObject({ total: 7, done: 7, changed: 5 });
    expect(report.counts).toEqual({ identical: 2, state: 2, behaviour: 1, crash: 2, skipped: 0 });
    expect(report.groups.map((group) => [group.class, group.field, group.count, group.example.id])).toEqual([
      ['crash', 'no way left at N', 2, ids.left],
      ['behaviour', 'events[*]', 1, ids.jump],
      ['state', 'world.stock.pear', 2, ids.shortRight],
    ]);
    // The path is relative to whichever process took the job, and on PostgreSQL the server may.
    expect(report.groups[0].example.message).toMatch(/^toy failed at tick 20: no way left at 20 \(.*new\.ts:12:/);
    expect(report.groups[2].example).toMatchObject({ tick: 130, change: { a: '2', b: '3' } });
    expect(report.groups[2].example.url).toContain(
      `/diff/${ids.shortRight}/${ids.shortRight}?t=130&against=${report.against.hash}`,
    );
    expect(report.onsets).toEqual({
      spanTicks: 60,
      spans: [
        { state: 0, behaviour: 1, crash: 1 },
        { state: 1, behaviour: 0, crash: 1 },
        { state: 1, behaviour: 0, crash: 0 },
      ],
    });

    const seenBy = (secret) => server.json(`/api/impact/${report.id}`, { secret });
    const examples = async (secret) => (await seenBy(secret)).groups.map(({ example }) => example.id);
    expect(await examples(TOKEN)).toEqual([ids.left, ids.jump, ids.shortRight]);
    expect(await examples(OWNER)).toEqual([ids.left, ids.jump, ids.shortRight]);
    await server.edit(ids.right, { public: true });
    for (const secret of [STRANGER, undefined]) {
      expect(await examples(secret)).toEqual([null, null, ids.right]);
      const seen = await seenBy(secret);
      expect(seen.counts).toEqual(report.counts);
      expect(Object.values(ids).filter((id) => JSON.stringify(seen).includes(id))).toEqual([ids.right]);
      expect(seen.groups.map(({ example }) => example.goldenCommand)).toEqual([null, null, null]);
    }

    await server.send(`/api/replays/${ids.left}`, { method: 'DELETE', secret: OWNER });
    expect(await examples(TOKEN)).toEqual([ids.laterLeft, ids.jump, ids.shortRight]);
  });

  test('ignores paths, samples and filters', async () => {
    const { server, recorder, impact } = await stock(await newDatabase());
    await server.upload(recorder.byBot({}));
    const filters = ['--played-by', 'script', '--since', '2020-02-29', '--rules-version', 1];
    const ignoring = (await impact('--ignore', 'world.stock', ...filters, '--json')).json;
    expect(ignoring.counts).toEqual({ identical: 4, state: 0, behaviour: 1, crash: 2, skipped: 0 });
    expect(ignoring.groups[1].example.url).toContain('&ignore=world.stock');
    expect((await impact('--played-by', 'bot', '--sample', 3, '--json')).json.total).toBe(1);
    expect((await impact('--sample', 3, '--json')).json.total).toBe(3);
  });
});

describe('retick impact', () => {
  test('prints a summary whose command makes an example a golden that catches the change', async () => {
    const { folder, ids, impact } = await stock();
    const { stdout, stderr } = await impact();
    expect(stderr).toContain('7 of 7 replays');
    expect(stdout).toMatch(/changes 5 of 7 replays[\s\S]+state only +2 +28\.6%[\s\S]+0:00 ██▄ 0:03/);
    expect(stdout).toContain('at tick 130: world.stock.pear was 2, is 3');
    expect(stdout).toContain('not a balance result');
    const command = [...stdout.matchAll(/keep: npx retick (.+)/g)].at(-1)![1]!;
    expect((await retick(folder, command.split(' '))).status).toBe(0);
    expect(readdirSync(join(folder, 'replays/toy')).join()).not.toContain(ids.shortRight);
    expect((await retick(folder, ['golden', 'test', '--json'])).json).toMatchObject([{ ok: false, tick: 130 }]);
    expect((await retick(folder, ['golden', 'test', '--game', 'old.ts'])).status).toBe(0);
  });

  test('resumes after it was killed, and runs only what is left', async () => {
    const { folder, data, impact } = await stock();
    const store = await openStore({ data });
    onTestFinished(store.close);
    const env = { ...process.env, HOLD: '1', RETICK_TICK_SECONDS: '1000' };
    const child = spawn(process.execPath, [BIN, 'impact', '--against', 'new.ts', '--threads', '2'], {
      cwd: folder,
      env,
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    const results = () => store.db.selectFrom('impact_results').selectAll().where('class', 'is not', null).execute();
    await expect.poll(async () => (await results()).length, { timeout: 100_000 }).toBe(6);
    child.kill('SIGKILL');
    await once(child, 'close');
    const { json, stderr } = await impact('--json');
    expect(stderr).toMatch(/Resuming \S+: 6 of 7 replays have run/);
    expect(json).toMatchObject({ id: (await results())[0].report, total: 7, done: 7, changed: 5 });
  });

  test('an endless loop is a crash, and holds up no other replay', async () => {
    const { folder } = await stock();
    const { json } = await retick(folder, ['impact', '--against', 'new.ts', '--json'], {
      HOLD: '1',
      RETICK_TICK_SECONDS: '3',
    });
    expect(json.counts).toMatchObject({ identical: 1, crash: 3 });
    expect(json.groups[1]).toMatchObject({ field: expect.stringContaining('did not return'), example: { tick: 150 } });
  });

  test('unchanged code exits with 0, and the new code is neither offered nor pruned under its report', async () => {
    const { folder, data, server, impact } = await stock();
    const same = await retick(folder, ['impact', '--against', 'old.ts', '--json']);
    expect([same.status, same.json.total, same.json.changed]).toEqual([0, 7, 0]);
    const { json } = await impact('--json');
    expect((await server.json('/api/games/toy')).cartridge.hash).toBe(same.json.against.hash);
    const store = await openStore({ data });
    onTestFinished(store.close);
    expect((await prune(store.db, 1, false)).cartridges).toBe(0);
    expect((await prune(store.db, Date.now() + 1, false)).cartridges).toBe(1);
    expect((await server.send(`/api/impact/${json.id}`)).status).toBe(404);
  });

  test('bad input gets one line and status 2', async () => {
    const { impact } = await stock();
    const empty = scratchFolder({ 'toy.ts': toyGame({}) });
    const failures = [
      [await retick(empty, ['impact', '--against', 'toy.ts']), 'There is no store in .retick'],
      [await impact('--rules-version', 9), 'toy has no stored replays of rules 9'],
      [await impact('--since', '2026-02-30'), 'Give a date'],
      [await impact('--ignore', 'stock'), 'Cannot ignore "stock"'],
      [await impact('--threads', 0), 'Workers need --database'],
      [await impact('--golden', 'nothing'), 'The store has no replay "nothing"'],
    ];
    for (const [{ status, stderr }, message] of failures) {
      expect([status, stderr.trim().split('\n')]).toEqual([2, [expect.stringContaining(message)]]);
    }
  });
});
