import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { encodeReplay, readReplay } from '../../engine/replay/index.ts';
import { PATIENTLY, stateOnScreen } from '../support/browser.ts';
import { launchChromium } from '../support/chromium.ts';
import { findFirefox, launchFirefox } from '../support/firefox.ts';
import { OWNER, startServer, type TestServer } from '../support/server.ts';
import { copyPage, edit, endRun, output, playFrames, reached } from './viewer.ts';

const folder = mkdtempSync(join(tmpdir(), 'retick-captured-'));
const calls: string[] = [];
const home = createServer(({ url }, response) => response.end(String(calls.push(url!))));
let server: TestServer;
let browser: Browser;
let id: string;
let ticks: number;

// These pages throw and break their content policy on purpose, which `useBrowser` would count as a failure.
async function open(address: string, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(PATIENTLY.timeout);
  const page = await context.newPage();
  await page.goto(address.startsWith('/') ? server.url + address : address);
  return page;
}

async function visit(address: string, options = {}) {
  const page = await open(address, options);
  onTestFinished(() => page.context().close());
  return page;
}

const infoOf = async (replay: string) => (await server.send(`/api/replays/${replay}`)).json();
const fileOf = async (replay: string) =>
  readReplay(new Uint8Array(await (await server.send(`/api/replays/${replay}/file`)).arrayBuffer())).replay;

async function exported(address: string): Promise<string> {
  const file = join(folder, 'export.html');
  writeFileSync(file, await (await server.send(address)).text());
  return pathToFileURL(file).href;
}

/** The page itself, and not only the panels, is at that tick. */
async function expectAt(page, tick: number): Promise<void> {
  await reached(page, tick);
  expect(await output(page).innerText()).toBe(`· frame ${(await stateOnScreen(page)).world.frame}`);
}

beforeAll(async () => {
  await new Promise<void>((done) => home.listen(0, '127.0.0.1', done));
  const games = [copyPage('orchard', folder), copyPage('prying', folder)];
  edit(join(games[1]!, 'index.html'), 'HOME_ADDRESS', `http://127.0.0.1:${home.address().port}`);
  [server, browser] = await Promise.all([startServer({ shipped: false, games }), launchChromium()]);
  const page = await open('/play/orchard');
  await playFrames(page, 20);
  await page.keyboard.down('ArrowRight');
  await playFrames(page, 10);
  await page.keyboard.up('ArrowRight');
  for (const key of 'lx') await page.keyboard.press(key);
  await playFrames(page, 130);
  id = await endRun(page);
  ({ ticks } = await infoOf(id));
  await page.context().close();
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  home.close();
  rmSync(folder, { recursive: true, force: true });
});

test('keys reach the game without a click, its storage lasts, and a spectator follows it', async () => {
  const page = await visit('/play/orchard');
  await playFrames(page, 2);
  await page.keyboard.press('q');
  await endRun(page, true);
  await page.getByRole('button', { name: 'Play again' }).click();
  await page.getByText('Ready').waitFor();
  await playFrames(page, 2);
  const sending = page.waitForRequest((request) => request.method() !== 'GET');
  await page.keyboard.press('a');
  const live = /\/api\/\w+\/([\w-]+)/.exec((await sending).url())![1]!;
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.getByRole('button', { name: 'Continue' }).click();
  await page.keyboard.press('a');
  await expect.poll(async () => (await infoOf(live)).ticks, PATIENTLY).toBeGreaterThan(0);
  const spectator = await visit(`/embed/${live}`);
  const world = async () => (await stateOnScreen(spectator))?.world;
  await expect.poll(world, PATIENTLY).toMatchObject({ visits: 2, presses: 2 });

  for (const key of 'tz') await page.keyboard.press(key);
  await page.getByRole('region', { name: 'Result' }).getByText('Text was typed').waitFor();
  await playFrames(page, 2);
  await spectator.getByText(/recording ended early: .Text was typed/).waitFor();
});

test('a replay seeks and steps both ways, lists its messages with their lines, and can be taken over', async () => {
  const page = await visit(`/r/${id}?t=${ticks}`);
  await expectAt(page, ticks);
  await page.getByRole('option', { name: /game\.js:20 <b>The basket<\/b> is at/ }).waitFor();
  await page.getByRole('option', { name: /game\.js:21 .*The basket broke/ }).waitFor();
  await page.getByRole('list', { name: 'Lanes' }).getByText('ArrowRight').waitFor();
  for (const [key, tick] of [
    [',', ticks - 1],
    [',', ticks - 2],
    ['.', ticks - 1],
  ] as const) {
    await page.keyboard.press(key);
    await expectAt(page, tick);
  }
  await page.getByRole('slider', { name: 'Position' }).hover();
  await page.getByRole('img', { name: 'Preview' }).waitFor();
  expect(await page.getByText('desyncs').count()).toBe(0);

  await page.getByRole('button', { name: 'Take over' }).click();
  await page.getByRole('button', { name: 'Start' }).click();
  await playFrames(page, 2);
  await page.keyboard.press('q');
  const branch = await endRun(page, true);
  await expect
    .poll(() => infoOf(branch), PATIENTLY)
    .toMatchObject({
      status: 'verified',
      outcome: { score: 4, over: true },
    });
  expect((await fileOf(branch)).parent).toEqual({ digest: (await infoOf(id)).digest, tick: ticks - 1 });
});

test('a desync says when, and what differed', async () => {
  const replay = await fileOf(id);
  // One of the drawing's own bits. A real change leaves those six as they were once in 64 recordings.
  const checkpoints = replay.checkpoints.with(1, (replay.checkpoints[1]! ^ 0x100) >>> 0);
  const page = await visit(`/r/${await server.upload(encodeReplay({ ...replay, checkpoints }), OWNER)}`);
  expect(await page.getByText(/desyncs at tick/).innerText()).toMatch(
    new RegExp(`tick ${replay.tickRate}\\b.* differs from its recording in what it drew\\.`),
  );
});

test('an exported file plays with no network, from its own modules, styles, images, data and WebAssembly', async () => {
  const page = await visit(await exported(`/api/replays/${id}/export.html?t=${ticks}`), { offline: true });
  await expectAt(page, ticks);
  expect((await stateOnScreen(page)).world.presses).toBe(3);
  await page.getByRole('option', { name: /game\.js:21 .*The basket broke/ }).waitFor();
  const body = page.frameLocator('iframe:visible').locator('body');
  expect(await body.evaluate((it) => getComputedStyle(it).backgroundImage)).toContain('data:image/svg');
  expect(await page.getByText('desyncs').count()).toBe(0);
});

test('a replay reaches nothing of its watcher, and sends none of what the game sent', async () => {
  const player = await visit('/play/prying');
  await expect.poll(() => player.keyboard.press('a').then(() => output(player).innerText()), PATIENTLY).not.toBe('');
  await expect.poll(() => [...new Set(calls)].sort(), PATIENTLY).toEqual(['/beacon', '/fetch', '/image', '/style']);
  const pried = await endRun(player);
  const last = (await infoOf(pried)).ticks;
  await player.goto('about:blank');
  calls.length = 0;
  for (const address of [
    `${server.url}/r/${pried}?t=${last}`,
    await exported(`/api/replays/${pried}/export.html?t=${last}`),
  ]) {
    await player.goto(address);
    await reached(player, last);
    expect(await output(player).innerText()).toBe('Refused: storage, document, navigation, window. Kept: 0.');
    const row = await player
      .getByRole('option', { name: /onerror/ })
      .first()
      .innerText();
    expect(row.length).toBeLessThan(1000);
    await player.keyboard.press('s');
    await player.getByText('globalThis.retick?.state').waitFor();
  }
  expect(calls).toEqual([]);
});

test.skipIf(!findFirefox())('a run from Chromium plays in Firefox, and every checkpoint holds', async () => {
  const firefox = await launchFirefox(folder);
  onTestFinished(() => firefox.close());
  const page = (await firefox.pages())[0]!;
  await page.goto(`${server.url}/r/${id}?t=${ticks}`, PATIENTLY);
  // Puppeteer's own wait does not notice a change inside a shadow root.
  await expect.poll(() => page.$(`>>> [data-tick="${ticks}"] >>> [aria-busy=false]`), PATIENTLY).not.toBeNull();
  const { desync, fault, done } = await page.$eval('>>> rt-watch-page', (it) => it.bench.viewing.simulation.progress);
  expect([desync, fault, done]).toEqual([undefined, undefined, true]);
});

test('an edit is picked up, and a comparison with it names the first frame and its drawing call', async () => {
  const player = await visit('/play/orchard');
  await playFrames(player, 1);
  edit(join(folder, 'orchard/index.html'), '> Orchard <', ' title="edited"> Orchard <');
  edit(join(folder, 'orchard/speed.js'), '6', '7');
  await player.frameLocator('iframe').getByTitle('edited').waitFor();
  await player.close();
  const page = await visit(`/r/${id}?t=0`);
  await page.getByRole('button', { name: 'Compare with the new code' }).click();
  const heading = await page.getByRole('heading', { name: /First difference at tick/ }).innerText();
  const changes = await page.getByRole('table', { name: 'Changes at the first difference' }).innerText();
  expect(changes).toMatch(/world\.basket\s+326\s+327/);
  expect(changes).toMatch(/at game\.js:\d+:\d+\s+.*fillRect\(270/);
  await reached(page, Number(/tick (\d+)/.exec(heading)![1]), 2);
});
