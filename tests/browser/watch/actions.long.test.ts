import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { encodeReplay, readReplay } from '../../../engine/index.ts';
import { digestOf } from '../../../engine/replay/digest.ts';
import { overPlainHttp, pasted, useBrowser } from '../../support/browser.ts';
import hive from '../../support/hive/game.ts';
import { holdKey, result, resultId, untilReady, untilVerified } from '../../support/playing.ts';
import { OWNER, STRANGER, startServer } from '../../support/server.ts';
import { play, sendSession } from '../../support/sessions.ts';
import { button, expectTick, hiveReplay, support, until, useHive } from './support.ts';

const visitors = useBrowser();
const lab = useHive();

async function openAsOwner(url: string) {
  const page = await visitors.open();
  await page.addInitScript((secret) => localStorage.setItem('retick.secret', secret), OWNER);
  await page.goto(url);
  return page;
}

test('the share menu copies links, gives embed code and downloads the file, over plain HTTP too', async () => {
  const url = overPlainHttp(lab.url);
  const page = await visitors.open(`${url}?t=90&select=world.x`);
  const share = async (name: string) => {
    await button(page, 'Share').click();
    await page.getByText(name, { exact: true }).click();
  };
  await share('Copy link');
  await until(() => pasted(page)).toBe(url);
  await page.keyboard.press('.');
  await share('Copy link to this tick');
  await until(() => pasted(page)).toBe(`${url}?t=91&select=world.x`);
  await share('Embed');
  expect(await page.getByRole('textbox', { name: 'Embed code' }).inputValue()).toContain(
    `<iframe src="${url.replace('/r/', '/embed/')}?t=91&amp;select=world.x"`,
  );
  await page.keyboard.press('Escape');
  const [download] = await Promise.all([page.waitForEvent('download'), share('Download the replay')]);
  expect(readReplay(readFileSync(await download.path())).replay).toMatchObject(hiveReplay());
  expect(await button(page, 'Manage').count()).toBe(0);
});

test('taking over starts from the tick on screen, and Back returns to it', async () => {
  const page = await visitors.open(`${lab.url}?t=90`);
  await expectTick(page, 90);
  await page.keyboard.press('l');
  await button(page, 'Take over').click();
  await page.waitForURL(`**/play/hive?from=${lab.id}&t=690`);
  await page.goBack();
  await expectTick(page, 690);
});

test('the owner renames, publishes, resumes and deletes', async () => {
  const { id, url } = await lab.add(hiveReplay({ seed: 6 }), OWNER);
  const page = await openAsOwner(`${url}?t=0`);
  const manage = async (name: string) => {
    await button(page, 'Manage').click();
    await button(page, name).click();
  };
  await manage('Rename');
  await page.getByRole('textbox', { name: 'Title' }).fill('Swarm');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'Swarm' }).waitFor();
  await manage('Publish');
  await page.getByText('Public', { exact: true }).waitFor();
  expect(await lab.server.info(id)).toMatchObject({ title: 'Swarm', public: true });
  await button(page, 'Resume').click();
  await page.waitForURL(`**/play/hive?from=${id}`);
  await page.goBack();
  await manage('Delete');
  await button(page, 'Delete').click();
  await page.waitForURL('**/library');
  expect((await lab.server.send(`/api/replays/${id}`)).status).toBe(404);
});

test('a branch compares with its parent in one click, and with another replay from a list or a link', async () => {
  const replay = hiveReplay({ seed: 8 });
  const parent = await lab.add(replay, OWNER);
  await lab.server.edit(parent.id, { title: 'The elder' });
  const branch = await lab.add(play({ game: hive, from: { replay, tick: 300 }, seconds: 1 }).replay, OWNER);
  const page = await openAsOwner(`${branch.url}?t=0`);
  expect(await page.getByRole('link', { name: 'Compare with parent' }).getAttribute('href')).toBe(
    `/diff/${parent.id}/${branch.id}`,
  );
  await button(page, 'Compare').click();
  await page.getByRole('button', { name: /The elder.*Same seed/ }).click();
  await page.waitForURL(`**/diff/${branch.id}/${parent.id}*`);
  await page.goBack();
  await page.getByRole('link', { name: 'Compare with parent' }).waitFor();
  await button(page, 'Compare').click();
  const link = page.getByRole('textbox', { name: 'Link to a replay' });
  await link.fill('http://example.test/library');
  await link.press('Enter');
  await page.getByRole('alert').getByText('That is not a link to a replay.').waitFor();
  await link.fill(` ${lab.url}?t=5 `);
  await link.press('Enter');
  await page.waitForURL(`**/diff/${branch.id}/${lab.id}*`);
});

test('a branch from a live game compares with its parent, for those alone who had its link', async () => {
  const { cartridge } = await lab.server.json('/api/games/hive');
  const session = play({ game: hive, cartridge: cartridge.hash });
  const parent = await sendSession(lab.server, session, OWNER, 0, 2);
  const page = await visitors.open(`${lab.server.url}/play/hive?from=${parent}&t=60`);
  await untilReady(page);
  await holdKey(page, 'ArrowRight', 5);
  await button(page, 'End run').click();
  const branch = await untilVerified(page);
  await sendSession(lab.server, session, OWNER, 2);
  await button(page, 'Publish').click();
  await button(page, 'Unlist').waitFor();
  await page.getByRole('link', { name: 'Watch' }).click();
  const compare = page.getByRole('link', { name: 'Compare with parent' });
  expect(await compare.getAttribute('href')).toBe(`/diff/${parent}/${branch}`);

  const parentFor = async (secret: string) => (await lab.server.info(branch, secret)).parent.id;
  expect([await parentFor(OWNER), await parentFor(STRANGER)]).toEqual([parent, null]);
  expect(Buffer.from(await lab.server.file(branch)).includes(parent)).toBe(false);
  await lab.server.edit(parent, { public: true });
  expect(await parentFor(STRANGER)).toBe(parent);

  // Back finds the result as it was left, and the next run takes its place.
  await page.goBack();
  expect(await resultId(page)).toBe(branch);
  await button(page, 'Unlist').waitFor();
  await button(page, 'Play again').click();
  await result(page).waitFor({ state: 'detached' });
});

test("a view's link opens the other replay at its tick, but never an unlisted one", async () => {
  const replay = hiveReplay({ seed: 9 });
  const queen = await lab.add(replay, OWNER);
  const page = await visitors.open(`${(await lab.add(hiveReplay({ setup: { queen: digestOf(replay) } }))).url}?t=0`);
  // A visitor through a proxy, since one at the server's own machine may see all.
  await page.context().setExtraHTTPHeaders({ via: '1.1 proxy' });
  await button(page, 'The old queen').click();
  await page.getByText('That replay is unlisted, or not on this server.').waitFor();
  await lab.server.edit(queen.id, { public: true });
  await button(page, 'The old queen').click();
  await page.waitForURL(`${queen.url}?t=77`);
  await expectTick(page, 77);
});

test('after a save, an open replay offers the comparison with the new code, but not while that does not build', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'retick-hive-'));
  cpSync(support('hive'), folder, { recursive: true });
  const rules = join(folder, 'game.ts');
  const server = await startServer({ shipped: false, games: [rules] });
  onTestFinished(async () => {
    await server.close();
    rmSync(folder, { recursive: true });
  });
  const id = await server.upload(JSON.stringify({ game: 'hive', seed: 1, ticks: 120 }));
  const page = await visitors.open(`${server.url}/r/${id}?t=0`);
  await expectTick(page, 0);
  expect(await button(page, 'Compare with the new code').count()).toBe(0);
  const changed = readFileSync(rules, 'utf8').replace('tick % 45', 'tick % 44');
  writeFileSync(rules, changed);
  await button(page, 'Compare with the new code').waitFor();
  writeFileSync(rules, `${changed} (`);
  await page.getByText('The latest save did not build').waitFor();
  expect(await button(page, 'Compare with the new code').count()).toBe(0);
  writeFileSync(rules, changed);
  await button(page, 'Compare with the new code').click();
  const { cartridge } = await server.json('/api/games/hive');
  await until(() => page.url()).toContain(`/diff/${id}/${id}?against=${cartridge.hash}`);
});

test("a replay opens at its own tick with its note, as the fuzzer's do, unless the link names another", async () => {
  const replay = { ...hiveReplay(), meta: { openAt: 77, note: 'It breaks <b>here</b>' } };
  const url = `${lab.server.url}/r/${await lab.server.upload(encodeReplay(replay))}`;
  const page = await visitors.open(url);
  await expectTick(page, 77);
  await page.getByText('It breaks <b>here</b>').waitFor();
  await page.goto(`${url}?t=5`);
  await expectTick(page, 5);
});
