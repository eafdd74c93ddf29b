import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { readReplay } from '../../../engine/replay/read.ts';
import { CLIMB, retick, scratchFolder } from '../../support/cli.ts';
import { startServer, type TestServer } from '../../support/server.ts';
import { play } from '../../support/sessions.ts';

const TOKEN = 'some-token-0123456789';

let server: TestServer;
beforeAll(async () => {
  server = await startServer({ games: [CLIMB], shipped: false });
  return server.close;
});

test('push and pull carry replays there and back, and one bad file stops no other', async () => {
  const [first, second] = [play(), play()];
  const folder = scratchFolder({ 'a.retick': first.file, 'notes.txt': 'hello', 'b.retick': second.file });
  const pushed = await retick(folder, [
    'push',
    'a.retick',
    'notes.txt',
    'b.retick',
    '--to',
    server.url,
    '--public',
    '--title',
    'A & B',
    '--json',
  ]);
  expect(pushed).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('retick: notes.txt: This is not a Retick replay'),
  });
  expect(await server.info(pushed.json[2].id)).toMatchObject({
    title: 'A & B',
    public: true,
    seed: second.replay.seed,
  });
  const replayIn = (file: string) => readReplay(readFileSync(join(folder, file))).replay;
  await retick(folder, ['pull', `${pushed.json[0].url}?t=5`, '-o', 'back.json']);
  expect(replayIn('back.json')).toEqual(first.replay);
  const pulled = await retick(folder, ['pull', server.url, '--scope', 'mine', '-o', 'all', '--json']);
  expect(pulled.json.map(({ file }: { file: string }) => replayIn(file))).toEqual([first.replay, second.replay]);
  expect(await retick(folder, ['verify', 'back.json', '--data', server.data])).toMatchObject({ status: 0 });
});

test('push sends the upload token beside its own secret, and a public pull sends no token', async () => {
  const guarded = await startServer({ games: [CLIMB], shipped: false, uploadToken: TOKEN });
  onTestFinished(guarded.close);
  const folder = scratchFolder({ 'a.retick': play().file });
  const push = ['push', 'a.retick', '--to', guarded.url, '--public', '--json'];
  expect(await retick(folder, push)).toMatchObject({ status: 2, stderr: expect.stringContaining('upload token') });
  const [{ id }] = (await retick(folder, [...push, '--upload-token', TOKEN])).json;
  expect(await guarded.info(id, TOKEN)).toMatchObject({ public: true, editable: false });
  const sent = new Set();
  guarded.app.server.on('request', ({ headers }) => sent.add(headers.authorization));
  expect(await retick(folder, ['pull', guarded.url, '--token', TOKEN])).toMatchObject({ status: 0 });
  expect([...sent]).toEqual([undefined]);
});

test('prune deletes only when asked, from a store that is in use', async () => {
  const { id } = await server.settled(await server.upload(play().file));
  const prune = (...args: string[]) => retick(server.data, ['prune', '--data', '.', '--json', ...args]);
  expect((await prune('--older-than', '0', '--dry-run')).json).toMatchObject({ replays: 1, dryRun: true });
  expect((await server.info(id)).id).toBe(id);
  expect((await prune('--older-than', '0')).json).toMatchObject({ replays: 1, cartridges: 0 });
  await expect(server.info(id)).rejects.toThrow('404');
});

test('a taken port gets one line', async () => {
  const { port } = new URL(server.url);
  expect(await retick(scratchFolder(), ['serve', '--port', port])).toMatchObject({
    status: 2,
    stderr: `retick: Cannot listen on port ${port} of 127.0.0.1: it is in use. Choose another with --port N.\n`,
  });
});

test.each([
  [['prune'], /--older-than/],
  [['backup', 'copy'], /no store in .retick/],
  [['serve', '--port', '0', '--token', 'brief'], /16 or more/],
  [['serve', '--port', '0', '--upload-token', 'brief'], /upload token must be 16 or more/],
  [['serve', '--port', '0', '--token', TOKEN, '--upload-token', TOKEN], /must differ/],
  [['serve', '--port', '0', '--public-url', 'https://replays.example/retick'], /without a path/],
  [['worker', '--database', 'postgres://me:se/cret@127.0.0.1/db'], /^(?!.*cret).*percent-encoded/],
])('%j gets one line, and makes no store', async (args, message) => {
  const folder = scratchFolder();
  const { status, stderr } = await retick(folder, args);
  expect([status, stderr.trimEnd().split('\n')]).toEqual([2, [expect.stringMatching(message)]]);
  expect(existsSync(join(folder, '.retick'))).toBe(false);
});
