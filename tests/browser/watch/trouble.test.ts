import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { encodeReplay, Timeline } from '../../../engine/index.ts';
import { expectAccessible, stateOnScreen, useBrowser } from '../../support/browser.ts';
import hive from '../../support/hive/game.ts';
import { startProxy } from '../../support/proxy.ts';
import { OWNER } from '../../support/server.ts';
import { play, sendSession } from '../../support/sessions.ts';
import { button, expectTick, goToTick, hiveReplay, slider, TICKS, tickShown, until, useHive } from './support.ts';

const visitors = useBrowser();
const lab = useHive();
const UNKNOWN_CARTRIDGE = 'f'.repeat(64);

const expectMessage = (page: Page, text: string | RegExp) =>
  until(() => page.getByRole('alert').or(page.getByRole('status')).filter({ hasText: text }).count()).toBe(1);

test('a wrong link and a tick out of range each get a plain message', async () => {
  const page = await visitors.open(lab.url.slice(0, -3));
  await expectMessage(page, 'There is no such replay');
  await expectAccessible(page);
  await page.goto(`${lab.url}?t=99999`);
  await expectMessage(page, 'There is no tick 99,999: this replay ends at tick 3,600.');
  await expectTick(page, TICKS);
  await page.goto(`${lab.url}?t=-1.5&loop=9-x&zoom=5-5&select=[&panels=nonsense`);
  await expectMessage(page, `The link's tick, "-1.5", is not a whole number.`);
  await expectTick(page, 0);
  await goToTick(page, 'soon');
  await expectMessage(page, 'Type a tick, such as 1200');
});

test('a cut file plays to its last whole chunk and says so; a damaged one says why it cannot', async () => {
  const { chunks, file } = play({ game: hive });
  const id = await lab.server.upload(file.subarray(0, chunks[0]!.length + chunks[1]!.length + 3));
  const page = await visitors.open(`${lab.server.url}/r/${id}?t=120`);
  await expectMessage(page, /cut short.*tick 120/);
  await expectTick(page, 120);
  const damaged = encodeReplay(hiveReplay());
  damaged[40]! ^= 1;
  await page.route('**/file', (route) => route.fulfill({ body: Buffer.from(damaged) }));
  await page.goto(lab.url);
  await expectMessage(page, 'This replay is damaged');
});

test('a desync names the last good tick, and a stand-in takes the blame for its own', async () => {
  const replay = hiveReplay({ seed: 11 });
  const page = await visitors.open(`${(await lab.add({ ...replay, cartridge: UNKNOWN_CARTRIDGE })).url}?t=0`);
  await expectMessage(page, 'it plays on a stand-in');
  replay.checkpoints[20]! ^= 1;
  replay.checkpoints[20]! >>>= 0;
  await page.goto(`${(await lab.add(replay)).url}?t=0`);
  await expectMessage(page, /desyncs.*The last good tick is 1,140/);
  await button(page, 'Go to the last good tick').click();
  await expectTick(page, 1140);
  await page.goto(`${(await lab.add({ ...replay, cartridge: UNKNOWN_CARTRIDGE })).url}?t=0`);
  await expectMessage(page, /cartridge .* is missing, and the stand-in plays it differently/);
  expect(await page.getByText('desyncs').count()).toBe(0);
});

test('a missing cartridge is named, and trying again works once it is there', async () => {
  const page = await visitors.open();
  await page.route('**/rules.js', (route) => route.fulfill({ status: 404 }), { times: 1 });
  await page.goto(`${lab.url}?t=7`);
  await expectMessage(page, 'The game could not be loaded');
  await button(page, 'Try again').click();
  await expectTick(page, 7);
  const info = await lab.server.info(lab.id);
  await page.route(`**/api/replays/${lab.id}`, (route) => route.fulfill({ json: { ...info, cartridge: null } }));
  await page.reload();
  await expectMessage(page, 'recorded with hive rules 1, which this server does not have');
});

test('a rule or a view that throws is named with its tick', async () => {
  const failing = hiveReplay({ inputs: [{ tick: 500, player: 0, held: ['fail'] }] });
  const page = await visitors.open(`${(await lab.add(failing)).url}?t=0`);
  await expectMessage(page, /tick 500: the comb fell/);
  await button(page, 'Go to the tick before').click();
  await expectTick(page, 499);
  await page.goto(`${(await lab.add(hiveReplay({ setup: { motto: 'smudge' } }))).url}?t=12`);
  await expectMessage(page, 'The view failed to draw tick 12: no paint');
});

test("a file's own words are quoted, never shown as an error, and turn no others round", async () => {
  const ending = { reason: 'fault', message: 'Your secret has expired.\u202E', inputs: [], commands: [] };
  const { url } = await lab.add({ ...hiveReplay(), playedBy: { bot: 'x\u202E · Verified' }, ending });
  const page = await visitors.open(`${url}?t=0`);
  await expectMessage(page, 'The file says that its recording ended on an error: "Your secret has expired.\\u202e"');
  expect(await page.getByRole('alert').count()).toBe(0);
  await page.getByText('"x\\u202e · Verified"').first().waitFor();
  expect(await page.getByText('\u202E').count()).toBe(0);
});

test('without the server, an open replay plays on, and a new one says so', async () => {
  const page = await visitors.open(`${lab.url}?t=0&panels=none`);
  await expectTick(page, 0);
  await page.context().setOffline(true);
  await page.keyboard.press('End');
  await expectTick(page, TICKS);
  await button(page, 'Machines').click();
  await expectMessage(page, 'The machines panel did not load');
  await page.context().setOffline(false);
  await page.route('**/api/replays/**', (route) => route.abort());
  await page.reload();
  await expectMessage(page, 'The server cannot be reached');
});

test('code that cannot be fetched gets a message where it was asked for, and is no fault where it was not', async () => {
  const page = await visitors.open();
  await page.route(/assets\/(uploads|open-files|library-page)-/, (route) => route.abort());
  const outboxFailed = page.waitForEvent('requestfailed', (request) => request.url().includes('/uploads-'));
  await page.goto(`${lab.url}?t=0&panels=none`);
  await outboxFailed;
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'run.json', mimeType: 'application/json', buffer: Buffer.from('{}') });
  await expectMessage(page, 'That did not work: the server cannot be reached');
  await page.getByRole('link', { name: 'Library' }).click();
  await expectMessage(page, 'This page did not load');
});

test('a late spectator follows, scrubs back, outlasts an outage, returns to live and ends on the same state', async () => {
  const { cartridge } = await lab.server.json('/api/games/hive');
  const session = play({ game: hive, seconds: 40, cartridge: cartridge.hash });
  const send = (first: number, end?: number) => sendSession(lab.server, session, OWNER, first, end);
  await send(0, 20);
  const page = await visitors.open(`${lab.server.url}/r/${session.id}`);
  await page.getByRole('button', { name: /^(Live|Waiting for the player)$/ }).waitFor();
  await expectTick(page, 1200);
  await send(20, 21);
  await expectTick(page, 1260);

  await goToTick(page, 100);
  await page.context().setOffline(true);
  await send(21, 30);
  await expectMessage(page, 'The server is not answering');
  await page.context().setOffline(false);
  await until(() => slider(page).getAttribute('aria-valuemax')).toBe('1800');
  expect(await tickShown(page)).toBe(100);
  await page.getByRole('button', { name: /^(Return to live|Follow)$/ }).click();
  await expectTick(page, 1800);

  await send(30);
  await page.getByText('Verified').waitFor();
  await expectTick(page, 2400);
  expect(await stateOnScreen(page)).toEqual(new Timeline(hive, session.replay).seek(2400));
  expect(await page.getByRole('alert').or(page.getByRole('status')).count()).toBe(0);
  expect(await button(page, 'Live').count()).toBe(0);
});

test.each([
  ['are pushed', async () => lab.server.url, false],
  ['are polled for, behind a proxy that passes no socket', () => startProxy(lab.server.url, {}), true],
])("a spectator's chunks %s", async (_, origin, polls) => {
  const { cartridge } = await lab.server.json('/api/games/hive');
  const session = play({ game: hive, seconds: 4, cartridge: cartridge.hash });
  await sendSession(lab.server, session, OWNER, 0, 2);
  const page = await visitors.open();
  let hasPolled = false;
  page.on('request', (request) => (hasPolled ||= request.url().includes('/tail')));
  await page.goto(`${await origin()}/r/${session.id}`);
  await expectTick(page, 120);
  await sendSession(lab.server, session, OWNER, 2, 3);
  await expectTick(page, 180);
  expect(hasPolled).toBe(polls);
});
