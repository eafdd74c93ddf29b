import { cpSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { readReplay } from '../../engine/replay/read.ts';
import { PATIENTLY, useBrowser } from '../support/browser.ts';
import {
  button,
  holdKey,
  nextSessionId,
  outbox,
  playTicks,
  result,
  scratchFolder,
  storedReplay,
  tickOnScreen,
  untilReady,
  untilVerified,
  WALK,
} from '../support/playing.ts';
import { startServer } from '../support/server.ts';

const TOKEN = 'operator-token-0123456789';
const UPLOAD_TOKEN = 'upload-token-0123456789';
const visitors = useBrowser();

async function serve(options = {}) {
  const server = await startServer({ shipped: false, games: [WALK], ...options });
  onTestFinished(() => server.close());
  return server;
}

async function startWalking(server, prepare = async (_page) => {}) {
  const page = await visitors.open();
  await prepare(page);
  await page.goto(`${server.url}/play/walk`);
  await untilReady(page);
  const [id] = await Promise.all([nextSessionId(page), holdKey(page, 'ArrowRight', 5)]);
  return { page, id };
}

const untilUpload = (page, text) =>
  page.getByRole('status', { name: 'Upload' }).getByText(text, { exact: true }).waitFor();
const untilEmpty = (page) => expect.poll(() => outbox(page), PATIENTLY).toEqual([]);

async function nextVisit(page, url) {
  const next = await page.context().newPage();
  await next.goto(url);
  return next;
}

test('play goes on offline, says that it is unsaved, and catches up', async () => {
  const server = await serve();
  const { page, id } = await startWalking(server);
  await untilUpload(page, 'Saved');
  await page.context().setOffline(true);
  await holdKey(page, 'ArrowDown', 70);
  await untilUpload(page, 'Unsaved');
  await page.keyboard.press('Enter');
  await result(page).waitFor();
  const ticks = await tickOnScreen(page);
  await expect.poll(() => outbox(page), PATIENTLY).toMatchObject([{ id, ticks, ended: true }]);
  await page.context().setOffline(false);
  await untilVerified(page);
  expect(await server.info(id)).toMatchObject({ ticks, finished: true });
  await untilEmpty(page);
});

test('a killed tab that reached no server loses at most two seconds, and its run resumes ranked', async () => {
  const server = await serve({ silenceMilliseconds: 1500 });
  const { page, id } = await startWalking(server, (page) => page.route(/chunks/, (route) => route.abort()));
  await holdKey(page, 'ArrowRight', 200);
  const seen = await tickOnScreen(page);
  const debuggee = await page.context().newCDPSession(page);
  await Promise.all([page.waitForEvent('crash'), void debuggee.send('Page.crash').catch(() => {})]);

  const next = await nextVisit(page, `${server.url}/library`);
  await untilEmpty(next);
  const saved = await server.settled(id);
  expect(saved.finished).toBe(false);
  expect(seen - saved.ticks).toBeLessThanOrEqual(2 * 60);

  await next.getByRole('link', { name: 'Resume' }).click();
  await untilReady(next);
  expect(await tickOnScreen(next)).toBe(saved.ticks);
  await next.keyboard.press('Enter');
  expect(await server.settled(await untilVerified(next))).toMatchObject({ ticks: saved.ticks + 1, unranked: null });
});

test('a server restored from a backup gets back what it had acknowledged', async () => {
  const [data, backup] = [scratchFolder(), scratchFolder()];
  await (await serve({ data })).close();
  cpSync(data, backup, { recursive: true });
  const first = await serve({ data });
  const { page, id } = await startWalking(first);
  await expect
    .poll(async () => (await first.send(`/api/replays/${id}`).then((answer) => answer.json())).ticks, PATIENTLY)
    .toBeGreaterThan(60);
  await first.close();
  const restored = await serve({ data: backup, port: Number(new URL(first.url).port) });
  await page.keyboard.press('Enter');
  await untilVerified(page);
  expect((await restored.info(id)).ticks).toBe(await tickOnScreen(page));
});

test('a run that lay paused until it verified is reopened, and kept whole again', async () => {
  const server = await serve({ silenceMilliseconds: 1500 });
  const { page, id } = await startWalking(server);
  await button(page, 'Pause').click();
  await untilUpload(page, 'Saved');
  await server.settled(id);
  const other = await nextVisit(page, `${server.url}/settings`);
  await untilEmpty(other);

  await page.context().setOffline(true);
  await button(page, 'Continue').click();
  await page.keyboard.press('Enter');
  await result(page).waitFor();
  const ticks = await tickOnScreen(page);
  await expect.poll(() => outbox(other), PATIENTLY).toMatchObject([{ ticks, ended: true }]);
  await page.close();
  await other.context().setOffline(false);
  await other.reload();
  await expect.poll(() => server.info(id), PATIENTLY).toMatchObject({ status: 'verified', finished: true, ticks });
});

test('two tabs record two sessions, and neither disturbs the other', async () => {
  const server = await serve();
  const { page, id } = await startWalking(server);
  const other = await nextVisit(page, `${server.url}/play/walk`);
  await untilReady(other);
  await holdKey(other, 'ArrowLeft', 5);
  for (const tab of [other, page]) await tab.keyboard.press('Enter');
  const ids = [await untilVerified(page), await untilVerified(other)];
  expect(ids[0]).toBe(id);
  const scores = await Promise.all(ids.map(async (id) => Math.sign((await server.info(id)).outcome.score)));
  expect(scores).toEqual([1, -1]);
  await untilEmpty(page);
});

test('a refused run is offered as a download, on later visits too, and blocks no other', async () => {
  const server = await serve();
  const { page, id } = await startWalking(server, (page) => page.route(/chunks/, (route) => route.abort()));
  // Someone else gets to the session's id first.
  const script = JSON.stringify({ game: 'walk', seed: 1, ticks: 5 });
  await server.json(`/api/replays/${id}/chunks/0`, {
    method: 'PUT',
    secret: TOKEN,
    body: await server.file(await server.upload(script)),
  });
  await page.unrouteAll();
  await page.getByRole('alert').getByText('The run is kept in this browser.').waitFor();
  await playTicks(page, 5);
  await page.keyboard.press('Enter');
  await result(page).waitFor();
  const ticks = await tickOnScreen(page);
  await button(page, 'Play again').click();
  await button(page, 'Start').click();
  await page.keyboard.press('Enter');
  expect((await server.info(await untilVerified(page))).unranked).toBeNull();

  await page.goto(server.url);
  await page.getByText('The server would not take an earlier run of Walk').waitFor();
  await page.getByRole('link', { name: 'Library' }).click();
  const refusal = page.getByRole('alert');
  const [download] = await Promise.all([page.waitForEvent('download'), button(refusal, 'Download').click()]);
  const file = readFileSync(await download.path());
  expect(readReplay(file).replay).toMatchObject({ ticks, ending: { reason: 'over' } });
  expect((await server.settled(await server.upload(file))).status).toBe('verified');
  await button(refusal, 'Discard').click();
  await page.getByRole('dialog').waitFor();
  await button(page.locator('rt-question'), 'Discard').click();
  await untilEmpty(page);
});

test('a session that the server seals at a limit ends, and the player is told why', async () => {
  const server = await serve();
  const { page, id } = await startWalking(server);
  await untilUpload(page, 'Saved');
  await server.service.store.replays.seal(id, 'This session reached a limit and was sealed.');
  await page.getByText('This session reached a limit and was sealed.').waitFor();
  await result(page).waitFor();
  expect(await button(page, 'Download').count()).toBe(1);
});

test('where uploads need a token, a run waits for it', async () => {
  const server = await serve({ token: TOKEN, uploadToken: UPLOAD_TOKEN });
  const { page, id } = await startWalking(server);
  await page.getByRole('link', { name: 'Enter the token' }).click();
  const field = page.getByRole('region', { name: 'Upload token' }).getByLabel('Token', { exact: true });
  await field.fill('not-the-token-0123456789');
  await page.keyboard.press('Enter');
  await page.getByRole('alert').getByText("That is not this server's upload token.").waitFor();
  await field.fill(` ${UPLOAD_TOKEN} `);
  await page.keyboard.press('Enter');
  await untilEmpty(page);
  expect((await storedReplay(server, id)).ending).toEqual({ reason: 'quit' });
  const secret = await page.getByLabel("This browser's secret").inputValue();
  expect(await server.info(id, secret)).toMatchObject({ mine: true });
});

test('a run that is deleted from elsewhere does not come back, and its player may keep a copy', async () => {
  const server = await serve({ token: TOKEN });
  const { page, id } = await startWalking(server);
  await untilUpload(page, 'Saved');
  await server.send(`/api/replays/${id}`, { method: 'DELETE', secret: TOKEN });
  const refusal = page.getByRole('alert').filter({ hasText: 'deleted from the server' });
  await button(refusal, 'Download').waitFor();
  expect((await server.send(`/api/replays/${id}`)).status).toBe(404);
});

test('a deleted run is not sent again, even by the tab that is playing it', async () => {
  const server = await serve();
  const { page, id } = await startWalking(server);
  await untilUpload(page, 'Saved');
  const library = await nextVisit(page, `${server.url}/library`);
  await button(library, 'Delete').click();
  await button(library.locator('rt-question'), 'Delete').click();
  await library.getByRole('heading', { name: 'No replays yet' }).waitFor();
  await untilUpload(page, 'Deleted');
  await playTicks(page, 130);
  expect((await server.send(`/api/replays/${id}`)).status).toBe(404);
  await untilEmpty(page);
});

test('play is saved without IndexedDB or local storage', async () => {
  const server = await serve();
  const denyStorage = () => {
    for (const name of ['indexedDB', 'localStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Denied', 'SecurityError');
        },
      });
    }
  };
  const { page, id } = await startWalking(server, (page) => page.addInitScript(denyStorage));
  await page.keyboard.press('Enter');
  expect(await untilVerified(page)).toBe(id);
});
