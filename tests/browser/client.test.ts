import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readReplay, verify } from '../../engine/index.ts';
import duel from '../fixtures/play/duel/game.ts';
import walk from '../fixtures/play/walk/game.ts';
import { PATIENTLY, useBrowser } from '../support/browser.ts';
import { type Site, startSite } from '../support/own-site.ts';
import { WALK } from '../support/playing.ts';
import { startServer, type TestServer } from '../support/server.ts';

const WORDS = join(WALK, '../../words/game.ts');
const DUEL = join(WALK, '../../duel/game.ts');
const PARTY = join(WALK, '../../../../support/party.ts');
const visitors = useBrowser();
let site: Site;
let server: TestServer;
beforeAll(async () => {
  site = await startSite();
  server = await startServer({ shipped: false, games: [WALK, WORDS], allowOrigin: [site.url] });
});
afterAll(() => Promise.all([site.close(), server.close()]));

async function visit(game, options = {}) {
  const page = await visitors.open(site.url);
  await site.play(page, game, options);
  return page;
}

const until = (page, condition, argument?) => page.waitForFunction(condition, argument, PATIENTLY);
const standing = (page) => page.evaluate(() => run.upload);
const fileOf = async (page) =>
  readReplay(Uint8Array.from(await page.evaluate(async () => [...new Uint8Array(await run.file.arrayBuffer())])))
    .replay;

async function walkAndEnd(page, ticks = 5) {
  await page.evaluate(() => run.hold('right', true));
  await until(page, (ticks) => run.state.tick >= ticks, ticks);
  await page.evaluate(() => run.hold('confirm', true));
  await until(page, () => run.phase === 'ended');
}

const waiting = (page) =>
  page.evaluate(async () => {
    const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await settled(indexedDB.open('retick-outbox-walk'));
    return settled(database.transaction('sessions').objectStore('sessions').count());
  });

test('each run may have its own number of players, each with keys of their own', async () => {
  const page = await visit(PARTY, { players: 3 });
  await page.keyboard.down('KeyL');
  await until(page, () => run.state.world.steps[2] > 0);
  expect(await fileOf(page)).toMatchObject({ players: 3, inputs: [{ player: 2, held: ['right'] }] });
  await expect(page.evaluate(() => run.again({ players: 4 }))).rejects.toThrow('party is for 1 to 3 players; got 4.');
  expect(await page.evaluate(() => run.again({ players: 2 }).then(() => run.state.world.steps))).toEqual([0, 0]);
});

test('a run on another site is labelled, verified and ranked, and the next one follows', async () => {
  const page = await visit(WALK, { server: `${server.url}/`, public: true, labels: { build: '7' }, seed: 11 });
  await page.evaluate(() => run.bindButton(document.querySelector('#jump'), 'jump'));
  await page.getByLabel('Name').pressSequentially('dad');
  expect(await page.evaluate(() => [run.phase, run.upload.state, run.link])).toEqual(['ready', 'ready', undefined]);
  await page.getByRole('button').click();
  await page.keyboard.down('ArrowRight');
  await until(page, () => run.state.world.x > 3);
  await page.locator('#picture').click();
  await page.keyboard.press('Enter');
  await until(page, () => changes.at(-1).verdict);

  const { link, ownerLink, verdict } = await standing(page);
  const { outcome, events } = await page.evaluate(() => ({
    outcome: run.outcome,
    events: shown.flatMap((frame) => frame.events),
  }));
  expect(events).toEqual([{ tick: 1, type: 'jumped', count: 1 }]);
  expect(link).toBe(`${server.url}/r/${verdict.id}`);
  expect(verdict).toMatchObject({ status: 'verified', unranked: null, seed: 11, outcome, labels: { build: '7' } });
  expect((await server.json('/api/games/walk/leaderboard')).replays.map(({ id }) => id)).toEqual([verdict.id]);
  const claiming = { method: 'PUT', secret: 'x'.repeat(32), json: { claim: ownerLink.split('=')[1] } };
  expect((await server.send(`/api/replays/${verdict.id}/owner`, claiming)).status).toBe(200);

  await expect(page.evaluate(() => run.again({ setup: { head: 99 } }))).rejects.toThrow(/setup.head is 99.*maximum: 9/);
  expect((await standing(page)).link).toBe(link);
  await page.evaluate(() => run.again({ seed: 12, setup: { head: 4 }, labels: { level: '2' } }));
  expect(await page.evaluate(() => [run.phase, run.state.world.x])).toEqual(['ready', 4]);
  await walkAndEnd(page);
  await until(page, () => run.upload.verdict);
  expect((await standing(page)).verdict).toMatchObject({ seed: 12, labels: { build: '7', level: '2' } });
});

test('in both tick modes a frame has two neighbouring states, and a view that edits them and throws ends nothing', async () => {
  const page = await visit(WALK);
  await page.evaluate(() => {
    // Every tick looks slow, so the run goes over to fast mode after sixty.
    let time = 0;
    performance.now = () => (time += 5);
    window.errors = [];
    addEventListener('error', (event) => errors.push(event.message) && event.preventDefault());
    window.draw = ({ state }) => {
      state.world.y = 'edited';
      throw new Error('no paint');
    };
  });
  await walkAndEnd(page, 75);
  const { shown, errors } = await page.evaluate(() => ({ shown: JSON.parse(JSON.stringify(shown)), errors }));
  const moving = shown.filter(({ state }) => state.tick > 0);
  expect(moving.at(-1).state.tick).toBeGreaterThan(75);
  for (const { state, previous, fraction } of moving) {
    expect([previous.tick, previous.world.x]).toEqual([state.tick - 1, state.world.x - 1]);
    expect(fraction >= 0 && fraction <= 1).toBe(true);
  }
  expect(errors).toEqual([expect.stringContaining('no paint')]);
  expect(verify(walk, await fileOf(page))).toMatchObject({ ok: true, ticks: moving.at(-1).state.tick });
});

test('the pointer spans the element, and bad input is refused at the call', async () => {
  const page = await visit(DUEL);
  await page.locator('#picture').click({ position: { x: 100, y: 150 } });
  await until(page, () => run.state.world.shots.length > 0);
  expect(await page.evaluate(() => run.state.world.shots)).toEqual([{ x: 50, y: 75 }]);
  await expect(page.evaluate(() => run.hold('frie', true))).rejects.toThrow(/no button or axis "frie"/);
  await expect(page.evaluate(() => run.aim('aimX', NaN))).rejects.toThrow(/must be a number/);
  expect(verify(duel, await fileOf(page)).ok).toBe(true);
});

test('a move is played and verified, and one that the server would refuse is refused first', async () => {
  const page = await visit(WORDS, { server: server.url });
  await expect(page.evaluate(() => run.move('guess', 'cat'))).rejects.toThrow(/word is "cat".*minLength: 5/);
  await page.evaluate(() => [run.move('guess', 'xxxxx'), run.move('resign')]);
  await until(page, () => run.upload.verdict);
  expect((await standing(page)).verdict).toMatchObject({ status: 'verified', ticks: 1, unranked: null, public: false });
});

test('nothing is stored or sent without consent; agreeing sends the whole run, and withdrawing clears it', async () => {
  const page = await visitors.open(site.url);
  const requests = [];
  page.on('request', (request) => request.url().startsWith(server.url) && requests.push(request.url()));
  await site.play(page, WALK, { server: server.url, consent: false });
  await walkAndEnd(page);
  const { origins } = await page.context().storageState({ indexedDB: true });
  expect([origins, requests, (await standing(page)).state]).toEqual([[], [], 'off']);
  await page.evaluate(() => run.setConsent(true));
  await until(page, () => run.upload.verdict);
  expect((await standing(page)).verdict).toMatchObject({ status: 'verified', finished: true });

  await page.route(/chunks/, (route) => route.abort());
  await page.evaluate(() => run.again());
  await walkAndEnd(page);
  await until(page, () => run.upload.state === 'waiting');
  expect(await waiting(page)).toBe(1);
  await page.evaluate(() => run.setConsent(false));
  await expect.poll(() => waiting(page), PATIENTLY).toBe(0);
  expect((await standing(page)).state).toBe('off');
});

test('a run outside the sample leaves nothing', async () => {
  const page = await visit(WALK, { server: server.url, sample: 0 });
  await walkAndEnd(page);
  expect([(await standing(page)).state, await waiting(page)]).toEqual(['off', 0]);
});

test('without a server the newest hundred runs wait, and go up on a later visit', async () => {
  const page = await visit(WALK, { public: true, labels: { build: 'offline' } });
  await walkAndEnd(page);
  expect(await standing(page)).toMatchObject({ state: 'waiting', link: undefined, isStored: true });
  expect(await waiting(page)).toBe(1);
  await page.reload();
  await site.play(page, WALK, { server: server.url });
  await expect.poll(() => waiting(page), PATIENTLY).toBe(0);
  expect((await server.json('/api/replays?label=build=offline')).replays).toMatchObject([{ status: 'verified' }]);

  await page.reload();
  await site.play(page, WALK);
  await page.evaluate(async () => {
    let time = 0;
    const due = [];
    window.requestAnimationFrame = (callback) => due.push(callback);
    for (let count = 0; count < 103; count++) {
      await run.again();
      run.hold('confirm', true);
      for (; run.phase !== 'ended'; time += 17) for (const callback of due.splice(0)) callback(time);
    }
  });
  await expect.poll(() => waiting(page), PATIENTLY).toBe(100);
});

test('in a frame that has no storage and is not allowed, the game plays, says the cure and downloads', async () => {
  const page = await visitors.open(`${site.url}/framed`);
  const warnings = [];
  page.on('console', (line) => line.type() === 'warning' && warnings.push(line.text()));
  const [, frame] = page.frames();
  await site.play(frame, WALK, { server: server.url });
  await walkAndEnd(frame);
  await until(frame, () => changes.at(-1).message);
  expect(await standing(frame)).toMatchObject({
    state: 'waiting',
    isStored: false,
    message: expect.stringContaining('--allow-origin'),
  });
  await expect.poll(() => warnings).toEqual([expect.stringMatching(/^Retick: .*--allow-origin/)]);
  const [download] = await Promise.all([page.waitForEvent('download'), frame.evaluate(() => run.download())]);
  expect(download.suggestedFilename()).toBe('walk.retick');
  expect(verify(walk, readReplay(readFileSync(await download.path())).replay).ok).toBe(true);
});

test('a run whose cartridge the server lacks is kept, and the page is told the cure', async () => {
  const page = await visit(DUEL, { server: server.url });
  await page.locator('#picture').click();
  await until(page, () => changes.at(-1).message);
  expect(await standing(page)).toMatchObject({ state: 'saved', message: expect.stringContaining('retick publish') });
});

test('a run that no file could hold is refused before it is played, and the present one goes on', async () => {
  const page = await visit(WALK);
  const again = () => run.again({ labels: { level: 'x'.repeat(70_000) } }).catch((error) => error.message);
  expect(await page.evaluate(again)).toContain('bytes in its header');
  await walkAndEnd(page);
  expect(verify(walk, await fileOf(page)).ok).toBe(true);
});

test('a run that was deleted from the server leaves the browser too', async () => {
  const page = await visit(WALK, { server: server.url });
  await page.evaluate(() => run.hold('right', true));
  await until(page, () => run.upload.state === 'saved');
  const { id, secret } = await page.evaluate(() => ({
    id: run.link.split('/').at(-1),
    secret: localStorage['retick.secret.walk'],
  }));
  await fetch(`${server.url}/api/replays/${id}`, { method: 'DELETE', headers: { authorization: `Bearer ${secret}` } });
  await until(page, () => run.upload.state === 'refused');
  await page.reload();
  await site.play(page, WALK, { server: server.url });
  await expect.poll(() => waiting(page), PATIENTLY).toBe(0);
});
