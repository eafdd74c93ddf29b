import { expect, onTestFinished, test } from 'vitest';
import { queuePending } from '../../server/service/replays/sweep.ts';
import walk from '../fixtures/play/walk/game.ts';
import { expectAccessible, PATIENTLY, useBrowser } from '../support/browser.ts';
import {
  button,
  holdKey,
  nextSessionId,
  outbox,
  result,
  scratchFolder,
  tickOnScreen,
  untilReady,
  untilVerified,
  WALK,
} from '../support/playing.ts';
import { startProxy } from '../support/proxy.ts';
import { OWNER, startServer } from '../support/server.ts';
import { play, sendSession } from '../support/sessions.ts';

const visitors = useBrowser();

async function serve(options = {}) {
  const server = await startServer({ shipped: false, games: [WALK], ...options });
  onTestFinished(() => server.close());
  return server;
}

/** A browser in which release 1 left a minute of play, of which the server has the first seconds. */
async function leaveMinute(server, sentChunks: number) {
  const { cartridge } = await server.json('/api/games/walk');
  const session = play({
    game: walk,
    seconds: 60,
    unfinished: true,
    cartridge: cartridge.hash,
    setup: { earlier: [] },
  });
  await sendSession(server, session, OWNER, 0, sentChunks);
  const page = await visitors.open(`${server.url}/healthz`);
  const record = { id: session.id, gameTitle: 'Walk', secret: OWNER, createdAt: '2026-01-02T03:04:05.000Z' };
  await page.evaluate(
    async ([record, chunks]) => {
      localStorage.setItem('retick.secret', record.secret);
      const opening = indexedDB.open('retick-outbox', 1);
      opening.onupgradeneeded = () => {
        opening.result.createObjectStore('sessions', { keyPath: 'id' }).put(record);
        const store = opening.result.createObjectStore('chunks');
        for (const [number, chunk] of chunks.entries()) store.put(new Uint8Array(chunk), [record.id, number]);
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
    },
    [{ ...record, ticks: 3600, ended: false, chunkCount: 60, writtenAt: 1 }, session.chunks.map((chunk) => [...chunk])],
  );
  return { page, id: session.id };
}

test('over a slow link, Resume starts from the end of the run and ranks, and Play again is a new run', async () => {
  const server = await serve();
  const { page, id } = await leaveMinute(server, 11);
  const sent: string[] = [];
  // Nothing of the first run gets through until the resumed run has been played to its end.
  let release: () => void;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(new RegExp(`${id}/chunks`), async (route) => {
    sent.push(route.request().url());
    await held;
    await route.continue();
  });
  await page.goto(`${server.url}/library`);
  await page.getByText('Walk, 1:00 long').waitFor();
  const link = await page.context().newCDPSession(page);
  const slow = { offline: false, latency: 200, downloadThroughput: 200_000, uploadThroughput: 10_000 };
  await link.send('Network.emulateNetworkConditions', slow);
  await page.getByRole('listitem').getByRole('link', { name: 'Resume' }).click();
  await untilReady(page);
  expect(await tickOnScreen(page)).toBe(3600);
  await page.keyboard.press('Enter');
  await result(page).waitFor();
  release();
  const resumed = await server.info(await untilVerified(page));
  expect(resumed).toMatchObject({ ticks: 3601, unranked: null });
  expect([(await server.info(id)).ticks, sent.length]).toEqual([3600, 2]);

  await button(page, 'Play again').click();
  await page.getByRole('heading', { name: 'Ready' }).waitFor();
  expect(new URL(page.url()).search).toBe('');
  await page.keyboard.press('Enter');
  expect(await server.info(await untilVerified(page))).toMatchObject({ ticks: 1, parent: null, unranked: null });
});

test('a run that the server has never heard of is resumed, and ranks though an answer is lost', async () => {
  const server = await serve();
  const { page, id } = await leaveMinute(server, 0);
  await page.route(/chunks\/0\?/, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await page.goto(`${server.url}/play/walk?from=${id}`);
  await page.getByRole('heading', { name: 'Resume at 1:00' }).waitFor();
  await page.keyboard.press('Enter');
  expect(await server.info(await untilVerified(page))).toMatchObject({ ticks: 3601, unranked: null });
});

function untilLibraryIsKept(page) {
  const state = async () => (await navigator.serviceWorker.getRegistration('/library'))?.active?.state;
  return expect.poll(() => page.evaluate(state), PATIENTLY).toBe('activated');
}

test('with the server away, the library shows a waiting run, in a new tab too, and sends it on its return', async () => {
  const data = scratchFolder();
  const first = await serve({ data });
  const page = await visitors.open(`${first.url}/play/walk`);
  await untilReady(page);
  const [id] = await Promise.all([nextSessionId(page), holdKey(page, 'ArrowRight', 5)]);
  await untilLibraryIsKept(page);
  await first.close();
  await page.getByRole('link', { name: 'Library' }).click();
  await page.getByText(/Walk, 0:\d\d long/).waitFor();
  const [{ ticks }] = await outbox(page);

  const next = await page.context().newPage();
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  await page.close();
  await next.goto(`${first.url}/library?sort=score`);
  await next.getByText('Not on the server yet').waitFor();
  await button(next, 'Download').waitFor();
  await expectAccessible(next);
  const second = await serve({ data, port: Number(new URL(first.url).port) });
  await next.getByRole('listitem').getByText('Verified').waitFor();
  expect(await second.info(id)).toMatchObject({ ticks, finished: true });
});

test("the library's worker never stands in for a server that answers, nor in the way of a login", async () => {
  const options = {};
  const proxy = await startProxy((await serve()).url, options);
  const page = await visitors.open(`${proxy}/play/walk`);
  await untilLibraryIsKept(page);
  const visit = async () => {
    const answer = await page.goto(`${proxy}/library`);
    return [answer.status(), answer.fromServiceWorker(), answer.headers()['x-build']];
  };
  options.headers = { 'x-build': 'newer' };
  expect(await visit()).toEqual([200, true, 'newer']);
  options.login = 'ann:open';
  expect(await visit()).toEqual([401, false, undefined]);
});

test('the library and a spectator say that play has stopped, and follow when it goes on', async () => {
  const server = await serve();
  const { cartridge } = await server.json('/api/games/walk');
  const session = play({ game: walk, seconds: 5, cartridge: cartridge.hash });
  const library = await visitors.open();
  const spectator = await visitors.open();
  await sendSession(server, session, OWNER, 0, 1);
  await Promise.all([library.goto(`${server.url}/library`), spectator.goto(`${server.url}/r/${session.id}`)]);
  await library.getByRole('listitem').getByText('Paused or away').waitFor();
  await spectator.getByText('Paused or away').waitFor();
  await button(spectator, 'Waiting for the player').waitFor();

  // A pause of minutes ends with the run verified as unfinished.
  await server.service.store.replays.wake('recording', Date.now());
  await queuePending(server.service);
  await spectator.getByText('Verified').waitFor();
  await sendSession(server, session, OWNER, 1, 3);
  await Promise.all([button(spectator, 'Live').waitFor(), library.getByRole('listitem').getByText('Live').waitFor()]);
  await expect.poll(() => tickOnScreen(spectator), PATIENTLY).toBe(180);
});
