import { afterAll, beforeAll, expect, test } from 'vitest';
import { expectAccessible, PATIENTLY, PHONE, useBrowser } from '../support/browser.ts';
import {
  button,
  holdKey,
  storedReplay,
  tickOnScreen,
  untilReady,
  untilVerified,
  worldOnScreen,
} from '../support/playing.ts';
import { startServer, type TestServer } from '../support/server.ts';

const visitors = useBrowser();
let server: TestServer;
beforeAll(async () => {
  server = await startServer({ shipped: false, games: ['tests/fixtures/play/words/game.ts'] });
});
afterAll(() => server.close());

async function openWords(options = {}) {
  const page = await visitors.open(`${server.url}/play/words`, options);
  await untilReady(page);
  return page;
}

const untilWorld = (page, part) => expect.poll(() => worldOnScreen(page), PATIENTLY).toMatchObject(part);

test('typed words make a ranked replay, whose timeline shows them as text', async () => {
  const page = await openWords();
  const field = page.getByRole('textbox', { name: 'Word' });
  await field.click();
  // A and D are the game's keys too.
  await page.keyboard.type('dad\n');
  await page.getByText('word is "dad"').waitFor();
  expect([await field.inputValue(), await tickOnScreen(page)]).toEqual(['dad', 0]);
  await page.keyboard.type('dy\n');
  await untilWorld(page, { guesses: ['daddy'], place: 0 });
  await page.keyboard.type('<b>é \n');
  await untilWorld(page, { guesses: ['daddy', '<b>é '] });
  expect(await tickOnScreen(page)).toBe(2);
  await expectAccessible(page);

  await page.getByRole('application').focus();
  await holdKey(page, 'ArrowRight', 32);
  const { word, place } = await worldOnScreen(page);
  expect(place).toBe(4);
  await field.fill(word);
  await button(page, 'Guess').click();
  const id = await untilVerified(page);
  expect(await server.info(id)).toMatchObject({ unranked: null, outcome: { score: 40 } });
  expect((await storedReplay(server, id)).moves.map(({ args }) => args[0])).toEqual(['daddy', '<b>é ', word]);
  await button(page, 'Publish').click();
  await button(page, 'Unlist').waitFor();
  expect((await server.json('/api/games/words/leaderboard')).replays).toMatchObject([{ id }]);

  await page.goto(`${server.url}/r/${id}?t=2&panels=timeline,changes,events`);
  await page.getByRole('listitem').getByText('Moves', { exact: true }).waitFor();
  await page.getByText('guess ["<b>é "]').waitFor();
});

test('on a phone, a tap on the picture and a button both make moves', async () => {
  const page = await openWords(PHONE);
  const { width } = await page.locator('rt-stage').boundingBox();
  await page.locator('rt-stage').tap({ position: { x: width / 2, y: width / 12 } });
  await untilWorld(page, { revealed: [2] });
  await expectAccessible(page);
  await button(page, 'Resign').tap();
  const { moves } = await storedReplay(server, await untilVerified(page));
  expect(moves).toEqual([
    { tick: 1, player: 0, name: 'reveal', args: [3] },
    { tick: 2, player: 0, name: 'resign', args: [] },
  ]);
});
