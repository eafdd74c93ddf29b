import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { parseSite } from '../../../../server/cli/common/service-options.ts';
import { ApiClient } from '../../../../server/protocol/client.ts';
import { newSecret } from '../../../../server/protocol/ids.ts';
import { CLIMB } from '../../../support/cli.ts';
import { OWNER, STRANGER, startServer, type TestServer } from '../../../support/server.ts';
import { answerOf, play } from '../../../support/sessions.ts';

const SITE = 'https://games.example';
const TOKEN = 'operator-token-0123456789';
const SITE_SECRET = newSecret();
const ALLOWS = 'access-control-allow-origin';

let server: TestServer;
beforeAll(async () => {
  const options = { allowOrigin: [SITE], token: TOKEN, silenceMilliseconds: 30_000 };
  server = await startServer({ shipped: false, games: [CLIMB], ...options });
});
afterAll(() => server.close());

const fromSite = (path, { headers = {}, ...sending }: Parameters<TestServer['send']>[1] = {}, to = server) =>
  to.send(path, {
    secret: SITE_SECRET,
    ...sending,
    headers: { origin: SITE, 'sec-fetch-site': 'cross-site', ...headers },
  });
const preflight = (path, method, origin = SITE) =>
  server.send(path, { method: 'OPTIONS', headers: { origin, 'access-control-request-method': method } });
const put = ({ id, chunks }, number, headers = {}) =>
  fromSite(`/api/replays/${id}/chunks/next`, {
    method: 'PUT',
    body: chunks[number],
    headers: { 'retick-chunk': String(number), ...headers },
  });

test('an allowed site passes the preflight of the recording routes, and of no other', async () => {
  const { id } = play();
  const { status, headers } = await preflight(`/api/replays/${id}/chunks/next`, 'PUT');
  expect([status, headers.get(ALLOWS), headers.get('access-control-max-age')]).toEqual([204, SITE, '86400']);
  expect(headers.get('access-control-allow-credentials')).toBeNull();
  const closed = [
    ['GET', '/api/replays'],
    ['DELETE', `/api/replays/${id}`],
    ['PATCH', `/api/replays/${id}`],
    ['GET', `/api/replays/${id}/file`],
    ['PUT', `/api/replays/${id}/owner`],
    ['POST', '/api/secrets'],
    ['POST', '/api/cartridges'],
  ];
  for (const [method, path] of closed) {
    const [asked, sent] = [await preflight(path, method), await fromSite(path, { method })];
    expect([asked.ok, asked.headers.get(ALLOWS), sent.headers.get(ALLOWS)], path).toEqual([false, null, null]);
    if (method !== 'GET') expect(await sent.json()).toMatchObject({ code: 'cross_site' });
  }
});

test("a site reads no other's replay, and cannot use the operator's token", async () => {
  const id = await server.upload(play().file, OWNER);
  expect(await answerOf(fromSite(`/api/replays/${id}`))).toMatchObject({ status: 403, code: 'not_owner' });
  const asOperator = fromSite(`/api/replays/${id}`, { secret: TOKEN });
  expect(await answerOf(asOperator)).toMatchObject({ status: 403, code: 'token_in_page' });
});

test('a site can read a refusal and its Retry-After', async () => {
  const limited = await startServer({ shipped: false, allowOrigin: ['*'], rateLimit: 20 });
  onTestFinished(limited.close);
  const send = () => fromSite('/api/replays', { body: 'junk', headers: { origin: 'null' } }, limited);
  const [bad, tooMany] = [await send(), await send()];
  expect([bad.status, bad.headers.get(ALLOWS)]).toEqual([400, 'null']);
  expect([tooMany.status, tooMany.headers.get(ALLOWS)]).toEqual([429, 'null']);
  expect(tooMany.headers.get('access-control-expose-headers')).toContain('retry-after');
});

test.each(['https://other.example', `${SITE}.other.example`, 'null'])(
  '%s is refused, and can read the cure',
  async (origin) => {
    const warn = vi.spyOn(server.service.log, 'warn');
    onTestFinished(() => warn.mockRestore());
    const refusal = { status: 403, code: 'cross_site', message: expect.stringContaining('--allow-origin') };
    expect((await preflight('/api/replays', 'POST', origin)).headers.get(ALLOWS)).toBeNull();
    expect(await answerOf(fromSite('/api/replays', { body: play().file, headers: { origin } }))).toMatchObject(refusal);
    const asked = server.send('/api/site', { headers: { origin } });
    expect((await asked).headers.get(ALLOWS)).toBe('*');
    expect(await answerOf(asked)).toMatchObject(refusal);
    expect(warn).toHaveBeenCalledOnce();
  },
);

test('a run whose tab was killed is soon verified, and ranks', async () => {
  const run = play({ unfinished: true });
  for (const number of run.chunks.keys()) expect((await put(run, number)).status).toBe(200);
  await expect
    .poll(async () => (await fromSite(`/api/replays/${run.id}`)).json(), { timeout: 20_000 })
    .toMatchObject({ status: 'verified', finished: false, ticks: 180, unranked: null });
});

test('a claim hands one run over once, and the site can then only go on recording it', async () => {
  const [run, other, claim] = [play(), play(), newSecret()];
  await put(run, 0, { 'retick-claim': claim });
  await put(other, 0, { 'retick-claim': newSecret() });
  const take = (secret, id = run.id) => new ApiClient({ origin: server.url, secret }).claimReplay(id, claim);
  await expect(take(OWNER, other.id)).rejects.toMatchObject({ code: 'bad_claim' });
  expect(await take(OWNER)).toMatchObject({ mine: true, editable: true });
  expect(await take(OWNER)).toMatchObject({ mine: true });
  await expect(take(STRANGER)).rejects.toThrow('another browser');
  for (const number of [1, 2, 3]) expect((await put(run, number)).status).toBe(200);
  expect(await server.settled(run.id, SITE_SECRET)).toMatchObject({ status: 'verified', editable: false });
  expect((await fromSite(`/api/replays/${run.id}`)).status).toBe(200);
  expect(await server.edit(run.id, { public: true })).toMatchObject({ public: true, unranked: null });
});

test('a typed site becomes the origin that a browser sends, or is refused', () => {
  const typed = ['HTTPS://Me.GitHub.io:443/game/?a', 'http://localhost:5173/', 'capacitor://localhost', '*'];
  expect(typed.map(parseSite)).toEqual(['https://me.github.io', 'http://localhost:5173', 'capacitor://localhost', '*']);
  for (const text of ['', 'null', 'example.com', 'localhost:5173', 'https://*.a.com', 'https://a.com/,https://b.com'])
    expect(() => parseSite(text), text).toThrow(/give/i);
});

test('a site without the right upload token is told where the token goes', async () => {
  const guarded = await startServer({ shipped: false, allowOrigin: [SITE], uploadToken: 'upload-token-0123456789' });
  onTestFinished(() => guarded.close());
  const { id, chunks } = play();
  for (const headers of [{}, { 'retick-upload-token': 'another-token-0123456789' }]) {
    const answer = await fromSite(`/api/replays/${id}/chunks/0`, { method: 'PUT', body: chunks[0], headers }, guarded);
    expect(await answer.json()).toMatchObject({
      code: 'token_needed',
      message: expect.stringContaining('uploadToken'),
    });
  }
});
