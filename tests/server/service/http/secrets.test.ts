import { beforeAll, expect, test } from 'vitest';
import { ApiClient } from '../../../../server/protocol/client.ts';
import { CLIMB, retick, scratchFolder } from '../../../support/cli.ts';
import { startProxy } from '../../../support/proxy.ts';
import { OWNER, STRANGER, startServer, type TestServer } from '../../../support/server.ts';
import { play, sendSession } from '../../../support/sessions.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer({ games: [CLIMB], shipped: false });
  return server.close;
});

test('an earlier secret keeps its replays, and a run resumed from one of them ranks', async () => {
  const [secret, earlier] = ['present-secret-0123456789', 'earlier-secret-0123456789'];
  const first = play({ unfinished: true });
  await sendSession(server, first, earlier);
  await server.upload(play().file, STRANGER);
  const client = new ApiClient({ origin: server.url, secret, earlierSecrets: [earlier] });
  const resumed = play({ from: { replay: first.replay, tick: first.replay.ticks } });
  await client.putChunks(resumed.id, 0, resumed.chunks);
  const fresh = await client.uploadReplay(play().file);
  const { replays } = await client.listReplays({ scope: 'mine' });
  expect(replays.map(({ id }) => id).sort()).toEqual([first.id, resumed.id, fresh.id].sort());
  expect(await client.editReplay(first.id, { title: 'Mine' })).toMatchObject({ title: 'Mine', mine: true });
  expect(await server.settled(resumed.id)).toMatchObject({ status: 'verified', unranked: null });
  expect(await server.info(fresh.id, earlier)).toMatchObject({ mine: false });
});

test("the cookie gives secrets back to the server's own pages, and proves nothing by itself", async () => {
  const keep = (json, headers = {}) => server.send('/api/secrets', { method: 'POST', json, headers });
  const set = (await keep({ keep: [OWNER] })).headers.get('set-cookie');
  expect(set.split('; ').slice(1).sort()).toEqual([
    'HttpOnly',
    'Max-Age=34560000',
    'Path=/api/secrets',
    'SameSite=Strict',
  ]);
  const [cookie] = set.split(';');
  const kept = async (json) => (await (await keep(json, { cookie })).json()).secrets;
  expect(await kept({ keep: [] })).toEqual([OWNER]);
  expect(await kept({ keep: [STRANGER] })).toEqual([STRANGER, OWNER]);
  expect(await kept({ keep: [STRANGER], forget: OWNER })).toEqual([STRANGER]);

  for (const foreign of [{ origin: 'https://elsewhere.example' }, { 'sec-fetch-site': 'same-site' }]) {
    const answer = await keep({ keep: [STRANGER] }, { cookie, ...foreign });
    expect([answer.status, answer.headers.get('set-cookie')]).toEqual([403, null]);
  }
  expect((await server.send('/api/replays?scope=mine', { headers: { cookie } })).status).toBe(401);
  const secure = await keep({ keep: [OWNER] }, { origin: server.url.replace('http:', 'https:') });
  expect(secure.headers.get('set-cookie')).toMatch(/^__Host-.*; Path=\/;.*Secure/);
});

test("push and pull work behind a proxy's login, and never print its password", async () => {
  const proxy = await startProxy(server.url, { login: 'ann:p@ss word' });
  const address = proxy.replace('//', '//ann:p%40ss%20word@');
  const folder = scratchFolder({ 'run.retick': play().file });
  expect((await retick(folder, ['push', 'run.retick', '--to', proxy])).stderr).toContain('NAME:PASSWORD@');
  const pushed = await retick(folder, ['push', 'run.retick', '--to', address, '--public', '--json']);
  expect(await server.info(pushed.json[0].id)).toMatchObject({ public: true });
  const pulled = await retick(folder, ['pull', address, '--scope', 'mine', '--json']);
  expect(pulled.json).toEqual([{ url: pushed.json[0].url, file: expect.stringContaining('climb-') }]);
  const missing = await retick(folder, ['verify', `${address}/r/${'A'.repeat(22)}`, '--json']);
  expect(missing.json[0].message).toContain('no such replay');
  expect([pushed, pulled, missing].map(({ stdout, stderr }) => stdout + stderr).join()).not.toContain('ann:');
});
