import { once } from 'node:events';
import { request } from 'node:http';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { newId, newSecret } from '../../../../server/protocol/ids.ts';
import { ROOM_LIMITS } from '../../../../server/service/rooms/limits.ts';
import { CLIMB, scratchFolder } from '../../../support/cli.ts';
import { Guest, type GuestOptions, joining, makeRoom, refusalOf, TUG, until } from '../../../support/rooms.ts';
import { startServer, type TestServer } from '../../../support/server.ts';
import { play } from '../../../support/sessions.ts';

const SITE = 'https://games.example';
let server: TestServer;

beforeAll(async () => {
  server = await startServer({ games: [TUG, CLIMB], shipped: false, allowOrigin: [SITE], rateLimit: 60_000 });
});
afterAll(() => server.close());

function seat(room, options?: GuestOptions, origin = server.url): Promise<Guest> {
  const guest = new Guest(origin, room, options);
  onTestFinished(() => guest.close());
  return guest.seated();
}

async function post(json: object, headers = {}, to = server) {
  const answer = await to.send('/api/rooms', { method: 'POST', json: { game: 'tug', players: 2, ...json }, headers });
  return { status: answer.status, ...(await answer.json()) };
}

test.for([
  [{ game: 'nothing' }, 404, 'unknown_game', 'no game "nothing"'],
  [{ game: 'climb' }, 400, 'not_online', 'is for one player'],
  [{ players: 1 }, 400, 'bad_players', '2 to 4 seats, not 1'],
  [{ players: 5 }, 400, 'bad_players', '2 to 4 seats, not 5'],
  [{ players: 2.5 }, 400, 'bad_request', 'players'],
  [{ seed: -1 }, 400, 'bad_request', 'seed'],
  [{ setup: { ticks: 'long' } }, 400, 'bad_setup', 'ticks'],
  [{ cartridge: 'a'.repeat(64) }, 404, 'missing_cartridge', 'retick publish'],
] as const)('no room is made of %j', async ([json, status, code, words]) => {
  expect(await post(json)).toEqual({ status, code, message: expect.stringContaining(words) });
});

test('each bad guest is told why, while the others play on', async () => {
  const room = await makeRoom(server.url, { players: 3 });
  const [one, two, third] = [await seat(room), await seat(room), await seat(room)];
  await until(() => one.ticks > 0);
  third.close();
  const { join } = third;
  const hello = { type: 'ping' };
  const cases: [unknown[], string, string][] = [
    [[joining(room)], 'room_full', 'all 3 seats are taken'],
    [[{ ...join, cartridge: 'b'.repeat(64) }], 'wrong_cartridge', room.cartridge.hash.slice(0, 12)],
    [[{ ...join, token: 7 }], 'bad_message', 'join.token'],
    [[hello], 'bad_message', 'before "join"'],
    [[{ type: 'again' }], 'bad_message', 'before "join"'],
    [[join, join], 'bad_message', 'twice'],
    ...['{', 'null', '[]', '{"type":3}', new Uint8Array(3)].map((bad) => [[join, bad], 'bad_message', 'JSON'] as never),
    [[join, { type: 'constructor' }], 'bad_message', ''],
    [[join, `"${'x'.repeat(40_000)}"`], 'bad_message', 'larger than'],
    [[join, ...Array(100).fill({ type: 'rename', name: 'x' })], 'flood', 'too many messages'],
  ];
  for (const [messages, code, words] of cases) {
    expect(await refusalOf(server.url, room.id, messages)).toMatchObject({
      code,
      message: expect.stringContaining(words),
      retry: false,
    });
  }
  expect(await refusalOf(server.url, room.id, [joining(room)])).toMatchObject({ replay: room.replay });
  for (const id of [newId(), '%00'])
    expect(await refusalOf(server.url, id, [])).toMatchObject({ code: 'no_room', retry: false });

  const sent = two.player!.take.bind(two.player);
  two.player!.take = () => sent().flatMap((message) => (message.type === 'ping' ? Array(5000).fill(message) : message));
  expect(await until(() => two.refusals[0])).toMatchObject({ code: 'flood' });

  const ticks = one.ticks;
  await until(() => one.ticks > ticks + 30);
  expect(one.refusals).toEqual([]);
  one.leave();
  const metrics = await (await server.send('/metrics')).text();
  expect(metrics).toContain('retick_room_refusals_total{code="room_full"} 2');
  expect(metrics).toContain('retick_rooms{phase="playing"} 1');
});

test('only an allowed site makes a room or takes a seat', async () => {
  const other = { origin: 'https://other.example' };
  expect(await post({}, other)).toMatchObject({ status: 403, code: 'cross_site' });
  const headers = { origin: SITE };
  const { id } = await post({ setup: { ticks: 5 } }, headers);
  const answer = await server.send(`/api/rooms/${id}`, { headers });
  expect(answer.headers.get('access-control-allow-origin')).toBe(SITE);
  const room = await answer.json();
  expect(await refusalOf(server.url, id, [joining(room)], other)).toMatchObject({
    code: 'cross_site',
    message: expect.stringContaining('--allow-origin https://other.example'),
  });
  const secret = newSecret();
  const [guest] = [await seat(room, { headers, secret }), await seat(room, { headers: { origin: server.url } })];
  await guest.outcome();
  const read = async (secret: string) => (await server.send(`/api/replays/${room.replay}`, { headers, secret })).status;
  expect([await read(secret), await read(newSecret())]).toEqual([200, 403]);
});

test('a match takes another id if someone has recorded under its own', async () => {
  const room = await makeRoom(server.url, { setup: { ticks: 5 } });
  await server.json(`/api/replays/${room.replay}/chunks/0`, { method: 'PUT', body: play().file, secret: newSecret() });
  const [guest] = [await seat(room), await seat(room)];
  const outcome = await guest.outcome();
  expect(await server.settled(guest.room!.replay)).toMatchObject({ game: 'tug', status: 'verified', outcome });
  expect(await server.info(room.replay)).toMatchObject({ game: 'climb' });
});

test('an upload that offers HTTP/2 is still read, and a socket without its upgrade names the proxy', async () => {
  const headers = { connection: 'Upgrade', upgrade: 'h2c', 'content-type': 'application/octet-stream' };
  const [answer] = await once(
    request(`${server.url}/api/replays`, { method: 'POST', headers }).end(play().file),
    'response',
  );
  expect(answer.resume().statusCode).toBe(201);
  const plain = await server.send(`/api/rooms/${newId()}/socket`);
  expect([plain.status, (await plain.json()).message]).toEqual([426, expect.stringContaining('proxy')]);
});

test('one address may have only so many rooms', async () => {
  const { rooms } = server.service.store;
  const row = (await rooms.get((await post({})).id))!;
  for (let count = 0; count < ROOM_LIMITS.roomsOfAddress; count++) await rooms.create({ ...row, id: newId() });
  expect(await post({})).toMatchObject({ status: 429, code: 'too_many_rooms' });
});

test('a full server says so, an abandoned match gets its verdict, and an empty room expires', async () => {
  const page = scratchFolder({ 'index.html': '<title>Page</title><canvas></canvas>' });
  const uploadToken = newSecret();
  const small = await startServer({
    games: [TUG, page],
    shipped: false,
    maxRooms: 1,
    emptyRoomMilliseconds: 1500,
    uploadToken,
  });
  onTestFinished(small.close);
  const headers = { 'retick-upload-token': uploadToken };
  const { id: game } = (await small.json('/api/games')).find(({ captured }) => captured);
  expect(await post({}, {}, small)).toMatchObject({ status: 401, code: 'token_needed' });
  expect(await post({ game }, headers, small)).toMatchObject({
    code: 'not_online',
    message: expect.stringContaining('captured'),
  });

  const room = await small.json(`/api/rooms/${(await post({}, headers, small)).id}`);
  const guests = [await seat(room, {}, small.url), await seat(room, {}, small.url)];
  const { id } = await post({}, headers, small);
  expect(await refusalOf(small.url, id, [])).toMatchObject({ code: 'server_full', retry: true });
  await until(async () => (await small.send(`/api/rooms/${id}`)).status === 404);
  await until(async () => guests[0]!.ticks > 0 && (await small.info(room.replay)).ticks > 0);
  expect((await small.send(`/api/rooms/${room.id}`)).status).toBe(200);

  for (const guest of guests) guest.close();
  expect(await small.settled(room.replay)).toMatchObject({ status: 'verified' });
  await until(async () => (await small.send(`/api/rooms/${room.id}`)).status === 404);
  expect(await refusalOf(small.url, room.id, [])).toMatchObject({ code: 'no_room' });
});
