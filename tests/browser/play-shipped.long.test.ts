import { afterAll, beforeAll, expect, test } from 'vitest';
import { expectAccessible, overPlainHttp, PATIENTLY, pasted, stateOnScreen, useBrowser } from '../support/browser.ts';
import {
  button,
  holdKey,
  passFrames,
  result,
  resultId,
  storedReplay,
  tickOnScreen,
  untilReady,
  untilVerified,
} from '../support/playing.ts';
import { startServer, type TestServer } from '../support/server.ts';

const visitors = useBrowser();
let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.close());

test('the first page offers each game, and shipped replays that play at once', async () => {
  const page = await visitors.open(server.url);
  const games = await server.json('/api/games');
  expect(games).toHaveLength(3);
  for (const { title } of games) await page.getByRole('link', { name: `Play ${title}` }).waitFor();
  const replays = page.getByRole('region', { name: 'Watch a replay' }).getByRole('link');
  await replays.first().waitFor();
  await expectAccessible(page);
  await replays.first().click();
  await page.waitForURL(/\/r\//);
  await expect.poll(() => tickOnScreen(page), PATIENTLY).toBeGreaterThanOrEqual(0);
});

test('a shipped replay has a mark on its card until the picture comes, and no word of changed code', async () => {
  const page = await visitors.open(`${server.url}/healthz`);
  await page.route('**/picture.png', () => {});
  await page.route('**/api/games/*', async (route) => {
    // As after a refactoring: the same rules version, under another hash.
    const game = await (await route.fetch()).json();
    await route.fulfill({ json: { ...game, cartridge: { ...game.cartridge, hash: 'f'.repeat(64) } } });
  });
  await page.goto(server.url, { waitUntil: 'commit' });
  const card = page.locator('rt-replay-card').filter({ hasText: 'Dig Dug' }).first();
  await card.locator('.picture > svg').waitFor();
  await card.getByRole('link').click();
  const notice = page.locator('rt-new-rules');
  await expect.poll(() => notice.evaluate((element) => element.game?.id), PATIENTLY).toBe('digdug');
  expect(await button(page, 'Compare with the new code').count()).toBe(0);
});

test('real keys in digdug give a link that shows a stranger the same final state and score, over plain HTTP', async () => {
  const page = await visitors.open(overPlainHttp(`${server.url}/play/digdug`));
  expect(await page.evaluate(() => [isSecureContext, typeof navigator.clipboard])).toEqual([false, 'undefined']);
  await untilReady(page);
  await passFrames(page);
  expect(await tickOnScreen(page)).toBe(0);
  await page.keyboard.press('Enter');
  await holdKey(page, 'ArrowDown', 130);
  await holdKey(page, 'KeyA', 25);
  await holdKey(page, 'Space', 10);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await holdKey(page, 'ArrowUp', 10);
  await button(page, 'End run').click();
  await untilVerified(page);
  const live = await stateOnScreen(page);
  const score = await result(page).getByRole('definition').first().innerText();
  await button(page, 'Copy link').click();
  await page.getByText('Link copied.').waitFor();
  const link = await pasted(page);
  const id = await resultId(page);
  expect(link).toBe(overPlainHttp(`${server.url}/r/${id}`));
  const held = new Set((await storedReplay(server, id)).inputs.flatMap((entry) => entry.held));
  expect(held).toEqual(new Set(['confirm', 'down', 'left', 'pump', 'pause', 'up']));

  const stranger = await visitors.open(link);
  await expect.poll(() => tickOnScreen(stranger), PATIENTLY).toBeGreaterThanOrEqual(0);
  await stranger.keyboard.press('End');
  await expect.poll(() => stateOnScreen(stranger), PATIENTLY).toEqual(live);
  await stranger.getByText(`Score ${score} `).waitFor();
});

test('a gardener who dies is an ancestor in the setup of the next run, and of a friend who follows the link', async () => {
  const page = await visitors.open(`${server.url}/play/garden`, { viewport: { width: 480, height: 800 } });
  await page.getByText('A new run inherits nothing yet.').waitFor();
  await page.getByText('Debug commands').click();
  const command = async (name: string, choice: string) => {
    const form = page.getByRole('form', { name });
    await form.getByRole('combobox').selectOption({ label: choice });
    await form.getByRole('button').click();
  };
  await command('Skip to level', '3');
  await command('Go to room', 'boss');
  await result(page).getByText('Verified').waitFor({ timeout: 100_000 });
  const death = await server.info(await resultId(page));
  expect(death.outcome).toMatchObject({ over: true, won: false });

  await page.reload();
  await page.getByText('Your unranked runs are left out.').waitFor();
  await page.getByRole('combobox', { name: 'Inherit from' }).selectOption({ label: 'All my runs' });
  await page.getByText('A new run inherits from 1 run of yours. It will be unranked').waitFor();
  await untilReady(page);
  await page.getByRole('application').focus();
  await page.keyboard.press('Enter');
  await holdKey(page, 'ArrowLeft', 5);
  await button(page, 'End run').click();
  const heir = await server.settled(await resultId(page));
  const { setup } = await storedReplay(server, heir.id);
  expect(setup.ancestors).toEqual([expect.objectContaining({ level: 3, replay: death.digest })]);
  expect(heir).toMatchObject({ status: 'verified', unranked: expect.stringContaining('ancestors') });

  const friend = await visitors.open(`${server.url}/r/${death.id}`, { viewport: { width: 480, height: 800 } });
  await friend.getByRole('link', { name: 'Inherit' }).click();
  await friend.getByText(`A new run inherits from “${death.title}”.`).waitFor();
  await untilReady(friend);
  await friend.getByRole('application').focus();
  await holdKey(friend, 'Enter', 5);
  await button(friend, 'End run').click();
  const planted = await storedReplay(server, (await server.settled(await resultId(friend))).id);
  expect(planted.setup.ancestors).toEqual(setup.ancestors);
});
