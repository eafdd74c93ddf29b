import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { PATIENTLY } from '../support/browser.ts';
import { writeFiles } from '../support/cli.ts';
import { raceGame, redPng } from '../support/compared.ts';
import { findFirefox, launchFirefox } from '../support/firefox.ts';
import { until } from '../support/rooms.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { hasFfmpeg, hearVideo, LOUD_RACE_VIEW, RACE_SOUNDS, watchRace } from '../support/video.ts';

if (!findFirefox()) console.warn('The Firefox tests are skipped. Install firefox-esr, or set RETICK_FIREFOX.');

describe.skipIf(!findFirefox())('in Firefox', () => {
  const folder = mkdtempSync(join(tmpdir(), 'retick-firefox-'));
  const faults: string[] = [];
  let server: TestServer;
  let browser: Browser;
  let page: Page;
  let straight: string;

  const read = (selector: string, what) =>
    expect.poll(() => page.$eval(`>>> ${selector}`, what), { ...PATIENTLY, interval: 100 });
  const tickShown = () => read('canvas[data-tick]', (canvas) => Number(canvas.dataset.tick));
  /** Puppeteer's own wait does not notice a change inside a shadow root. */
  const find = (selector: string) => until(() => page.$(`>>> ${selector}`).catch(() => null));
  const click = async (selector: string) => (await find(selector)).click();

  async function share(words: string): Promise<void> {
    await click('[popovertarget=share]');
    await click(`#share ::-p-text(${words})`);
  }

  /** Firefox makes an empty file first, and writes to another beside it. */
  async function downloaded(name: RegExp): Promise<string> {
    const look = () => readdirSync(folder).find((file) => name.test(file) && statSync(join(folder, file)).size > 0);
    await expect.poll(look, PATIENTLY).toBeDefined();
    return join(folder, look()!);
  }

  beforeAll(async () => {
    // The server's runtime must agree with this one on fractions too, at every checkpoint.
    const rule = 'world.luck = Math.sqrt(world.luck + tick / 7);';
    writeFiles(folder, { 'race.ts': raceGame({ rule }), 'race.view.ts': LOUD_RACE_VIEW, 'ground.png': await redPng() });
    [server, browser] = await Promise.all([
      startServer({ shipped: false, games: [join(folder, 'race.ts')] }),
      launchFirefox(folder),
    ]);
    const inputs = [{ tick: 1, held: ['right'] }];
    straight = await server.upload(JSON.stringify({ game: 'race', seed: 1, ticks: 400, inputs }));
    page = (await browser.pages())[0]!;
    page.setDefaultTimeout(PATIENTLY.timeout);
    page.on('pageerror', (fault) => faults.push(String(fault)));
  });

  afterEach(() => expect(faults.splice(0)).toEqual([]));

  afterAll(async () => {
    await Promise.all([browser?.close(), server?.close()]);
    rmSync(folder, { recursive: true });
  });

  test('a run is played by keyboard and verifies, and its link shows where it ended', async () => {
    await page.goto(`${server.url}/play/race`);
    await tickShown().toBe(0);
    await page.keyboard.down('ArrowRight');
    await tickShown().toBeGreaterThan(70);
    await page.keyboard.up('ArrowRight');
    await click('rt-play-bar >>> ::-p-text(End run)');
    await (await find('rt-result-panel >>> a[href^="/r/"]'))!.press('Enter');
    await find('rt-player');
    const id = /\/r\/([\w-]+)/.exec(await page.evaluate(() => location.href))![1]!;
    const { status, ticks, outcome } = await server.settled(id);
    expect(status).toBe('verified');
    expect(outcome.score).toBeGreaterThan(70);
    await page.keyboard.press('End');
    await tickShown().toBe(ticks);
    await read('rt-stage', (stage) => stage.state.world.x).toBe(outcome.score);
  });

  test('a link opens at its tick with its picture and panels, plays, and exports a page that does too', async () => {
    const colours = (canvas) =>
      [50, 125].map((x) => [...canvas.getContext('2d').getImageData((x / 640) * canvas.width, 5, 1, 1).data]);
    const expectTick120 = async () => {
      await tickShown().toBe(120);
      await read('canvas[data-tick]', colours).toEqual([
        [255, 0, 0, 255],
        [255, 255, 255, 255],
      ]);
      await read('[role=listbox]', (list) => list.querySelectorAll('[role=option]').length).toBe(4);
    };
    await page.goto(`${server.url}/r/${straight}?t=120&speed=8`);
    await expectTick120();
    await share('Export as HTML');
    const file = await downloaded(/\.html$/);
    await page.keyboard.press('k');
    await tickShown().toBe(400);
    await page.goto(pathToFileURL(file).href);
    await expectTick120();
  });

  test.skipIf(!hasFfmpeg)('an exported video holds each tick of its range, with its sound', async () => {
    await page.goto(`${server.url}/r/${straight}?t=0&loop=170-320&panels=none`);
    await share('Export as video');
    await (await find('select[name=height]'))!.select('360');
    await click('rt-video-dialog >>> .primary');
    const file = await downloaded(/^race-170-320\.(mp4|webm)$/);
    expect(await hearVideo(file)).toEqual(RACE_SOUNDS);
    const { size, framesASecond, runnerAt } = await watchRace(file);
    expect([size, framesASecond]).toEqual(['640x360', 60]);
    expect(runnerAt).toEqual(Array.from({ length: 151 }, (_, frame) => 170 + frame));
  });
});
