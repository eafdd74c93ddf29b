import { afterAll, beforeAll, expect, test } from 'vitest';
import { PATIENTLY, stateOnScreen, useBrowser } from '../support/browser.ts';
import { untilReady, worldOnScreen } from '../support/playing.ts';
import { startServer, type TestServer } from '../support/server.ts';

const visitors = useBrowser();
let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.close());

test('on a phone, taps on the picture start Garden and take a card', async () => {
  const phone = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
  const page = await visitors.open(`${server.url}/play/garden`, phone);
  const scene = async () => (await stateOnScreen(page))?.machines.scene.value;
  const tap = async (x: number, y: number) => {
    const picture = page.getByRole('application').locator('canvas');
    const scale = (await picture.boundingBox()).width / 960;
    await picture.tap({ position: { x: x * scale, y: y * scale } });
  };
  await untilReady(page);
  await tap(480, 486);
  await expect.poll(scene, PATIENTLY).toBe('exploring');
  await page.getByText('Debug commands').click();
  const form = page.getByRole('form', { name: 'Go to room' });
  await form.getByRole('combobox').selectOption({ label: 'chest' });
  await form.getByRole('button').click();
  await expect.poll(async () => (await worldOnScreen(page)).room, PATIENTLY).not.toBe(0);
  const [{ x, y }] = (await worldOnScreen(page)).players;
  await page.getByRole('application').focus();
  await page.keyboard.down(x < 100 ? 'KeyD' : x > 700 ? 'KeyA' : y < 100 ? 'KeyS' : 'KeyW');
  await expect.poll(scene, PATIENTLY).toBe('chestChoice');
  const [, { trait }] = (await worldOnScreen(page)).players[0].mutationMenu.choices;
  await tap(480, 336);
  await expect.poll(async () => (await worldOnScreen(page)).players[0].traits, PATIENTLY).toEqual([trait]);
});
