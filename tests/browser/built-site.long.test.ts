import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { expectAccessible, PATIENTLY, PHONE, useBrowser } from '../support/browser.ts';
import { retick, scratchFolder } from '../support/cli.ts';
import { button, holdKey, nextSessionId, result, tickOnScreen, untilReady, WALK } from '../support/playing.ts';
import { freePort } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { hostFolder } from '../support/static-host.ts';

const TOKEN = 'operator-token-0123456789';
const visitors = useBrowser();

async function build(folder, game, ...flags) {
  const { status, stderr } = await retick(folder, ['build', game, '-o', 'www/games/my game', ...flags]);
  expect(status, stderr).toBe(0);
}

async function serve(options) {
  const server = await startServer({ shipped: false, token: TOKEN, ...options });
  onTestFinished(() => server.close());
  return server;
}

test("a run in another site's frame outlives its killed tab, and is verified and ranked once its game is published", async () => {
  const folder = scratchFolder({ 'www/portal.html': '' });
  const site = await hostFolder(join(folder, 'www'));
  const server = await serve({ allowOrigin: [site] });
  await build(folder, WALK, '--server', server.url, '--public', '--label', 'platform=</script>=x');
  const page = await visitors.open(`${site.replace('localhost', '127.0.0.1')}/portal.html`);
  await page.setContent(`<iframe src="${site}/games/my%20game/" width="900" height="600"></iframe>`);
  const frame = page.frameLocator('iframe');
  await frame.getByRole('application').click();
  const sessionId = nextSessionId(page);
  await page.keyboard.down('ArrowRight');
  await expect.poll(() => tickOnScreen(frame), PATIENTLY).toBeGreaterThan(200);
  const [id, devtools] = [await sessionId, await page.context().browser().newBrowserCDPSession()];
  const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
  const lastTick = await tickOnScreen(frame);
  for (const { type, id } of processInfo) if (type === 'renderer') process.kill(id, 'SIGKILL');

  const published = await retick(folder, ['publish', WALK, '--to', server.url], { RETICK_TOKEN: TOKEN });
  expect(published.status, published.stderr).toBe(0);
  const replay = await server.settled(id);
  expect(replay).toMatchObject({ status: 'verified', unranked: null, labels: { platform: '</script>=x' } });
  expect(replay.ticks).toBeGreaterThanOrEqual(lastTick - 120);
  expect(JSON.stringify(await server.json('/api/games/walk/leaderboard'))).toContain(id);
});

test('with the server down the game plays, and its run is sent on a later visit, but only after consent', async () => {
  const [folder, port] = [scratchFolder(), await freePort()];
  await build(folder, WALK, '--server', `http://127.0.0.1:${port}`, '--ask');
  const site = await hostFolder(join(folder, 'www'));
  const page = await visitors.open(`${site}/games/my%20game/`, PHONE);
  const asked = [];
  page.on('request', (request) => request.url().includes(`:${port}/`) && asked.push(request.url()));
  await untilReady(page);
  await holdKey(page, 'ArrowRight', 90);
  expect(asked).toEqual([]);
  await button(page, 'End run').tap();
  await button(page, 'Record').tap();
  await result(page).getByText('The run waits in this browser.').waitFor();
  await expectAccessible(page, ['dark']);

  await page.goto('about:blank');
  const server = await serve({ port, allowOrigin: [site], games: [WALK] });
  const sessionId = nextSessionId(page);
  await page.goto(`${site}/games/my%20game/`);
  const id = await sessionId;
  await expect.poll(async () => (await server.send(`/api/replays/${id}`)).status, PATIENTLY).toBe(200);
  expect(await server.settled(id)).toMatchObject({ status: 'verified', finished: true });
});

test('with no server it plays from a disk, and its download verifies', async () => {
  const folder = scratchFolder();
  await build(folder, WALK);
  const page = await visitors.open(pathToFileURL(join(folder, 'www/games/my game/index.html')).href);
  await untilReady(page);
  await holdKey(page, 'ArrowRight', 20);
  await page.keyboard.press('Enter');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download the replay').click()]);
  const { json } = await retick(folder, ['verify', await download.path(), '--json']);
  expect(json).toMatchObject([{ ok: true, outcome: { over: true } }]);
  await button(page, 'Play again').click();
  await expect.poll(() => tickOnScreen(page), PATIENTLY).toBe(0);
});

test('a captured folder is built inside itself, with the tag added, and its run verifies', async () => {
  const source = `<!doctype html>\n<title>Café</title><p>0</p><script src="game.js"></script>`;
  const script = `onkeydown = () => (document.querySelector('p').textContent = Math.random());`;
  const folder = join(scratchFolder({ 'dice/index.html': source, 'dice/game.js': script }), 'dice');
  const site = await hostFolder(folder);
  const server = await serve({ allowOrigin: [site] });
  await build(folder, '.', '--server', server.url, '--label', 'build=a&b');
  await build(folder, '.', '--server', server.url, '--label', 'build=a&b');
  await retick(folder, ['publish', '.', '--to', server.url], { RETICK_TOKEN: TOKEN });
  const overwriting = await retick(folder, ['build', '.', '-o', '.']);
  expect([overwriting.status, readFileSync(join(folder, 'index.html'), 'utf8')]).toEqual([2, source]);

  const page = await visitors.open();
  const sessionId = nextSessionId(page);
  await page.goto(`${site}/www/games/my%20game/`);
  await page.keyboard.press('a');
  const id = await sessionId;
  await expect
    .poll(async () => (await (await server.send(`/api/replays/${id}`)).json()).ticks, PATIENTLY)
    .toBeGreaterThan(70);
  expect(await page.title()).toBe('Café');
  await page.close();
  expect(await server.settled(id)).toMatchObject({ status: 'verified', standIn: false, labels: { build: 'a&b' } });
});

test('a run from an earlier visit can be downloaded, and the next run inherits from it', async () => {
  const folder = scratchFolder({
    'game.ts': `import { defineGame } from 'retick';
      export default defineGame({
        id: 'line', version: 1, input: { buttons: ['right'] },
        init: ({ setup }) => ({ gold: setup.parents?.length ?? 0, left: 30 }),
        tick(world) { world.left -= 1; },
        outcome: (world) => ({ score: world.gold + 1, over: world.left === 0 }),
        ranked: () => true,
        inherit: { setup: (runs) => ({ parents: runs.map((run) => run.replay) }), sources: (setup) => setup.parents ?? [] },
      });`,
  });
  const port = await freePort();
  await build(folder, 'game.ts', '--server', `http://127.0.0.1:${port}`, '--public');
  const site = await hostFolder(join(folder, 'www'));
  const page = await visitors.open(`${site}/games/my%20game/`);
  const playToEnd = async () => {
    await untilReady(page);
    await page.keyboard.press('ArrowRight');
    await result(page).getByText('The run waits in this browser.').waitFor();
  };
  await playToEnd();
  await page.reload();
  await button(page, '1 run waits in this browser').click();
  await expectAccessible(page, ['dark']);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  const { json } = await retick(folder, ['verify', await download.path(), '--json']);
  expect(json).toMatchObject([{ ok: true, outcome: { score: 1, over: true } }]);

  await page.reload();
  await playToEnd();
  const server = await serve({ port, allowOrigin: [site], games: [join(folder, 'game.ts')] });
  const scores = async () => (await server.json('/api/games/line/leaderboard')).replays.map((run) => run.outcome.score);
  await expect.poll(scores, PATIENTLY).toContain(2);
  await expect.poll(() => page.getByRole('button', { name: /in this browser/ }).count(), PATIENTLY).toBe(0);
});
