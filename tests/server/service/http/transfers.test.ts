import { once } from 'node:events';
import { connect } from 'node:net';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ByteWriter } from '../../../../engine/replay/bytes.ts';
import { OPTIONAL_CHUNK, writeChunk } from '../../../../engine/replay/chunks.ts';
import { encodeReplay } from '../../../../engine/replay/index.ts';
import { TransferMemory } from '../../../../server/service/http/transfer-memory.ts';
import { CLIMB } from '../../../support/cli.ts';
import { OWNER, STRANGER, startServer, type TestServer } from '../../../support/server.ts';
import { play, sendSession } from '../../../support/sessions.ts';

const MEGABYTE = 1024 * 1024;
const STALLED_BYTES = 8 * MEGABYTE;

let server: TestServer;
let large: Uint8Array;
let id: string;

// One address has room for one large file.
beforeAll(async () => {
  server = await startServer({
    games: [CLIMB],
    shipped: false,
    transferBytes: 64 * MEGABYTE,
    transferCheckMilliseconds: 200,
  });
  const padding = new ByteWriter();
  writeChunk(padding, OPTIONAL_CHUNK | 9, new Uint8Array(12 * MEGABYTE));
  large = Buffer.concat([play().file, padding.finish()]);
  id = await server.upload(large);
});
afterAll(() => server.close());

/** Sends the start of a request, and then neither writes nor reads. */
function stall(line: string, headers = '', body = '') {
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1').on('error', () => {});
  onTestFinished(() => void socket.destroy());
  socket.write(
    `${line} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/octet-stream\r\n${headers}\r\n${body}`,
  );
  return socket;
}

test('a stalled download gives way to one that reads', async () => {
  const stalled = stall(`GET /api/replays/${id}/file`);
  await once(stalled, 'readable');
  expect(Buffer.compare(await server.file(id), large)).toBe(0);
  await once(stalled.resume(), 'close');
  expect(stalled.bytesRead).toBeLessThan(large.length);
});

test.each([
  ['says its length', `Content-Length: ${STALLED_BYTES}\r\n`, ''],
  [
    'comes in parts',
    'Transfer-Encoding: chunked\r\n',
    `${STALLED_BYTES.toString(16)}\r\n${'x'.repeat(STALLED_BYTES - 1)}`,
  ],
])('a stalled upload that %s gives way too', async (_, headers, body) => {
  const closed = once(stall('POST /api/replays', headers, body).resume(), 'close').catch(() => {});
  let isDropped = false;
  void closed.then(() => (isDropped = true));
  await expect.poll(async () => (await server.file(id)) && isDropped, { timeout: 60_000 }).toBe(true);
});

test('downloads that read wait their turn, and all arrive', async () => {
  const files = await Promise.all([1, 2, 3].map(() => server.file(id)));
  expect(files.map((file) => Buffer.compare(file, large))).toEqual([0, 0, 0]);
});

test("a stranger's large chunk is refused before its body is sent", async () => {
  const session = await sendSession(server, play(), OWNER, 0, 1);
  const headers = `Authorization: Bearer ${STRANGER}\r\nContent-Length: ${MEGABYTE}\r\n`;
  expect(String(await once(stall(`PUT /api/replays/${session}/chunks/1`, headers), 'data'))).toContain('not_owner');
});

test('a file of an unknown game is refused by its header, whatever follows', async () => {
  const body = Buffer.from(encodeReplay({ ...play().replay, game: 'other' }));
  body[body.length - 1]! ^= 1;
  expect(await (await server.send('/api/replays', { body })).json()).toMatchObject({ code: 'unknown_game' });
});

test('one address cannot take the room of others, nor large requests that of small ones', () => {
  const memory = new TransferMemory({ transferBytes: 8 * MEGABYTE });
  onTestFinished(() => memory.close());
  const take = (sender, bytes) => () => memory.take({ sender, progress: () => undefined, drop() {} }, bytes);
  take('a', 2 * MEGABYTE)();
  expect(take('a', MEGABYTE)).toThrow('busy');
  for (const sender of 'bcd') take(sender, 2 * MEGABYTE)();
  expect(take('e', MEGABYTE)).toThrow('busy');
  expect(take('a', 1000)).not.toThrow();
});
