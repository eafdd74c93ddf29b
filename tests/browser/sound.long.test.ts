import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { expectAccessible, PATIENTLY, useBrowser } from '../support/browser.ts';
import { writeFiles } from '../support/cli.ts';
import { raceGame, redPng } from '../support/compared.ts';
import { button, holdKey, listenToSounds, untilReady } from '../support/playing.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { hasFfmpeg, hearVideo, LOUD_RACE_VIEW, RACE_SOUNDS, watchRace } from '../support/video.ts';

const HUM_VIEW = `export default { width: 64, height: 36, draw() {}, sounds: { unused: [] },
  music: () => ({ beatsAMinute: 600, parts: [{ notes: 'A3 C4' }] }) };`;

const visitors = useBrowser();
const folder = mkdtempSync(join(tmpdir(), 'retick-sound-'));
let server: TestServer;

beforeAll(async () => {
  const hum = { 'hum.ts': raceGame({ id: 'hum' }), 'hum.view.ts': HUM_VIEW };
  writeFiles(folder, { ...hum, 'race.ts': raceGame(), 'race.view.ts': LOUD_RACE_VIEW, 'ground.png': await redPng() });
  server = await startServer({ shipped: false, games: [join(folder, 'race.ts'), join(folder, 'hum.ts')] });
});
afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

const upload = (game: string, ticks: number): Promise<string> =>
  server.upload(JSON.stringify({ game, seed: 1, ticks, inputs: [{ tick: 1, held: ['right'] }] }));

/** Waits until notes are being played, or are not. The hum has six in the time that it listens. */
async function expectMusic(page: Page, isPlaying: boolean): Promise<void> {
  const listen = () =>
    page.evaluate(async () => {
      window.heard.length = 0;
      await new Promise((resolve) => setTimeout(resolve, 300));
      return window.heard.length > 0;
    });
  await expect.poll(listen, PATIENTLY).toBe(isPlaying);
}

test('music plays during a run, stops for a pause or mute, and has a volume of its own that is remembered', async () => {
  const page = await visitors.open(`${server.url}/play/hum`);
  await untilReady(page);
  await listenToSounds(page);
  await expectMusic(page, false);
  await holdKey(page, 'ArrowRight', 5);
  await expectMusic(page, true);
  for (const [stop, go] of [
    ['Pause', 'Go on'],
    ['Mute', 'Unmute'],
  ]) {
    await button(page, stop).click();
    await expectMusic(page, false);
    await button(page, go).click();
    await expectMusic(page, true);
  }
  await button(page, 'Volume').click();
  await page.getByRole('slider', { name: 'Sounds' }).fill('0');
  await expectMusic(page, true);
  await expectAccessible(page, ['dark']);
  await page.getByRole('slider', { name: 'Music' }).fill('0');
  await expectMusic(page, false);
  await page.reload();
  await button(page, 'Volume').click();
  expect(await page.getByRole('slider', { name: 'Music' }).inputValue()).toBe('0');
  await button(page, 'Volume').click();
  await page.getByRole('slider', { name: 'Music' }).waitFor({ state: 'hidden' });
});

test("Esc closes the volume panel, and is the game's key again after that", async () => {
  const page = await visitors.open(`${server.url}/play/hum`);
  await untilReady(page);
  await page.evaluate("addEventListener('keydown', () => (window.wasHeard = true))");
  await button(page, 'Volume').click();
  await page.getByRole('slider', { name: 'Music' }).waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('slider', { name: 'Music' }).waitFor({ state: 'hidden' });
  expect(await page.evaluate('window.wasHeard')).toBeUndefined();
  await page.keyboard.press('Escape');
  expect(await page.evaluate('window.wasHeard')).toBe(true);
});

test('a replay has music only while it plays in sight, and none once its page is left', async () => {
  const page = await visitors.open(`${server.url}/r/${await upload('hum', 36_000)}?t=0&panels=none`);
  const hide = (value: boolean) =>
    page.evaluate((value) => void Object.defineProperty(document, 'hidden', { value, configurable: true }), value);
  await listenToSounds(page);
  await button(page, 'Play').click();
  await expectMusic(page, true);
  await hide(true);
  await expectMusic(page, false);
  await hide(false);
  await expectMusic(page, true);
  await button(page, 'Pause').click();
  await expectMusic(page, false);
  await button(page, 'Play').click();
  await expectMusic(page, true);
  await page.getByRole('link', { name: 'Library' }).first().click();
  await expectMusic(page, false);
});

test.skipIf(!hasFfmpeg)('a video has each sound and the music on the frame that shows its tick', async () => {
  const page = await visitors.open(`${server.url}/r/${await upload('race', 400)}?t=0&loop=170-320&panels=none`);
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByRole('button', { name: 'Export as video' }).click();
  await page.getByRole('combobox', { name: 'Size' }).selectOption('360');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()]);
  const file = await download.path();
  expect(await hearVideo(file)).toEqual(RACE_SOUNDS);
  expect((await watchRace(file)).runnerAt).toEqual(Array.from({ length: 151 }, (_, frame) => 170 + frame));
});
