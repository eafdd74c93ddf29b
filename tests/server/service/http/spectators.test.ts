import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { appendChunks, decodeReplay } from '../../../../engine/replay/index.ts';
import { newId } from '../../../../server/protocol/ids.ts';
import type { ServerOptions } from '../../../../server/service/http/listen.ts';
import { CLIMB } from '../../../support/cli.ts';
import { describeOnBoth } from '../../../support/databases.ts';
import { until } from '../../../support/rooms.ts';
import { type Client, OWNER, startServer } from '../../../support/server.ts';
import { play, sendSession } from '../../../support/sessions.ts';

async function serve(options: Partial<ServerOptions> = {}) {
  const server = await startServer({ games: [CLIMB], shipped: false, ...options });
  onTestFinished(server.close);
  return server;
}

const socketTo = (server: Client, path: string, headers = {}) =>
  new WebSocket(`${server.url.replace('http', 'ws')}/api/replays/${path}`, { headers });

async function watch(server: Client, id: string, file?: Uint8Array) {
  const { replay } = decodeReplay(file ?? (await server.file(id)));
  const socket = socketTo(server, `${id}/live?after=${replay.ticks}`);
  socket.on('message', (bytes: Buffer) => appendChunks(replay, bytes));
  const closed = once(socket, 'close').then(([code, reason]) => `${code} ${reason}`.trim());
  await once(socket, 'open');
  return { replay, socket, closed };
}

describeOnBoth('spectators', (newDatabase) => {
  test('get each chunk once and in order, whenever they come and whichever server took it', async () => {
    const database = await newDatabase();
    const one = await serve({ database });
    const servers = [one, database ? await serve({ database }) : one];
    const session = play({ seconds: 20 });
    await sendSession(one, session, OWNER, 0, 1);
    const spectators = [await watch(one, session.id)];
    for (let number = 1; number < 20; number++) {
      const sending = sendSession(servers[number % 2], session, OWNER, number, number + 1);
      spectators.push(await watch(servers[number % 3 ? 0 : 1], session.id, number % 4 ? undefined : session.chunks[0]));
      await sending;
    }
    await until(() => spectators.every(({ replay }) => replay.ticks === 1200));
    await sendSession(one, session);
    await one.settled(session.id);
    spectators.push(await watch(one, session.id, session.chunks[0]));
    for (const { closed, replay } of spectators) expect([await closed, replay]).toEqual(['1000', session.replay]);
    await until(() => servers.every(({ service }) => service.spectators.count === 0));
  });
});

test('a socket ends when its replay is deleted, its spectator speaks or the server stops', async () => {
  const server = await serve();
  const [deleted, kept] = [play({ unfinished: true }), play({ unfinished: true })];
  const ids = [await sendSession(server, deleted), await sendSession(server, kept), kept.id];
  const [first, second, third] = await Promise.all(ids.map((id) => watch(server, id)));
  await server.send(`/api/replays/${deleted.id}`, { method: 'DELETE', secret: OWNER });
  second.socket.send('hello');
  expect([await first.closed, await second.closed]).toEqual(['1008 not_found', '1006']);
  expect(third.socket.readyState).toBe(WebSocket.OPEN);
  await server.close();
  await third.closed;
});

test('a wrong id, a wrong tick, a plain request and even an allowed site are refused', async () => {
  const server = await serve({ allowOrigin: ['http://games.test'] });
  const id = await sendSession(server, play({ unfinished: true }));
  const statusOf = async (path: string, headers?: object) =>
    (await once(socketTo(server, path, headers), 'unexpected-response'))[1].statusCode;
  expect([
    await statusOf(`${newId()}/live?after=0`),
    await statusOf(`${id}/live?after=soon`),
    await statusOf(`${id}/live?after=0`, { origin: 'http://games.test' }),
    (await server.send(`/api/replays/${id}/live?after=0`)).status,
  ]).toEqual([404, 400, 403, 426]);
});
