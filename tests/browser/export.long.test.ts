import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { expectAccessible, overPlainHttp, PATIENTLY, PHONE, stateOnScreen, useBrowser } from '../support/browser.ts';
import { retick, scratchFolder } from '../support/cli.ts';
import { colourAt, cutAfter, HOSTILE, RACE_VIEW, raceGame, redPng, rowsOf } from '../support/compared.ts';
import { OWNER, startServer } from '../support/server.ts';
import { hasFfmpeg, watchRace } from '../support/video.ts';

const SCRIPT = JSON.stringify({ game: 'race', seed: 1, ticks: 400, inputs: [{ tick: 1, held: ['right'] }] });

const visitors = useBrowser();

async function raceFolder(): Promise<string> {
  return scratchFolder({
    'race.ts': raceGame(),
    'race.view.ts': RACE_VIEW,
    'ground.png': await redPng(),
    'loud.ts': raceGame({ rule: "if (tick === 50) world.luck += 1; if (tick === 90) world.sign += '!';" }),
    'run.json': SCRIPT,
  });
}

async function serveRace() {
  const folder = await raceFolder();
  const server = await startServer({ shipped: false, games: [join(folder, 'race.ts')] });
  onTestFinished(server.close);
  return { folder, server, id: await server.upload(SCRIPT, OWNER) };
}

/** Opens a file with the network off, and lists every address that it asks a server for. */
async function openOffline(file: string, options = {}) {
  const page = await visitors.open(undefined, { offline: true, ...options });
  const requests: string[] = [];
  page.context().on('request', (request) => /^(data|blob):/.test(request.url()) || requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  return { page, requests };
}

async function saveDownload(page, click: () => Promise<void>, folder: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent('download'), click()]);
  const file = join(folder, download.suggestedFilename());
  writeFileSync(file, readFileSync(await download.path()));
  return file;
}

test('retick export writes one file that plays offline, with its image, and its text as text', async () => {
  const folder = await raceFolder();
  const { status } = await retick(folder, ['export', 'run.json', '--game', 'race.ts', '--at', 120, '--title', HOSTILE]);
  expect(status).toBe(0);
  const { page, requests } = await openOffline(join(folder, 'run.html'));
  await expect.poll(async () => (await stateOnScreen(page))?.world.x, PATIENTLY).toBe(120);
  await expect.poll(() => colourAt(page, /^race/i, 300), PATIENTLY).toEqual([255, 0, 0]);
  expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe(HOSTILE);
  expect(await page.title()).toContain(HOSTILE);
  expect(await page.getByText('cut short').count()).toBe(0);
  await page.getByRole('button', { name: 'Changes' }).click();
  await page.getByText('119', { exact: true }).waitFor();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expect.poll(async () => (await stateOnScreen(page)).tick, PATIENTLY).toBe(400);
  expect(await page.evaluate(() => window.broken)).toBeUndefined();
  expect(requests).toEqual([pathToFileURL(join(folder, 'run.html')).href]);
});

test('the page of a cut file says that it is cut short', async () => {
  const folder = await raceFolder();
  await retick(folder, ['convert', 'run.json', 'run.retick', '--game', 'race.ts']);
  writeFileSync(join(folder, 'cut.retick'), cutAfter(readFileSync(join(folder, 'run.retick')), 120));
  await retick(folder, ['export', 'cut.retick', '--game', 'race.ts']);
  const { page } = await openOffline(join(folder, 'cut.html'));
  expect(await page.getByRole('status').filter({ hasText: 'cut short' }).innerText()).toContain('to tick 120');
});

test('with --against the file is a comparison', async () => {
  const folder = await raceFolder();
  await retick(folder, [
    'export',
    'run.json',
    '--game',
    'race.ts',
    '--against',
    'loud.ts',
    '--ignore',
    'world.luck',
    '-o',
    'two.html',
  ]);
  const { page, requests } = await openOffline(join(folder, 'two.html'), PHONE);
  await page.getByRole('heading', { name: 'First difference at tick 90' }).waitFor();
  expect(await rowsOf(page, 'Changes at the first difference')).toEqual([
    ['world.sign', JSON.stringify(HOSTILE), JSON.stringify(`${HOSTILE}!`)],
  ]);
  await expect.poll(() => colourAt(page, 'Picture of B', 95), PATIENTLY).toEqual([255, 255, 255]);
  await expectAccessible(page);
  expect(requests).toHaveLength(1);
});

test('retick export refuses what could not play, and writes over no replay', async () => {
  const folder = await raceFolder();
  const refusals = [
    [['--at', 401], 'There is no tick 401'],
    [['-o', 'run.json'], 'run.json names a replay'],
  ];
  for (const [args, message] of refusals) {
    const { status, stderr } = await retick(folder, ['export', 'run.json', '--game', 'race.ts', ...args]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  }
  expect(readFileSync(join(folder, 'run.json'), 'utf8')).toBe(SCRIPT);
});

test("the pages' exports play without the server, and hold no link to it", async () => {
  const { folder, server, id } = await serveRace();
  const short = await server.upload(JSON.stringify({ ...JSON.parse(SCRIPT), setup: { start: 9 } }));
  const page = await visitors.open(`${server.url}/r/${id}?t=70&search=gate`);
  await page.getByRole('button', { name: 'Share' }).click();
  const single = await saveDownload(page, () => page.getByRole('link', { name: 'Export as HTML' }).click(), folder);
  await page.goto(`${server.url}/diff/${id}/${short}?t=33&ignore=world.luck&shift=2&layout=overlay`);
  const double = await saveDownload(page, () => page.getByRole('button', { name: 'Export' }).click(), folder);
  const refused = await server.send(`/api/diff/${id}/${id}/export.html?ignore=luck`);
  expect([refused.status, (await refused.json()).message]).toEqual([400, expect.stringContaining('Cannot ignore')]);
  await server.close();

  for (const file of [single, double]) expect(readFileSync(file, 'utf8')).not.toContain(id);
  await page.goto(pathToFileURL(single).href);
  await expect.poll(async () => (await stateOnScreen(page))?.tick, PATIENTLY).toBe(70);
  expect(await page.getByRole('searchbox', { name: 'Search events' }).inputValue()).toBe('gate');
  await page.goto(pathToFileURL(double).href);
  await page.getByRole('button', { name: 'Do not ignore world.luck' }).waitFor();
  await expect.poll(() => rowsOf(page, 'Changes at the playhead'), PATIENTLY).toEqual([['world.x', '33', '44']]);
  await page.getByRole('button', { name: 'Overlaid', pressed: true }).waitFor();
});

test('a range becomes a video whose frames are those ticks', async ({ skip }) => {
  const { folder, server, id } = await serveRace();
  const page = await visitors.open(`${server.url}/r/${id}?t=0&loop=100-160`);
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByRole('button', { name: 'Export as video' }).click();
  const to = page.getByRole('textbox', { name: 'To', exact: true });
  expect(await to.inputValue()).toBe('160');
  await to.fill('50');
  await to.press('Enter');
  await page.getByRole('alert').filter({ hasText: 'The range must end after it begins.' }).waitFor();
  await expectAccessible(page);
  await to.fill('0:03');
  await page.getByRole('combobox', { name: 'Size' }).selectOption('360');
  await page.getByRole('combobox', { name: 'Speed' }).last().selectOption('2');
  const file = await saveDownload(page, () => to.press('Enter'), folder);
  expect(file).toMatch(/race-100-180\.(mp4|webm)$/);

  const watched = await page.evaluate(
    async (bytes) => {
      const video = Object.assign(document.createElement('video'), {
        src: URL.createObjectURL(new Blob([new Uint8Array(bytes)])),
      });
      // "loadeddata" and "seeked" can both fire while the picture is still the one before.
      const framePresented = () => new Promise((resolve) => video.requestVideoFrameCallback(resolve));
      const context = new OffscreenCanvas(640, 360).getContext('2d');
      const runnerAt = [];
      for (const frame of [0, 20, 40]) {
        if (frame > 0) video.currentTime = (frame + 0.5) / 60;
        await framePresented();
        context.drawImage(video, 0, 0);
        runnerAt.push(
          context.getImageData(0, 180, 640, 1).data.findIndex((value, at) => at % 4 === 1 && value > 128) >> 2,
        );
      }
      return { width: video.videoWidth, frames: Math.round(video.duration * 60), runnerAt };
    },
    [...readFileSync(file)],
  );
  expect(watched).toEqual({ width: 640, frames: 41, runnerAt: [100, 140, 180] });

  skip(!hasFfmpeg, 'Install ffmpeg to have the video decoded outside the browser too.');
  expect(await watchRace(file)).toEqual({
    codec: 'h264',
    size: '640x360',
    framesASecond: 60,
    runnerAt: Array.from({ length: 41 }, (_, frame) => 100 + 2 * frame),
  });
});

test('over plain HTTP, where browsers encode no video, the dialog says so', async () => {
  const { server, id } = await serveRace();
  const page = await visitors.open(overPlainHttp(`${server.url}/r/${id}?t=0`), PHONE);
  await page.getByRole('button', { name: 'Share' }).tap();
  await page.getByRole('button', { name: 'Export as video' }).tap();
  expect(await page.getByRole('status').filter({ hasText: 'cannot encode video' }).innerText()).toContain('HTTPS');
});
