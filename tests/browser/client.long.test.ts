import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { useBrowser } from '../support/browser.ts';
import { type Site, startSite } from '../support/own-site.ts';
import { PILE } from '../support/pile.ts';
import { WALK } from '../support/playing.ts';
import { startServer, type TestServer } from '../support/server.ts';

const visitors = useBrowser();
let site: Site;
let server: TestServer;
beforeAll(async () => {
  site = await startSite();
  server = await startServer({ games: [WALK, PILE], allowOrigin: [site.url] });
});
afterAll(() => Promise.all([site.close(), server.close()]));

test('a killed tab leaves its run at most two seconds short, verified and ranked', async () => {
  const page = await visitors.open(site.url);
  await site.play(page, WALK, { server: server.url, public: true });
  await page.keyboard.down('ArrowRight');
  await page.waitForFunction(() => run.state.tick > 230);
  const debuggee = await page.context().newCDPSession(page);
  const [seen, link] = await page.evaluate(() => [run.state.tick, run.link]);
  await Promise.all([page.waitForEvent('crash'), void debuggee.send('Page.crash').catch(() => {})]);
  const saved = await server.settled(link.split('/').at(-1));
  expect(saved).toMatchObject({ status: 'verified', finished: false, unranked: null });
  expect(seen - saved.ticks).toBeLessThanOrEqual(2 * 60);
  expect((await server.json('/api/games/walk/leaderboard')).replays.map(({ id }) => id)).toEqual([saved.id]);
});

const shipped = (id) => [id, join(PACKAGE_ROOT, 'machines', id, 'game.ts'), { autoplayMenus: true }];

test.each([...['digdug', 'spellloop', 'garden'].map(shipped), ['pile', PILE, {}]])(
  'the built library plays %s as the server does, in both tick modes',
  async (_, game, setup) => {
    const page = await visitors.open(site.url);
    await site.play(page, game, { server: server.url, setup });
    await page.evaluate(() => {
      let time = 0;
      performance.now = () => (time += 5);
    });
    await page.keyboard.down('ArrowUp');
    await page.waitForFunction(() => run.state.tick > 130);
    await page.evaluate(() => run.end());
    await page.waitForFunction(() => run.upload.verdict);
    const [verdict, outcome] = await page.evaluate(() => [run.upload.verdict, run.outcome]);
    expect(verdict).toMatchObject({ status: 'verified', standIn: false, outcome });
  },
);

test('a rule that fails in fast mode ends the run, and the server finds the same fault', async () => {
  const page = await visitors.open(site.url);
  await site.play(page, WALK, { server: server.url });
  await page.evaluate(() => {
    let time = 0;
    performance.now = () => (time += 5);
    run.hold('right', true);
  });
  await page.waitForFunction(() => run.state.tick > 70);
  await page.evaluate(() => run.command('crash'));
  await page.waitForFunction(() => run.upload.verdict);
  const [problem, { ticks, problem: found }, tick] = await page.evaluate(() => [
    run.problem,
    run.upload.verdict,
    run.state.tick,
  ]);
  expect([problem, found, ticks]).toEqual([expect.stringContaining('bridge'), expect.stringContaining('bridge'), tick]);
});
