import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { recallAddress } from '../../../server/cli/common/server-address.ts';
import { BIN, retick, scratchFolder } from '../../support/cli.ts';
import { recorderOf, TOYS } from '../../support/impact.ts';

test('impact links to the port that the store is served on, and names an ignored path that matches nothing', async () => {
  const folder = scratchFolder(TOYS);
  const args = [BIN, 'serve', '--port', '0', '--game', 'old.ts', '--threads', '1'];
  const server = spawn(process.execPath, args, { cwd: folder, stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(() => void server.kill('SIGKILL'));
  const [url] = /http:\S+/.exec(String(await once(server.stdout, 'data')));
  const body = (await recorderOf(join(folder, 'old.ts'))).typed(20, 'jump', 10);
  await fetch(`${url}/api/replays`, { method: 'POST', body, headers: { 'content-type': 'application/octet-stream' } });

  const ignore = ['--ignore', 'world.stock', '--ignore', 'world.stok'];
  const { json, stderr } = await retick(folder, ['impact', '--against', 'new.ts', '--json', ...ignore]);
  expect([json.url, json.groups[0].example.url].map((link) => new URL(link).origin)).toEqual([url, url]);
  expect(stderr.match(/The ignored path "\S+"/g)).toEqual(['The ignored path "world.stok"']);
  const otherStore = { data: join(folder, '.retick'), database: 'postgres://db/retick' };
  expect(await recallAddress(otherStore)).toBe('http://127.0.0.1:8640');
});
