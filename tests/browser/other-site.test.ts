import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Game } from '../../engine/game/index.ts';
import { ownerLink } from '../../server/protocol/claims.ts';
import { newSecret } from '../../server/protocol/ids.ts';
import { expectAccessible, PATIENTLY, useBrowser } from '../support/browser.ts';
import { CLIMB } from '../support/cli.ts';
import climb from '../support/climb.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { play } from '../support/sessions.ts';

const HOSTILE = '<img src=x onerror="throw 1">&a=b';
const visitors = useBrowser();
const host = createServer((_, response) =>
  response.setHeader('content-type', 'text/html').end('<title>A site</title>'),
);
let [site, script, preflights] = ['', '', 0];
let server: TestServer;

beforeAll(async () => {
  await once(host.listen(0, '127.0.0.1'), 'listening');
  site = `http://localhost:${(host.address() as AddressInfo).port}`;
  const bundling = { entryPoints: ['server/protocol/client.ts'], bundle: true, globalName: 'protocol' };
  script = (await build({ ...bundling, write: false })).outputFiles[0]!.text;
  server = await startServer({ shipped: false, games: [CLIMB], allowOrigin: [site] });
  server.app.server.on('request', ({ method }) => method === 'OPTIONS' && preflights++);
});
afterAll(() => Promise.all([server.close(), host.close()]));

/** Sends a session from the page's site, and gives the refusal if there is one. */
async function record(page: Page, { id, chunks }: ReturnType<typeof play>, claim: string) {
  await page.addScriptTag({ content: script });
  const options = { origin: server.url, secret: newSecret(), claim };
  return page.evaluate(
    async ({ options, id, chunks }) => {
      const client = new (Reflect.get(window, 'protocol').ApiClient)(options);
      try {
        for (const [number, chunk] of chunks.entries()) await client.putChunks(id, number, [new Uint8Array(chunk)]);
      } catch (error) {
        return String(error);
      }
    },
    { options, id, chunks: chunks.map((chunk) => [...chunk]) },
  );
}

test('a page on a site that is not allowed reads the cure', async () => {
  const other = site.replace('localhost', '127.0.0.1');
  expect(await record(await visitors.open(other), play(), newSecret())).toContain(`--allow-origin ${other}`);
});

test("the owner's link gives a site's run to one browser, even if it is opened before the run arrives", async () => {
  const [run, claim] = [play({ meta: { labels: { build: HOSTILE, level: 'cave' } } }), newSecret()];
  const link = `${server.url}/r/${run.id}`;
  const page = await visitors.open(ownerLink(link, claim));
  await page.getByText('There is no such replay').waitFor();
  expect(page.url()).toBe(link);

  const game = await page.context().newPage();
  await game.goto(site);
  preflights = 0;
  expect(await record(game, run, claim)).toBeUndefined();
  expect(preflights).toBe(1);
  await page.getByRole('button', { name: 'Manage' }).waitFor();
  await page.getByText(`build: ${HOSTILE}`).waitFor();

  const friend = await visitors.open(ownerLink(link, claim));
  await friend.getByText('opened in another browser first').waitFor();
  await friend.getByRole('button', { name: 'Share' }).waitFor();
  expect(await friend.getByRole('button', { name: 'Manage' }).count()).toBe(0);

  const [waiting, secondClaim] = [
    play({ game: { ...climb, version: 2 } as Game, cartridge: 'a'.repeat(64), meta: { labels: { level: 'sky' } } }),
    newSecret(),
  ];
  await record(game, waiting, secondClaim);
  await page.goto(ownerLink(`${server.url}/r/${waiting.id}`, secondClaim));
  await page.getByText('retick publish').first().waitFor();

  await page.goto(`${server.url}/library?scope=mine`);
  const cards = page.getByRole('list', { name: 'Replays' }).getByRole('listitem');
  await expect.poll(() => cards.count(), PATIENTLY).toBe(2);
  await page.getByRole('button', { name: HOSTILE }).click();
  await expect.poll(() => cards.count(), PATIENTLY).toBe(1);
  expect(new URL(page.url()).searchParams.getAll('label')).toEqual([`build=${HOSTILE}`]);
  await expectAccessible(page);
  await page.getByRole('group', { name: 'Label filters' }).getByRole('button').click();
  await expect.poll(() => cards.count(), PATIENTLY).toBe(2);
});
