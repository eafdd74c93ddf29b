import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { encodeReplay } from '../../../engine/replay/index.ts';
import { PACKAGE_ROOT } from '../../../server/base/files.ts';
import { Turns } from '../../../server/base/turns.ts';
import { newId } from '../../../server/protocol/ids.ts';
import type { ServerOptions } from '../../../server/service/http/listen.ts';
import { QUOTA_MILLISECONDS, ROW_BYTES } from '../../../server/service/replays/quota.ts';
import { scratchFolder } from '../../support/cli.ts';
import { describeOnBoth } from '../../support/databases.ts';
import heir from '../../support/heir.ts';
import { OWNER, startServer, type TestServer } from '../../support/server.ts';
import { answerOf, play, putChunk, sendSession } from '../../support/sessions.ts';
import { toyGame } from '../../support/toy-game.ts';

const HEIR = join(PACKAGE_ROOT, 'tests/support/heir.ts');
const PATIENCE = { timeout: 60_000 };
const TOKEN = 'operator-token-0123456789';

async function serve(options: Partial<ServerOptions>) {
  const server = await startServer({
    games: [HEIR],
    shipped: false,
    trustProxy: '127.0.0.1',
    stallMilliseconds: 1e6,
    ...options,
  });
  onTestFinished(server.close);
  return server;
}

const send = (server: TestServer, address: string, body: Uint8Array | string, secret = OWNER) =>
  answerOf(server.send('/api/replays', { body, secret, headers: { 'x-forwarded-for': address } }));

/** A file that is wrong at tick 0, claims this many seconds, and never returns from this tick. */
function hanging(seconds: number, tick: number) {
  const inputs = [{ tick, player: 0, held: ['hang'] }];
  const checkpoints = Array(seconds + 1).fill(0);
  return encodeReplay({ ...play({ game: heir }).replay, ticks: seconds * 60, checkpoints, inputs });
}

test('clients take turns, and at most twice the slots are in use', async () => {
  const turns = new Turns(1);
  const [started, finishers]: [string[], (() => void)[]] = [[], []];
  for (const client of 'aaabbc') {
    turns.add(client, () => new Promise<void>((finish) => started.push(client) && finishers.push(finish)));
  }
  expect(started.join('')).toBe('ab');
  for (const finish of finishers) {
    finish();
    await new Promise(setImmediate);
  }
  expect(started.join('')).toBe('abcaba');
});

describeOnBoth('sharing the server', (newDatabase) => {
  test("one address's runs hold up no other's, and stop when they are deleted", async () => {
    const server = await serve({ database: await newDatabase(), threads: 1 });
    const stuck = [await send(server, '192.0.2.1', hanging(2, 70)), await send(server, '192.0.2.1', hanging(2, 70))];
    const behind = await send(server, '192.0.2.1', play({ game: heir }).file);
    const other = await send(server, '192.0.2.2', play({ game: heir }).file);
    expect((await server.settled(other.id)).status).toBe('verified');
    expect((await server.info(behind.id)).status).toBe('pending');
    for (const { id } of stuck.reverse()) await server.send(`/api/replays/${id}`, { method: 'DELETE', secret: OWNER });
    expect((await server.settled(behind.id)).status).toBe('verified');
  });

  test('an address over its quota is refused for now, loses nothing, and is forgotten after a day', async () => {
    const session = play({ game: heir });
    const { file } = play({ game: heir });
    const quota = (file.length + session.chunks[0]!.length + 2 * ROW_BYTES) / 2 ** 20;
    const server = await serve({ database: await newDatabase(), quota, token: TOKEN, silenceMilliseconds: 3000 });
    const id = await server.upload(file, OWNER);
    await sendSession(server, session, OWNER, 0, 1);
    const refusal = { status: 429, code: 'over_quota' };
    expect([await putChunk(server, session, 1), await send(server, '127.0.0.1', file)]).toMatchObject([
      refusal,
      refusal,
    ]);
    const others = [await send(server, '192.0.2.1', file), await send(server, '127.0.0.1', file, TOKEN)];
    expect([await putChunk(server, session, 0), ...others]).toMatchObject([
      { status: 200 },
      { status: 201 },
      { status: 201 },
    ]);
    for (const gone of [id, others[1].id])
      await server.send(`/api/replays/${gone}`, { method: 'DELETE', secret: TOKEN });
    await sendSession(server, session, OWNER, 1);
    for (const kept of [session.id, others[0].id]) expect((await server.settled(kept)).status).toBe('verified');

    const { db } = server.service.store;
    const senders = async () => (await db.selectFrom('replays').select('sender').execute()).map((row) => row.sender);
    expect(await senders()).toEqual([1, 2].map(() => expect.stringMatching(/^[\w-]{16}$/)));
    await db
      .updateTable('replays')
      .set({ updated_at: Date.now() - QUOTA_MILLISECONDS })
      .execute();
    await expect.poll(senders, PATIENCE).toEqual([null, null]);
  });
});

test('a long file that is wrong from its start is not played to its end', async () => {
  const server = await serve({});
  const { id } = await send(server, '192.0.2.1', hanging(3600, 100_000));
  expect(await server.settled(id)).toMatchObject({ status: 'desynced', desync: { tick: 0 }, ticks: 216_000 });
});

test('the questions that a request asks of a game take its turn, and stop when its client goes', async () => {
  const more = 'ranked(setup) { while (setup.stuck); return true; },';
  const server = await serve({ games: [scratchFolder({ 'game.js': toyGame({ more }) })] });
  const asking = [vi.spyOn(server.service.readers, 'run'), vi.spyOn(server.service.players, 'run')];
  const asked = () => asking.flatMap(({ mock }) => mock.results.map(({ value }) => value));
  const cartridge = server.service.catalog.games[0].cartridge.hash;
  const gone = new AbortController();
  const forecast = (origin: string, setup: object) =>
    fetch(`${server.url}/api/rank-forecast`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'x-forwarded-for': origin },
      body: JSON.stringify({ id: newId(), cartridge, seed: 1, setup, usesCommands: false }),
      signal: gone.signal,
    });
  for (const _ of [1, 2]) forecast('192.0.2.1', { stuck: true }).catch(() => {});
  await expect.poll(asked, PATIENCE).toHaveLength(2);
  expect(await (await forecast('192.0.2.2', {})).json()).toMatchObject({ unranked: null });
  gone.abort();
  const ended = await Promise.allSettled(asked());
  expect(ended).toMatchObject([{ reason: { code: 'gone' } }, { reason: { code: 'gone' } }, { status: 'fulfilled' }]);
});

test('a class behind one address gets its game, its pictures and its verdicts, though memory is short', async () => {
  const view = `export default { width: 8, height: 8, draw() {}, art: '${'x'.repeat(200_000)}' };`;
  const server = await serve({
    games: [scratchFolder({ 'game.js': toyGame({}), 'view.js': view }), HEIR],
    rateLimit: 60_000,
    // One address has room for two copies of the view.
    transferBytes: 2 ** 21,
  });
  const { hash } = server.service.catalog.games[0].cartridge;
  const id = await server.upload(JSON.stringify({ game: 'toy', seed: 1, ticks: 50 }));
  const statusOf = async (path: string) => {
    const response = await server.send(path);
    await response.arrayBuffer();
    return response.status;
  };
  const visit = async (_, pupil: number) => {
    const paths = [`/api/replays/${id}/picture.png?t=${pupil % 5}`, `/api/cartridges/${hash}/view.js`];
    const played = sendSession(server, play({ game: heir, seconds: 1 })).then((run) => server.settled(run));
    return Promise.all([...paths.map(statusOf), played.then(({ status }) => status)]);
  };
  expect(await Promise.all(Array.from({ length: 50 }, visit))).toEqual(Array(50).fill([200, 200, 'verified']));
});

test('scripts and pictures hold up neither each other nor other addresses, and stop when their client goes', async () => {
  const view = 'export default { width: 8, height: 8, draw(_, { tick }) { while (tick > 5); } };';
  const server = await serve({
    games: [scratchFolder({ 'game.js': toyGame({ rule: 'while (tick > 20);' }), 'view.js': view })],
  });
  const script = (ticks: number) => JSON.stringify({ game: 'toy', seed: 1, ticks });
  const picture = `/api/replays/${await server.upload(script(10))}/picture.png`;
  const playing = vi.spyOn(server.service.players, 'run');
  const gone = new AbortController();
  const abandon = (path: string, init = {}) =>
    fetch(server.url + path, { ...init, signal: gone.signal }).catch(() => {});
  for (const _ of [1, 2]) void abandon('/api/replays', { method: 'POST', body: script(30) });
  await expect.poll(() => playing.mock.calls.length, PATIENCE).toBe(2);
  expect((await server.send(`${picture}?t=1`)).status).toBe(200);
  void abandon(`${picture}?t=6`);
  // The first picture took two tasks: one to tell the kind of view, and one to draw.
  await expect.poll(() => playing.mock.calls.length, PATIENCE).toBe(5);
  expect((await send(server, '192.0.2.2', script(10))).status).toBe(201);
  gone.abort();
  const ended = await Promise.allSettled(playing.mock.results.map(({ value }) => value));
  expect(ended.map(({ status }) => status)).toEqual([
    'rejected',
    'rejected',
    'fulfilled',
    'fulfilled',
    'rejected',
    'fulfilled',
  ]);
});
