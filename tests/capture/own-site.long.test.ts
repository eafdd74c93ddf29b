import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { encodeReplay, type Replay, readReplay, stringifyReplay } from '../../engine/replay/index.ts';
import { CAPTURE_SCRIPTS } from '../../server/cartridges/captured/site.ts';
import { timesOf } from '../../viewer/capture/header.ts';
import { findFirefox, launchFirefox } from '../support/firefox.ts';
import { type Rig, startRig } from './rig.ts';

let rig: Rig;
beforeAll(async () => {
  rig = await startRig();
});
afterAll(() => rig.close());

/** The page `game` with the script tag, on a site that also stands in for the server and keeps what it is sent. */
async function openSite(attributes: string, { more = '', prepare = async (_page: Page) => {} } = {}) {
  const html = readFileSync(join(import.meta.dirname, 'pages/game/index.html'), 'utf8') + more;
  const runs = new Map<string, Buffer[]>();
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, 'http://site');
    const script = Object.values(CAPTURE_SCRIPTS).find((path) => `/${basename(path)}` === pathname);
    if (script) return response.setHeader('content-type', 'text/javascript').end(readFileSync(script));
    if (pathname === '/slow.js') {
      await sleep(100);
      return response.setHeader('content-type', 'text/javascript').end('world.slowRanAt = performance.now()');
    }
    if (pathname === '/') {
      const tag = `<script src="/capture.js" data-game="chase" ${attributes}></script>`;
      return response.setHeader('content-type', 'text/html').end(html.replace('<title>', `${tag}<title>`));
    }
    const [, id, first] = /replays\/(.+)\/chunks\/(\d+)/.exec(pathname) ?? [];
    if (!id) return response.end('{ "status": "recording", "ticks": 1e9, "finished": true }');
    const chunks = runs.get(id) ?? [];
    runs.set(id, chunks);
    chunks[Number(first)] = Buffer.concat(await request.toArray());
    return response.end(
      JSON.stringify({ nextChunk: Number(first) + (searchParams.get('sizes')?.split(',').length ?? 1) }),
    );
  });
  await new Promise<void>((done) => server.listen(0, '127.0.0.1', done));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const context = await rig.browser.newContext({ viewport: { width: 700, height: 450 } });
  onTestFinished(async () => {
    await context.close();
    server.closeAllConnections();
    server.close();
  });
  const page = await context.newPage();
  await page.addInitScript("localStorage.best = '31'");
  await prepare(page);
  await page.goto(origin);
  const sent = (): Replay | undefined => {
    const [chunks] = runs.values();
    return chunks && readReplay(Buffer.concat(chunks.filter(Boolean))).replay;
  };
  const played = (ms: number) =>
    expect.poll(() => page.evaluate('world.time'), { timeout: 20_000 }).toBeGreaterThan(ms);
  return { page, origin, runs, sent, played };
}

let run: Replay;

test('one script tag records and uploads a run once there is consent, and it replays in the frame', async () => {
  const { page, origin, runs, sent, played } = await openSite('data-consent="false" data-labels="build=7"');
  await page.keyboard.down('ArrowRight');
  await page.mouse.move(200, 100, { steps: 20 });
  await played(1500);
  expect(runs.size).toBe(0);
  await page.evaluate('retick.consent(true)');
  await played(3000);
  await expect.poll(() => page.evaluate('world.upload?.link')).toBe(`${origin}/r/${[...runs.keys()][0]}`);
  await page.keyboard.press('Escape');
  await expect.poll(() => sent()?.ending, { timeout: 20_000 }).toEqual({ reason: 'over' });
  run = sent()!;
  expect(run.meta).toMatchObject({ labels: { build: '7' }, capture: { width: 700, height: 450 } });
  expect(run.commands.filter(({ name }) => name === 'leak')).toEqual([]);
  expect(stringifyReplay(run)).not.toContain('retick.secret');

  const watcher = await rig.watch('game', run);
  const result = await watcher.run({ toTick: run.ticks });
  expect(result.desync).toBeUndefined();
  expect(result.state).toMatchObject({ best: '31', aim: 200, time: timesOf(run).at(-1) });
  expect(result.outcome.score).toBeGreaterThan(0);
});

test('a key that is pressed while the game sets itself up is not lost', async () => {
  // The request holds the page's thread, so the key is the first thing that the browser does next.
  const more = `<script>
    addEventListener('DOMContentLoaded', () => {
      const request = new XMLHttpRequest();
      request.open('GET', '/held', false);
      request.send();
    });
  </script>`;
  const prepare = (page: Page) =>
    page.route('**/held', async (route) => {
      void page.keyboard.down('ArrowRight');
      await sleep(300);
      await route.fulfill();
    });
  const { page, played } = await openSite('data-server="none"', { more, prepare });
  await played(100);
  expect(await page.evaluate('world.speed')).toBe(1);
});

test('the clock stands until the deferred scripts have run', async () => {
  const { page } = await openSite('data-server="none"', { more: '<script type="module" src="/slow.js"></script>' });
  const times = [];
  for (let load = 0; load < 15; load++) {
    times.push(await page.evaluate('world.slowRanAt'));
    await page.reload();
  }
  expect(new Set(times)).toEqual(new Set([0]));
});

test('a page outside the sample is left as it is', async () => {
  const { page, runs, played } = await openSite('data-sample="0"');
  await played(100);
  expect(await page.evaluate('[typeof retick, String(Math.random).includes("native")]')).toEqual(['undefined', true]);
  expect(runs.size).toBe(0);
});

test.skipIf(!findFirefox())('runs from Chromium replay in Firefox', async () => {
  const runs: [string, Replay][] = [['game', run]];
  for (const folder of ['timers', 'random', 'touch', 'keys', 'ended']) {
    const player = await rig.record(folder, { context: { hasTouch: true } });
    await player.frames(2);
    await player.page.touchscreen.tap(40, 40);
    await player.page.keyboard.press('KeyA');
    await player.frames(70);
    runs.push([folder, await player.finish()]);
    await player.close();
  }
  const reloading = await rig.record('again', { play: { isDriven: false } });
  await reloading.page.waitForFunction('window.ending');
  runs.push(['again', await reloading.finish()]);
  await reloading.close();
  const firefox = await launchFirefox(import.meta.dirname);
  onTestFinished(() => firefox.close());
  const page = await firefox.newPage();
  for (const [folder, replay] of runs) {
    await page.goto(rig.origin);
    const file = Buffer.from(encodeReplay(replay)).toString('base64');
    await page.evaluate(`watch('${await rig.addressOf(folder, 'replay')}', '${file}')`);
    const result = await page.evaluate(
      `held.run({ toTick: ${replay.ticks} }).then(({ tick, desync }) => [tick, desync])`,
    );
    expect.soft([folder, result]).toEqual([folder, [replay.ticks, undefined]]);
    await page.evaluate('new Promise((done) => setTimeout(done, 100)).then(() => held.run({ toTick: 0 }))');
  }
});

test.skipIf(!findFirefox())(
  "in Firefox a wheel's notch comes under its own old name, and the recording goes on",
  async () => {
    const firefox = await launchFirefox(import.meta.dirname);
    onTestFinished(() => firefox.close());
    const page = await firefox.newPage();
    const warnings: string[] = [];
    page.on('console', (message) => message.text().startsWith('Retick') && warnings.push(message.text()));
    await page.goto((await openSite('data-server="none"')).page.url());
    await page.evaluate(`window.heard = [];
    for (const type of ['mousewheel', 'DOMMouseScroll']) addEventListener(type, ({ axis }) => heard.push([type, axis]))`);
    await page.mouse.move(50, 50);
    await page.mouse.wheel({ deltaY: 120 });
    await expect.poll(() => page.evaluate('heard')).toEqual([['DOMMouseScroll', 2]]);
    expect(warnings).toEqual([]);
  },
);
