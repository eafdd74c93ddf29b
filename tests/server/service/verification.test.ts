import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { encodeReplay } from '../../../engine/replay/encode.ts';
import { PACKAGE_ROOT } from '../../../server/base/files.ts';
import type { ServerOptions } from '../../../server/service/http/listen.ts';
import { NO_VERDICT } from '../../../server/service/store/replays.ts';
import { scratchFolder } from '../../support/cli.ts';
import heir from '../../support/heir.ts';
import { OWNER, startServer } from '../../support/server.ts';
import { play, sendSession } from '../../support/sessions.ts';

async function serve(options: Partial<ServerOptions>) {
  const server = await startServer({
    games: [join(PACKAGE_ROOT, 'tests/support/heir.ts')],
    shipped: false,
    ...options,
  });
  onTestFinished(server.close);
  return server;
}

/** A run that presses this button at tick 70, and claims to last this many seconds. */
function pressing(button: string, seconds = 3) {
  const { replay } = play({ game: heir, seconds: 1 });
  const checkpoints = Array.from({ length: seconds + 1 }, (_, index) => replay.checkpoints[index] ?? 0);
  return encodeReplay({
    ...replay,
    ticks: seconds * 60,
    checkpoints,
    inputs: [...replay.inputs, { tick: 70, player: 0, held: [button] }],
  });
}

test('a rule that throws or eats all memory fails its own replay alone', async () => {
  const server = await serve({ memoryMegabytes: 64, stallMilliseconds: 100_000 });
  const ids = [
    await server.upload(pressing('fail')),
    await server.upload(pressing('hoard')),
    await server.upload(play({ game: heir }).file),
  ];
  expect(await Promise.all(ids.map((id) => server.settled(id)))).toMatchObject([
    {
      status: 'failed',
      ticks: 69,
      problem: expect.stringMatching(/heir failed at tick 70: the shaft +caved in .*heir.ts/),
    },
    { status: 'failed', problem: expect.stringContaining('tick 70: it passed its memory limit of 64 MB') },
    { status: 'verified' },
  ]);
});

test('a run whose checkpoints hide a flaw of two ticks fails, and so does not rank', async () => {
  const source = `import heir from ${JSON.stringify(join(PACKAGE_ROOT, 'tests/support/heir.ts'))};
    import { defineGame } from 'retick';
    export default defineGame({ ...heir, tick(world, context) {
      heir.tick(world, context);
      if (context.tick === 70) world.picks = Array(2).fill({});
      if (context.tick === 72) delete world.picks;
    } });`;
  const server = await serve({ games: [join(scratchFolder({ 'game.ts': source }), 'game.ts')] });
  expect(await server.settled(await server.upload(play({ game: heir }).file))).toMatchObject({
    status: 'failed',
    problem: expect.stringContaining('tick 70: world.picks[1] and world.picks[0] are one object'),
  });
});

test('a tick that never returns is stopped', async () => {
  const server = await serve({ stallMilliseconds: 500 });
  expect(await server.settled(await server.upload(pressing('hang')))).toMatchObject({
    status: 'failed',
    problem: expect.stringContaining('heir was stopped at tick 70'),
  });
});

test('long runs cannot take every thread, and what a shutdown interrupts is taken up again', async () => {
  const data = scratchFolder();
  const first = await serve({ data, threads: 2, stallMilliseconds: 100_000 });
  const stuck = [await first.upload(pressing('hang', 3600)), await first.upload(pressing('hang', 3600))];
  expect((await first.settled(await first.upload(play({ game: heir }).file))).status).toBe('verified');
  expect(await Promise.all(stuck.map((id) => first.info(id)))).toMatchObject([
    { status: 'pending' },
    { status: 'pending' },
  ]);
  await first.close();
  const second = await serve({ data, stallMilliseconds: 500 });
  expect((await second.settled(stuck[0]!)).problem).toContain('did not return within 0.5 s');
  await second.close();
});

test('a verdict that comes after more chunks, or twice, is dropped', async () => {
  const server = await serve({ threads: 0 });
  const { replays } = server.service.store;
  const session = play({ game: heir });
  await sendSession(server, session, OWNER, 0, 2);
  await replays.wake('recording', Date.now());
  const stale = (await replays.get(session.id))!;
  await sendSession(server, session);
  const current = (await replays.get(session.id))!;
  const verdict = { ...NO_VERDICT, status: 'verified', digest: null } as const;
  expect([
    await replays.settle(stale, verdict),
    await replays.settle(current, verdict),
    await replays.settle(current, verdict),
  ]).toEqual([false, true, false]);
});

test('a run may take longer to verify than it took to play', async () => {
  const server = await serve({});
  const running = vi.spyOn(server.service.pool, 'run');
  await server.settled(await server.upload(JSON.stringify({ game: 'heir', seed: 1, ticks: 3600 * 60 })));
  expect(running.mock.calls[0]![2].timeLimitMilliseconds).toBeGreaterThan(3600 * 1000);
});

test('replays that the first release failed for their time get another try, and no others', async () => {
  const data = scratchFolder({
    'store.sqlite': readFileSync(join(PACKAGE_ROOT, 'tests/fixtures/released/store-1/store.sqlite')),
  });
  const old = new Sqlite(join(data, 'store.sqlite'));
  const ids = old.prepare("select id from replays where status = 'verified'").pluck().all() as string[];
  const fail = old.prepare("update replays set status = 'failed', outcome = null, problem = ? where id = ?");
  fail.run('climb was stopped at tick 90: it passed its time limit of 60 s.', ids[0]);
  fail.run('climb failed at tick 90: no floor', ids[1]);
  old.close();
  const server = await serve({ data });
  expect([await server.settled(ids[0]!), await server.settled(ids[1]!)]).toMatchObject([
    { status: 'verified', problem: null },
    { status: 'failed' },
  ]);
  await server.close();
});
