import { expect, onTestFinished, test } from 'vitest';
import { stateOnScreen, useBrowser } from '../../support/browser.ts';
import { startServer } from '../../support/server.ts';
import { until } from './support.ts';

const TICK = 600;
const visitors = useBrowser();

/** Opens a page whose requests of one kind wait until `release` is called. */
async function openHolding(url: string, held: string) {
  const page = await visitors.open();
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(held, (route) => released.then(() => route.continue()));
  await page.goto(url, { waitUntil: 'commit' });
  const pixels = () =>
    page
      .locator(`rt-stage canvas[data-tick="${TICK}"]`)
      .first()
      .evaluate((canvas) => canvas.toDataURL());
  return { page, release, pixels };
}

test('a paused picture ends the same whether the font or the game arrives first', async () => {
  const server = await startServer();
  onTestFinished(server.close);
  const script = {
    game: 'spellloop',
    seed: 1,
    ticks: TICK,
    setup: { horde: true, invulnerable: true, autoplayMenus: true },
  };
  const url = `${server.url}/r/${await server.upload(JSON.stringify({ ...script, inputs: [] }))}?t=${TICK}&panels=none`;

  const fontFirst = await openHolding(url, '**/view.js*');
  await fontFirst.page.waitForFunction(() =>
    [...document.fonts].some(({ family, status }) => family.includes('Inter') && status === 'loaded'),
  );
  fontFirst.release();
  await fontFirst.pixels();
  // Damage figures are kept as sprites, so they could stay in the font that they were first drawn in.
  expect((await stateOnScreen(fontFirst.page)).world.effects.map(({ kind }) => kind)).toContain('damage');

  const gameFirst = await openHolding(url, '**/*.woff2');
  const lookAlike = async () => (await gameFirst.pixels()) === (await fontFirst.pixels());
  expect(await lookAlike()).toBe(false);
  gameFirst.release();
  await until(lookAlike).toBe(true);
});
