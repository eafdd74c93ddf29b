import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { PATIENTLY, stateOnScreen, useBrowser } from '../support/browser.ts';
import { retick, scratchFolder } from '../support/cli.ts';
import { editedPile, NUDGED, PILE } from '../support/pile.ts';
import { button, holdKey, playTicks, untilReady, untilVerified } from '../support/playing.ts';
import { startServer, type TestServer } from '../support/server.ts';

const SCRIPT = JSON.stringify({ game: 'pile', seed: 1, ticks: 200 });

const visitors = useBrowser();
let server: TestServer;
beforeAll(async () => {
  server = await startServer({ shipped: false, games: [PILE] });
});
afterAll(() => server.close());

test('a Rapier game is played, verified, drawn and inspected', async () => {
  const page = await visitors.open(`${server.url}/play/pile`);
  await untilReady(page);
  await holdKey(page, 'ArrowUp', 5);
  await playTicks(page, 60);
  await button(page, 'End run').click();
  const id = await untilVerified(page);
  await page.getByRole('button', { name: /again/i }).click();
  await expect.poll(async () => (await stateOnScreen(page)).tick, PATIENTLY).toBeLessThan(60);
  expect((await server.send(`/api/replays/${id}/picture.png?t=30`)).status).toBe(200);

  const path = 'resources.physics.bodies[3].y';
  await page.goto(`${server.url}/r/${id}?t=10&panels=state,changes&select=${path}`);
  await page.getByRole('treeitem', { selected: true, name: /^y 0\.8/ }).waitFor();
  await page.getByRole('list', { name: 'Changed values' }).getByText(path).waitFor();
  await button(page, 'Plot this value').click();
  await page
    .getByRole('figure', { name: path })
    .getByText(/^0\.\d+ to /)
    .waitFor();

  await page.goto(`${server.url}/embed/${id}?t=10`);
  await expect.poll(async () => (await stateOnScreen(page))?.resources.physics.bodies.length, PATIENTLY).toBe(20);
});

test('an exported comparison runs Rapier offline, and names the body', async () => {
  const folder = scratchFolder({ 'run.json': SCRIPT });
  await retick(folder, [
    'export',
    'run.json',
    '--game',
    editedPile(),
    '--against',
    editedPile(NUDGED),
    '-o',
    'both.html',
  ]);
  const page = await visitors.open(pathToFileURL(join(folder, 'both.html')).href, { offline: true });
  expect(
    await page
      .getByRole('row', { name: /bodies\[17\]/ })
      .first()
      .innerText(),
  ).toMatch(/^resources\.physics\.bodies\[17\]\.x\s+8\.\d+\s+9/);
});
