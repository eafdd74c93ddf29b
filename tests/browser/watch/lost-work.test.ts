import { expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { OWNER } from '../../support/server.ts';
import { button, expectTick, hiveReplay, useHive } from './support.ts';

const visitors = useBrowser();
const lab = useHive();

test('a video is finished despite a click outside, Escape and Back', async () => {
  const page = await visitors.open(`${lab.server.url}/library`);
  // Holds the export at its start until the test lets it go on.
  await page.evaluate((url) => {
    const isSupported = VideoEncoder.isConfigSupported.bind(VideoEncoder);
    const released = new Promise((resolve) => addEventListener('release', resolve));
    VideoEncoder.isConfigSupported = (config) => released.then(() => isSupported(config));
    document.body.appendChild(Object.assign(document.createElement('a'), { href: url })).click();
  }, `${lab.url}?t=0&loop=0-10`);
  await button(page, 'Share').click();
  await button(page, 'Export as video').click();
  await button(page, 'Export').click();
  await page.getByRole('progressbar', { name: 'Encoded' }).waitFor();
  await page.mouse.click(5, 5);
  await page.getByText('Press Cancel to stop it.').waitFor();
  for (let press = 0; press < 3; press++) await page.keyboard.press('Escape');
  await page.goBack();
  await page.locator('rt-library-page').waitFor();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.evaluate(() => dispatchEvent(new Event('release'))),
  ]);
  expect(download.suggestedFilename()).toMatch(/^hive-0-10\./);
});

test('without the server, each download says so, and a typed title is kept', async () => {
  const { id, url } = await lab.add(hiveReplay({ seed: 6 }), OWNER);
  const page = await visitors.open();
  await page.addInitScript((secret) => localStorage.setItem('retick.secret', secret), OWNER);
  await page.goto(`${url}?t=0`);
  await expectTick(page, 0);
  await page.route('**/api/**', (route) => route.abort());
  for (const name of ['Export as HTML', 'Download the replay']) {
    await button(page, 'Share').click();
    await page.getByRole('link', { name }).click();
    await page.getByText('The file was not downloaded. The server cannot be reached.').waitFor();
    await button(page, 'Dismiss').click();
  }

  await button(page, 'Manage').click();
  await button(page, 'Rename').click();
  const title = page.getByRole('textbox', { name: 'Title' });
  await title.fill('Swarm');
  await page.keyboard.press('Escape');
  await page.getByText('To discard your changes').waitFor();
  await page.mouse.click(5, 5);
  await title.press('Enter');
  await page.getByRole('alert').getByText('The server cannot be reached.').waitFor();
  await page.unrouteAll();
  await title.press('Enter');
  await page.getByRole('heading', { name: 'Swarm' }).waitFor();
  expect((await lab.server.info(id)).title).toBe('Swarm');
});
