import { once } from 'node:events';
import { connect } from 'node:net';
import { sql } from 'kysely';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { RetickError } from '../../../../engine/base/errors.ts';
import { LIMITS } from '../../../../engine/base/limits.ts';
import type { ServerOptions } from '../../../../server/service/http/listen.ts';
import { CLIMB, scratchFolder } from '../../../support/cli.ts';
import { OWNER, STRANGER, startServer, type TestServer } from '../../../support/server.ts';
import { answerOf, play, putChunk, sendSession } from '../../../support/sessions.ts';

const TOKEN = 'operator-token-0123456789';
const UPLOAD_TOKEN = 'upload-token-0123456789';
const BASE = { games: [CLIMB], shipped: false };

let laptop: TestServer;
beforeAll(async () => {
  laptop = await startServer(BASE);
  return laptop.close;
});

async function serverWith(options: Partial<ServerOptions>) {
  const server = await startServer({ ...BASE, ...options });
  onTestFinished(server.close);
  return server;
}

/** For what fetch will not send. Gives the first bytes of the answer. */
async function sendRaw({ url }: TestServer, ...lines: string[]) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  socket.write(`${lines.join('\r\n')}\r\n\r\n`);
  const [answer] = await once(socket, 'data');
  socket.destroy();
  return String(answer);
}

async function listAll({ app }: TestServer, headers = {}, remoteAddress = '127.0.0.1') {
  return (await app.inject({ url: '/api/replays?scope=all', headers, remoteAddress })).statusCode;
}

describe('on a laptop', () => {
  test('whoever sits at it sees every replay, but may change only their own', async () => {
    const id = await laptop.upload(play().file);
    expect(await laptop.json('/api/server')).toEqual({
      publicUrl: null,
      seesAll: true,
      uploadsNeedToken: false,
      mayUpload: true,
    });
    expect((await laptop.json('/api/replays?scope=all')).replays).toContainEqual(
      expect.objectContaining({ id, editable: false }),
    );
  });

  test.each([
    { 'x-forwarded-for': '127.0.0.1' },
    { forwarded: 'for=unknown' },
    { 'x-real-ip': '127.0.0.1' },
    { via: '1.1 proxy' },
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
    { host: '192.168.1.5:8640' },
  ])('a request with %j does not', async (headers) => {
    expect([await listAll(laptop), await listAll(laptop, headers)]).toEqual([200, 403]);
  });

  test('nor does another machine, or a proxy that adds no header but speaks HTTP/1.0', async () => {
    expect(await listAll(laptop, {}, '192.168.1.9')).toBe(403);
    expect(await sendRaw(laptop, 'GET /api/replays?scope=all HTTP/1.0', 'Host: 127.0.0.1')).toMatch(/^HTTP\/1.1 403/);
  });

  test.each([
    { publicUrl: 'https://replays.example' },
    { trustProxy: '127.0.0.1' },
    { token: TOKEN },
    { uploadToken: UPLOAD_TOKEN },
  ])('nobody does once the server has %j', async (options) => {
    expect(await listAll(await serverWith(options))).toBe(403);
  });

  test.each([
    ['rebound.example:8640', 403],
    ['localhost.example', 403],
    ['127.0.0.1.example', 403],
    ['rebound.example.', 403],
    ['rebound.example@localhost', 403],
    ['localhost:8640', 200],
    ['[::1]:8640', 200],
    ['192.168.1.5:8640', 200],
    ['laptop.local:8640', 200],
  ])('the name %s gets %i', async (host, status) => {
    expect((await laptop.app.inject({ url: '/api/games', headers: { host } })).statusCode).toBe(status);
  });

  test.each([
    [{ origin: 'https://other.example' }, 403],
    [{ origin: 'http://localhost:3000' }, 403],
    [{ origin: 'null' }, 403],
    [{ 'sec-fetch-site': 'cross-site' }, 403],
    [{ origin: 'http://localhost:8640', 'sec-fetch-site': 'same-origin' }, 201],
  ])('an upload from a page with %j gets %i', async (page, status) => {
    const headers = { host: 'localhost:8640', 'content-type': 'text/plain', ...page };
    const answer = await laptop.app.inject({ method: 'POST', url: '/api/replays', headers, payload: play().file });
    expect([answer.statusCode, answer.headers['access-control-allow-origin']]).toEqual([status, undefined]);
  });
});

test('a public server answers to its name, links to it, and can ask for a token', async () => {
  const publicUrl = 'https://replays.example';
  const server = await serverWith({ publicUrl, token: TOKEN, uploadToken: UPLOAD_TOKEN });
  expect(await answerOf(server.send('/api/replays', { body: play().file, secret: OWNER }))).toMatchObject({
    status: 401,
    code: 'token_needed',
  });
  expect(await putChunk(server, play(), 0)).toMatchObject({ status: 401, code: 'token_needed' });
  const headers = { host: 'replays.example', origin: publicUrl, authorization: `Bearer ${TOKEN}` };
  const { id, url } = (
    await server.app.inject({ method: 'POST', url: '/api/replays', headers, payload: play().file })
  ).json();
  expect(url).toBe(`${publicUrl}/r/${id}`);
  expect((await server.send(`/api/replays/${id}`)).status).toBe(200);
  expect([(await server.send('/metrics')).status, (await server.send('/metrics', { secret: TOKEN })).status]).toEqual([
    403, 200,
  ]);
});

test('the upload token lets players record, each as their own owner, and permits nothing else', async () => {
  const server = await serverWith({ token: TOKEN, uploadToken: UPLOAD_TOKEN });
  const headers = { 'retick-upload-token': UPLOAD_TOKEN };
  const { id } = await server.json('/api/replays', { body: play().file, secret: OWNER, headers });
  expect(await server.info(id, OWNER)).toMatchObject({ mine: true });
  const statusOf = async (path: string, sending: object) => (await server.send(path, { headers, ...sending })).status;
  const firstChunk = { method: 'PUT', body: play().file, secret: STRANGER };
  expect(await statusOf(`/api/replays/${'a'.repeat(22)}/chunks/0`, firstChunk)).toBe(200);
  for (const secret of [STRANGER, UPLOAD_TOKEN]) {
    expect(await statusOf(`/api/replays/${id}`, { method: 'DELETE', secret })).toBe(403);
    expect(await statusOf(`/api/replays/${id}/chunks/0`, { ...firstChunk, secret })).toBe(403);
    expect(await statusOf('/api/replays?scope=all', { secret })).toBe(403);
    expect(await statusOf('/metrics', { secret })).toBe(403);
  }
  const wrong = { body: play().file, secret: UPLOAD_TOKEN, headers: { 'retick-upload-token': 'wrong' } };
  expect(await statusOf('/api/replays', wrong)).toBe(401);
  expect(await server.json('/api/server')).toMatchObject({ uploadsNeedToken: true, mayUpload: false });
  expect(await server.json('/api/server', { headers })).toMatchObject({ seesAll: false, mayUpload: true });
});

describe('limits', () => {
  test('each address has a rate of its own, and uploads a lower one', async () => {
    const { app } = await serverWith({ rateLimit: 20, trustProxy: '127.0.0.1' });
    const from = (address: string, url = '/api/games', method: 'GET' | 'POST' = 'GET') =>
      app.inject({ method, url, headers: { 'x-forwarded-for': address } });
    for (let count = 0; count < 20; count++) expect((await from('192.0.2.1')).statusCode).toBe(200);
    const refused = await from('192.0.2.1');
    expect([refused.statusCode, refused.json().code, Number(refused.headers['retry-after']) > 0]).toEqual([
      429,
      'rate_limited',
      true,
    ]);
    expect((await from('192.0.2.2')).statusCode).toBe(200);
    expect((await from('192.0.2.1', '/healthz')).statusCode).toBe(200);
    expect((await from('192.0.2.3', '/api/replays', 'POST')).statusCode).toBe(400);
    expect((await from('192.0.2.3', '/api/replays', 'POST')).statusCode).toBe(429);
  });

  test('a body past the limit is refused before it is sent', async () => {
    const head = ['POST /api/replays HTTP/1.1', 'Host: localhost', 'Content-Type: application/json'];
    expect(await sendRaw(laptop, ...head, `Content-Length: ${LIMITS.fileBytes + 1}`)).toMatch(
      /^HTTP\/1.1 413.*"too_large".*33554432/s,
    );
  });

  test('only so much of an address waits in memory, and its live chunks pass that', async () => {
    const server = await serverWith({ transferBytes: 800_000, transferCheckMilliseconds: 10 });
    const { id } = await server.settled(await server.upload(play().file));
    await server.service.store.db.updateTable('replays').set({ size_bytes: 100_000 }).execute();
    let release = () => {};
    const held = new Promise<never>((_, reject) => {
      release = () => reject(new RetickError('foreign_file', 'Released.'));
    });
    const reading = vi.spyOn(server.service.readers, 'run').mockReturnValue(held);
    const send = async () => (await server.send('/api/replays', { body: Buffer.alloc(100_000) })).status;
    const statusOf = async (path: string) => (await server.send(`/api/replays/${id}/${path}`)).status;
    const waiting = [send(), send()];
    await expect.poll(() => reading.mock.calls.length, { timeout: 60_000 }).toBe(2);
    const large = [send(), ...['tail?after=60', 'file', 'export.html'].map(statusOf)];
    expect(await Promise.all(large)).toEqual([503, 503, 503, 503]);
    expect((await putChunk(server, play(), 0)).status).toBe(200);
    release();
    await Promise.all(waiting);
    reading.mockRestore();
    expect([await send(), await statusOf('tail?after=60')]).toEqual([400, 200]);
  });

  test('a ten-hour run fits', async () => {
    const id = await laptop.upload(JSON.stringify({ game: 'climb', seed: 1, ticks: 10 * 3600 * 60 }));
    expect(await laptop.settled(id)).toMatchObject({ status: 'verified', ticks: 2_160_000 });
  });

  test('near a full disk recording is refused, while reads, repeats and deletes go on', async () => {
    const data = scratchFolder();
    const session = play();
    const roomy = await serverWith({ data });
    await sendSession(roomy, session, OWNER, 0, 2);
    await roomy.close();
    const server = await serverWith({ data, reserveBytes: Number.MAX_SAFE_INTEGER });
    const full = { status: 507, code: 'disk_full' };
    expect(await answerOf(server.send('/api/replays', { body: play().file }))).toMatchObject(full);
    expect(await putChunk(server, session, 2)).toMatchObject(full);
    expect(await putChunk(server, session, 1)).toMatchObject({ status: 200 });
    expect((await server.info(session.id)).ticks).toBe(120);
    expect((await server.send(`/api/replays/${session.id}`, { method: 'DELETE', secret: OWNER })).status).toBe(204);
    await server.close();
  });

  test('a write that finds no room is refused whole, and can be sent again', async () => {
    const server = await serverWith({});
    const session = play({ meta: { padding: 'x'.repeat(60_000) } });
    await sql`pragma max_page_count = 1`.execute(server.service.store.db);
    expect(await putChunk(server, session, 0)).toMatchObject({ status: 507, code: 'disk_full' });
    expect((await server.send(`/api/replays/${session.id}`)).status).toBe(404);
    await sql`pragma max_page_count = 100000`.execute(server.service.store.db);
    expect((await server.settled(await sendSession(server, session))).status).toBe('verified');
  });
});

test('pages have a strict content policy that suits plain HTTP, and only the embedded player may be framed', async () => {
  for (const path of ['/', '/play/climb', '/r/abc', '/diff/a/b', '/library', '/embed/abc']) {
    const { status, headers } = await laptop.send(path);
    const policy = headers.get('content-security-policy')!;
    expect([status, headers.get('content-type')]).toEqual([200, 'text/html; charset=utf-8']);
    expect(policy).toContain("script-src 'self' 'wasm-unsafe-eval';");
    expect(policy).not.toContain('upgrade-insecure-requests');
    const framing = [/frame-ancestors (.*)/.exec(policy)![1], headers.get('x-frame-options')];
    expect(framing).toEqual(path.startsWith('/embed') ? ['*', null] : ["'none'", 'DENY']);
  }
});

test.each([
  '/api/nothing',
  '/api/replays/short',
  '/api/replays/%00',
  '/api/replays/%zz',
  `/api/replays/${'x'.repeat(300)}`,
  '/api/games/chess',
  '/..%2fpackage.json',
  '/assets/',
  '/assets/%00',
  `/api/cartridges/${'0'.repeat(64)}/rules.js`,
])('%s is a plain error', async (path) => {
  const { status, ...body } = await answerOf(laptop.send(path));
  expect([Math.floor(status / 100), body]).toEqual([4, { code: expect.any(String), message: expect.any(String) }]);
});

test('OpenAPI describes the routes, and metrics count them without their links', async () => {
  const { paths } = await laptop.json('/api/openapi.json');
  expect(Object.keys(paths['/api/replays/{id}'])).toEqual(['get', 'patch', 'delete']);
  expect(paths['/api/replays'].post.requestBody.content).toHaveProperty('application/octet-stream');
  expect(paths['/api/replays/{id}'].get.responses[200].content['application/json'].schema.required).toContain(
    'outcome',
  );
  const id = await sendSession(laptop, play({ unfinished: true }));
  const metrics = await (await laptop.send('/metrics')).text();
  expect(metrics).toContain(
    'retick_request_seconds_count{method="PUT",route="/api/replays/:id/chunks/:number",status="200"} 3',
  );
  expect(metrics).toContain('retick_replays{status="recording"} 1');
  expect(metrics).not.toContain(id);
});
