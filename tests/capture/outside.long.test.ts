// The pages of outside.test.ts, recorded on their author's site under a sub-path and replayed in Retick's frame.

import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import mime from 'mime';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { readReplay } from '../../engine/replay/index.ts';
import { readCapturedFolder } from '../../server/cartridges/captured/folder.ts';
import { capturedSiteFiles } from '../../server/tools/site/captured.ts';
import { HAZARDS } from './outside-hazards.ts';
import { type Rig, startRig } from './rig.ts';

let rig: Rig;
beforeAll(async () => {
  rig = await startRig();
});
afterAll(() => rig.close());

// That page is about what Retick's own frame lacks.
const ON_A_SITE = HAZARDS.filter(({ page }) => page !== 'sandbox');

test.for(ON_A_SITE)(
  'the page $page replays as it was played on a site of its own',
  async ({ page: name, state, first }) => {
    const { cartridge } = await readCapturedFolder(join(import.meta.dirname, 'pages', name));
    const files = await capturedSiteFiles(cartridge, {});
    let count = 0;
    const server = createServer(async ({ url = '' }, response) => {
      const path = url.replace(/^\/(games\/mine\/)?|\?.*/g, '') || 'index.html';
      await sleep((++count * 53) % 90);
      if (path.startsWith('api/')) return response.end(String(count));
      return response
        .writeHead(files.has(path) ? 200 : 404, { 'content-type': mime.getType(path) ?? '' })
        .end(files.get(path));
    });
    await new Promise<void>((done) => server.listen(0, '127.0.0.1', done));
    const page = await rig.browser.newPage();
    onTestFinished(async () => {
      await page.close();
      server.close();
    });
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/games/mine/`);
    await expect.poll(() => page.evaluate('state'), { timeout: 15_000 }).toBeDefined();
    await first?.({ page });
    await expect.poll(() => page.evaluate('state'), { timeout: 15_000 }).toMatchObject(state);
    const downloading = page.waitForEvent('download');
    await page.keyboard.press('Escape');
    await page.evaluate('void setTimeout(retick.download, 50)');
    const { replay } = readReplay(readFileSync(await (await downloading).path()));

    const sentBefore = rig.requests.length;
    const watcher = await rig.watch(name, replay);
    const replayed = await watcher.run({ toTick: replay.ticks });
    await watcher.close();
    expect(replayed.state).toMatchObject(state);
    expect(replayed.desync).toBeUndefined();
    expect(rig.requests.slice(sentBefore).filter((path) => path.includes('api/'))).toEqual([]);
    // From a sub-path, "/red.svg" is outside the game's folder.
    const leaks = replay.commands.filter((command) => command.name === 'leak').map(({ args }) => args[0]);
    expect(leaks).toEqual(name === 'images' ? [expect.stringContaining('red.svg?rooted')] : []);
  },
);
