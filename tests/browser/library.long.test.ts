import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { encodeReplay } from '../../engine/replay/encode.ts';
import { Recorder } from '../../engine/run/recorder.ts';
import walk from '../fixtures/play/walk/game.ts';
import { expectAccessible, overPlainHttp, PATIENTLY, PHONE, pasted, useBrowser } from '../support/browser.ts';
import { button, WALK } from '../support/playing.ts';
import { OWNER, STRANGER, startServer, type TestServer } from '../support/server.ts';

const HOSTILE_TITLE = '<img src=x onerror="throw 1"> & </h3>';
const visitors = useBrowser();
let server: TestServer;
let url: string;
beforeAll(async () => {
  server = await startServer({ shipped: false, games: [WALK, 'tests/support/climb.ts'] });
  url = overPlainHttp(server.url);
});
afterAll(() => server.close());

let seed = 0;

/** A person's run, as far as the file says, with this score. */
function walkFile(score: number): Uint8Array {
  const recorder = Recorder.start(walk, { seed: ++seed, setup: { earlier: [] } });
  for (let tick = 0; tick < score; tick++) recorder.tick([{ right: true }]);
  recorder.tick([{ confirm: true }]);
  return encodeReplay(recorder.replay);
}

async function addWalk(secret: string, score: number, edit = {}) {
  const { id } = await server.settled(await server.upload(walkFile(score), secret));
  await server.edit(id, { title: `Walk of ${score}`, ...edit }, secret);
  return id;
}

async function openAs(secret: string, path: string, options = {}) {
  const localStorage = [{ name: 'retick.secret', value: secret }];
  return visitors.open(url + path, {
    storageState: { cookies: [], origins: [{ origin: url, localStorage }] },
    ...options,
  });
}

const cards = (page) => page.getByRole('list', { name: 'Replays' }).getByRole('listitem');
const expectTitles = (page, titles) =>
  expect.poll(() => cards(page).getByRole('heading').allInnerTexts(), PATIENTLY).toEqual(titles);
const secretOf = (name: string) => name.padEnd(32, '-');

test('the library pages, sorts and filters, and Back undoes a choice', async () => {
  const secret = secretOf('pages');
  const scores = Array.from({ length: 26 }, (_, index) => ((index * 7) % 26) + 1);
  for (const score of scores) await addWalk(secret, score);
  const titles = (list) => list.map((score) => `Walk of ${score}`);
  const page = await openAs(secret, '/library');
  await expectTitles(page, titles(scores.toReversed().slice(0, 24)));
  const thumbnail = cards(page).first().locator('img');
  await expect.poll(() => thumbnail.evaluate((image) => image.naturalWidth), PATIENTLY).toBeGreaterThan(0);
  await button(page, 'Show more').click();
  await expectTitles(page, titles(scores.toReversed()));
  expect(await button(page, 'Show more').count()).toBe(0);

  const best = titles(scores.toSorted((a, b) => b - a).slice(0, 24));
  await page.getByRole('combobox', { name: 'Order' }).selectOption({ label: 'Highest score' });
  await expectTitles(page, best);
  for (const [name, label] of [
    ['Game', 'climb'],
    ['Status', 'Desynced'],
  ]) {
    await page.getByRole('combobox', { name }).selectOption({ label });
    await page.getByRole('heading', { name: 'No replay matches these filters' }).waitFor();
    await page.goBack();
    await expectTitles(page, best);
    expect(await page.getByRole('combobox', { name }).inputValue()).toBe('');
  }
});

test('an owner renames, publishes, copies, downloads and deletes, and a title stays text', async () => {
  const secret = secretOf('edits');
  const id = await addWalk(secret, 300);
  const page = await openAs(secret, '/library');
  await button(page, 'Rename').click();
  await page.getByRole('textbox', { name: 'Title' }).fill(HOSTILE_TITLE);
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expectTitles(page, [HOSTILE_TITLE]);
  await button(page, 'Publish').click();
  await button(page, 'Unlist').waitFor();
  await button(page, 'Copy link').click();
  await page.getByText('Link copied.').waitFor();
  expect(await pasted(page)).toBe(`${url}/r/${id}`);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Download' }).click(),
  ]);
  expect(new Uint8Array(readFileSync(await download.path()))).toEqual(await server.file(id));

  const stranger = await openAs(STRANGER, '/library?scope=public', PHONE);
  await expectTitles(stranger, [HOSTILE_TITLE]);
  expect(await button(stranger, 'Delete').count()).toBe(0);
  await expectAccessible(stranger);

  await button(page, 'Delete').click();
  await page.getByText(`"${HOSTILE_TITLE}" will be gone for good`).waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect((await server.info(id)).title).toBe(HOSTILE_TITLE);
  await button(page, 'Delete').click();
  await button(page.locator('rt-question'), 'Delete').click();
  await page.getByRole('heading', { name: 'No replays yet' }).waitFor();
  expect((await server.send(`/api/replays/${id}`)).status).toBe(404);
});

test('two picked replays of one game open in the comparison', async () => {
  const secret = secretOf('picks');
  const [a, b] = [await addWalk(secret, 1), await addWalk(secret, 2)];
  await server.upload(JSON.stringify({ game: 'climb', seed: 1, ticks: 5 }), secret);
  const page = await openAs(secret, '/library');
  const pick = (name) => page.getByRole('group', { name }).getByRole('checkbox').check();
  await pick('Walk of 1');
  await pick('climb run');
  await page.getByText('These are replays of different games').waitFor();
  await pick('Walk of 2');
  expect(await page.getByRole('checkbox', { checked: true }).count()).toBe(2);
  await page.getByRole('link', { name: 'Compare' }).click();
  await page.waitForURL(new RegExp(`/diff/${a}/${b}`));
});

test('a file is opened by choosing or dropping it, and a bad one gets a plain message', async () => {
  const page = await openAs(secretOf('files'), '/settings');
  const choose = async (name, buffer) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Open a file').click()]);
    await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(buffer) });
  };
  await choose('notes.txt', 'Buy milk');
  expect(await page.getByRole('alert').innerText()).toContain('notes.txt was not opened. This is not a Retick replay');
  await choose('run.retick', walkFile(41));
  await page.waitForURL(/\/r\//);
  const chosen = await server.settled(new URL(page.url()).pathname.slice(3), secretOf('files'));
  expect(chosen).toMatchObject({ mine: true, outcome: { score: 41 } });

  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const bytes of files) transfer.items.add(new File([new Uint8Array(bytes)], 'run.retick'));
      return transfer;
    },
    [[...walkFile(3)], [...walkFile(4)]],
  );
  await page.dispatchEvent('body', 'dragenter', { dataTransfer });
  await page.getByRole('heading', { name: 'Drop a replay to watch it' }).waitFor();
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await page.waitForURL(/\/diff\//);
});

test('the leaderboard lists published runs, the best first, for one rules version', async () => {
  const best = await addWalk(STRANGER, 120, { public: true, title: HOSTILE_TITLE });
  await addWalk(OWNER, 70, { public: true });
  await addWalk(OWNER, 500);
  const page = await openAs(OWNER, '/leaderboard/walk', PHONE);
  await page.getByRole('table').waitFor();
  const rows = (await page.getByRole('row').allInnerTexts()).map((row) => row.replace(/\s+/g, ' ').trim());
  expect(rows.slice(1)).toEqual([`1 ${HOSTILE_TITLE} 120 0:02`, '2 Walk of 70 Yours 70 0:01']);
  expect(await page.getByRole('link', { name: HOSTILE_TITLE }).getAttribute('href')).toBe(`/r/${best}`);
  await expectAccessible(page);
  await page.goto(`${url}/leaderboard/climb?version=1`);
  await page.getByRole('heading', { name: 'No ranked runs yet' }).waitFor();
});

test('a query that means nothing is named and left out, and invents no choice', async () => {
  await addWalk(secretOf('queries'), 4, { public: true });
  const page = await openAs(secretOf('queries'), '/library?sort=x&scope=all&game=No!&status=<b>&srot=score&fbclid=1');
  const notice = () => page.getByRole('status').filter({ hasText: 'Part of this link was ignored' }).textContent();
  await expectTitles(page, ['Walk of 4']);
  expect(await notice()).toMatch(/"srot".*scope "all".*game "No!".*status "<b>".*sort "x" here, only newest, oldest/);
  expect(await notice()).not.toContain('fbclid');
  for (const version of ['9', '1.5']) {
    await page.goto(`${url}/leaderboard/walk?version=${version}`);
    await page.getByRole('link', { name: 'Walk of 4' }).waitFor();
    expect(await notice()).toContain(`There is no version "${version}" here, only 1.`);
    expect(await page.getByRole('option').allInnerTexts()).toEqual(['Version 1']);
  }
  await page.goto(`${url}/play/walk?t=5&seed=7`);
  expect(await notice()).toMatch(/"seed" means nothing here.*needs a replay/);
});

test('a secret adds its replays to the library, a mistyped one changes nothing, and both outlast erased storage', async () => {
  await addWalk(secretOf('carried'), 9);
  const first = await openAs(secretOf('carried'), '/settings');
  await button(first, 'Copy').click();
  await first.getByText('Secret copied.').waitFor();
  const secret = await pasted(first);

  await addWalk(secretOf('own'), 8);
  const page = await openAs(secretOf('own'), '/settings', PHONE);
  const field = page.getByRole('textbox', { name: 'Secret from another browser' });
  await field.fill(secret.slice(1));
  await field.press('Enter');
  await page.getByRole('alert').getByText('That is not a whole secret').waitFor();
  await expectAccessible(page);
  await field.fill(secret.replace('c', 'C'));
  await field.press('Enter');
  await page.getByRole('alert').getByText('No replay on this server belongs to that secret').waitFor();
  expect(await page.getByLabel("This browser's secret").inputValue()).toBe(secretOf('own'));
  await field.fill(`${secret} `);
  await field.press('Enter');
  await page.getByText('now in your library').waitFor();
  await button(page, 'Dark').click();
  await page.goto(`${url}/library`);
  await expectTitles(page, ['Walk of 8', 'Walk of 9']);
  expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');

  // As Safari does after a week away.
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expectTitles(page, ['Walk of 8', 'Walk of 9']);
  await page.getByRole('link', { name: 'Settings' }).click();
  await button(page, 'Forget').click();
  await button(page.locator('rt-question'), 'Forget').click();
  await page.getByText('Secret forgotten.').waitFor();
  await page.goto(`${url}/library`);
  await expectTitles(page, ['Walk of 9']);
});

test("on the server's own machine the library shows every replay", async () => {
  await addWalk(secretOf('someone'), 77);
  const page = await visitors.open(`${server.url}/library`);
  expect(await cards(page).first().getByRole('heading').innerText()).toBe('Walk of 77');
});

test('a lost server gets a plain message, and trying again recovers', async () => {
  const page = await visitors.open();
  await page.route(/\/api\//, (route) => route.abort());
  await page.goto(url);
  expect(await page.getByRole('alert').innerText()).toContain('The server cannot be reached.');
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await page.getByText('Go right. <b>That is all.</b>').waitFor();
});
