import type { Locator } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { expectAccessible, overPlainHttp, PATIENTLY, PHONE, stateOnScreen, useBrowser } from '../support/browser.ts';
import { HOSTILE, startCave } from '../support/insights.ts';

const visitors = useBrowser();

test('the page compares two versions, keeps its view in the address, and opens each figure at its tick', async () => {
  const { server, close } = await startCave();
  onTestFinished(close);
  const page = await visitors.open(`${server.url}/insights/cave`);
  const section = (name: string): Locator => page.getByRole('region', { name, exact: true });
  await page.getByText('5 runs counted, 1 skipped').waitFor();

  await page.getByLabel('Rules').selectOption('2');
  await page.getByLabel('Compare with').selectOption('1');
  await page.getByLabel('Steps').selectOption('died');
  await section('Heat map').getByLabel('With').selectOption(`cause=${HOSTILE}`);
  await section('Moments').getByLabel('Near').selectOption('boss_arrived');
  await page.getByRole('textbox', { name: 'SQL' }).fill('select id as replay, ticks as tick, title from replays');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await page.reload();
  await page
    .getByRole('status')
    .filter({ hasText: /Version 2\s*3 runs counted.*Version 1\s*2 runs counted/s })
    .waitFor();
  await section('Funnel').getByText('Died × 2').waitFor();
  await page.getByRole('button', { name: `Remove cause: ${HOSTILE}` }).waitFor();
  for (const name of ['Moments', 'SQL']) await section(name).getByRole('cell', { name: HOSTILE }).first().waitFor();
  await section('Crashes').getByText('No crashes').nth(1).waitFor();
  expect(await page.locator('img[src=x]').count()).toBe(0);
  for (const name of ['Funnel', 'How long runs last', 'Heat map', 'Moments', 'Statecharts', 'SQL'])
    expect(await section(name).getByRole('link').first().getAttribute('href')).toMatch(/^\/r\/[\w-]{22}\?t=\d+$/);
  const ground = await section('Heat map')
    .locator('canvas')
    .first()
    .evaluate((canvas) =>
      [0.49, 0.51].map((x) =>
        canvas
          .getContext('2d')
          .getImageData(x * canvas.width, canvas.height - 1, 1, 1)
          .data.join(),
      ),
    );
  expect(ground).toEqual(['255,0,0,255', '0,0,255,255']);

  await page.getByRole('button', { name: 'Play the reel' }).first().click();
  await page.waitForURL(/reel=2/);
  await page.getByRole('button', { name: 'Close the reel' }).click();

  const spot = page
    .getByRole('group', { name: /^Spots/ })
    .first()
    .getByRole('link')
    .last();
  const [x, y] = /near (\d+), (\d+)/
    .exec((await spot.getAttribute('aria-label'))!)!
    .slice(1)
    .map(Number);
  await spot.click();
  await page.waitForURL(/\/r\//);
  await expect.poll(async () => (await stateOnScreen(page))?.world.player, PATIENTLY).toEqual({ x, y });

  const stranger = await visitors.open(overPlainHttp(`${server.url}/insights/cave?sql=select+1`), PHONE);
  await stranger.getByText('2 runs counted, 0 skipped').waitFor();
  await stranger.getByText("SQL is for this server's operator.").waitFor();
  for (const name of ['Hottest spots', 'Time a run', 'Play the reel']) await stranger.getByText(name).waitFor();
  expect(await stranger.getByRole('textbox', { name: 'SQL' }).count()).toBe(0);
  await expectAccessible(stranger);
});
