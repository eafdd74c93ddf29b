import { Canvas, loadImage } from '@napi-rs/canvas';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { drawPlainCard } from '../../server/service/replays/plain-card.ts';
import { expectAccessible, PATIENTLY, useBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/cli.ts';
import { button, passFrames, tickOnScreen, worldOnScreen } from '../support/playing.ts';
import { startServer, type TestServer } from '../support/server.ts';

const GAME = 'tests/fixtures/mounted/game.ts';
const visitors = useBrowser();
let server: TestServer;
let id: string;

/** The bar is at twice the tick. The view throws on tick 150 alone. */
const say = (tick, word) => ({ tick, player: 0, name: 'say', args: [word] });
const SCRIPT = JSON.stringify({
  game: 'dial',
  seed: 1,
  ticks: 200,
  inputs: [{ tick: 1, held: ['right'] }],
  moves: [say(150, 'boom'), say(151, 'calm')],
});

beforeAll(async () => {
  server = await startServer({ shipped: false, games: [GAME] });
  id = await server.upload(SCRIPT);
});
afterAll(() => server.close());

const until = (read) => expect.poll(read, PATIENTLY);
const shown = (page, tick) => page.locator(`rt-stage [data-tick="${tick}"]`).first();

/** Where the white bar begins in a PNG, in game units, to the nearest ten. */
async function barIn(png) {
  const context = new Canvas(640, 360).getContext('2d');
  context.drawImage(await loadImage(Buffer.from(png)), 0, 0, 640, 360);
  const red = context.getImageData(0, 300, 640, 1).data.findIndex((value, at) => at % 4 === 0 && value > 128);
  return Math.round(red / 40) * 10;
}

test("in play the view's field has the keyboard and makes moves, and its styles stay its own", async () => {
  const page = await visitors.open(`${server.url}/play/dial`);
  await shown(page, 0).waitFor();
  // D is the game's key too.
  await page.keyboard.type('dad\n');
  await page.getByText('Said: dad').waitFor();
  await page.keyboard.type('much too long\n');
  await page.getByText(/is "much too long"/).waitFor();
  await page.keyboard.type('odd');
  await button(page, 'Say').click();
  await page.locator('rt-stage canvas').click();
  await until(() => worldOnScreen(page)).toEqual({ x: 0, words: ['dad', 'odd', '32x18'] });

  const styleOf = (locator) =>
    locator.evaluate((element) => {
      const { color, top, fontFamily, lineHeight } = getComputedStyle(element);
      return { color, top, fontFamily, lineHeight };
    });
  expect(await styleOf(page.getByText('Said:'))).toEqual({
    color: 'rgb(1, 2, 3)',
    top: '40px',
    fontFamily: 'Dial, monospace',
    lineHeight: 'normal',
  });
  expect((await styleOf(page.locator('body'))).fontFamily).not.toContain('Dial');
  const fonts = await page.evaluate(() => [...document.fonts].map(({ family, status }) => `${family} ${status}`));
  expect(fonts).toContain('Dial loaded');
});

test('in a replay the view takes no input, survives a throw and a lost context, and is released on leaving', async () => {
  const page = await visitors.open(`${server.url}/r/${id}?t=149`);
  expect(await barIn(await shown(page, 149).screenshot())).toBe(300);
  await page.keyboard.press('.');
  await page.getByText('The view failed to draw tick 150: It blew up.').waitFor();
  await page.keyboard.press('.');
  await page.getByText('Said: boom,calm').waitFor();
  expect(await page.getByText('The view failed').count()).toBe(0);
  await expectAccessible(page);

  await page.keyboard.press('5');
  await shown(page, 100).waitFor();
  await page.evaluate(() => contexts[0].getExtension('WEBGL_lose_context').loseContext());
  await until(() => page.evaluate(() => contexts.length)).toBe(2);
  expect(await barIn(await shown(page, 100).screenshot())).toBe(200);

  for (let visit = 0; visit < 3; visit++) {
    await page.locator('rt-scrubber').hover();
    await page.locator('rt-preview [data-tick]').waitFor();
    await page.mouse.move(0, 0);
    await passFrames(page, 2);
  }
  expect(await page.evaluate(() => contexts.length)).toBe(3);

  // The click goes through the field to the player, which starts.
  const { x, y } = await page.locator('rt-stage input').boundingBox();
  await page.mouse.click(x + 5, y + 5);
  await until(() => tickOnScreen(page)).toBeGreaterThan(100);

  await page.getByRole('link', { name: 'Settings' }).click();
  await until(() => page.evaluate(() => contexts[1].isContextLost())).toBe(true);
  // The scrubber's preview may linger.
  expect(await page.evaluate(() => mounts)).toBeLessThan(2);
});

test('a view that fails to mount says why', async () => {
  const page = await visitors.open();
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(`${server.url}/embed/${id}`);
  expect(await page.getByText('The view failed to start').innerText()).toContain("reading 'enable'");
});

test('an exported comparison mounts the view twice, from a disk', async () => {
  const late = await server.upload(SCRIPT.replace('"tick":1,', '"tick":51,'));
  const html = await (await server.send(`/api/diff/${id}/${late}/export.html?t=100`)).text();
  const page = await visitors.open(`file://${scratchFolder({ 'both.html': html })}/both.html`);
  const barOf = async (side) => barIn(await page.locator(`rt-stage.${side} [data-tick="100"]`).screenshot());
  expect([await barOf('A'), await barOf('B')]).toEqual([200, 100]);
});

test("a video is made of the view's canvas", async () => {
  const page = await visitors.open(`${server.url}/r/${id}?t=100&loop=100-110`);
  await button(page, 'Share').click();
  await button(page, 'Export as video').click();
  await page.getByRole('combobox', { name: 'Size' }).selectOption('360');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('textbox', { name: 'To', exact: true }).press('Enter'),
  ]);
  const bytes = Buffer.concat(await (await download.createReadStream()).toArray());
  const firstFrame = await page.evaluate(
    async (bytes) => {
      const video = Object.assign(document.createElement('video'), {
        src: URL.createObjectURL(new Blob([new Uint8Array(bytes)])),
      });
      await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
      const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 360 });
      canvas.getContext('2d').drawImage(video, 0, 0);
      return canvas.toDataURL().split(',')[1];
    },
    [...bytes],
  );
  expect(await barIn(Buffer.from(firstFrame, 'base64'))).toBe(200);
  expect(await page.evaluate(() => mounts)).toBe(1);
});

test('a preview is taken in Chromium, and is the plain card if the view fails or there is no Chromium', async () => {
  const pictureOf = async (server, id, tick) =>
    Buffer.from(await (await server.send(`/api/replays/${id}/picture.png?t=${tick}`)).arrayBuffer());
  const cardOf = async (tick) =>
    Buffer.from(await drawPlainCard({ gameTitle: 'Dial', tick, ticks: 200, tickRate: 60 }));
  expect(await barIn(await pictureOf(server, id, 50))).toBe(100);
  expect((await pictureOf(server, id, 150)).equals(await cardOf(150))).toBe(true);

  const bare = await startServer({ shipped: false, games: [GAME] });
  vi.stubEnv('RETICK_CHROMIUM', '/nowhere/chromium');
  try {
    expect((await pictureOf(bare, await bare.upload(SCRIPT), 50)).equals(await cardOf(50))).toBe(true);
  } finally {
    vi.unstubAllEnvs();
    await bare.close();
  }
});
