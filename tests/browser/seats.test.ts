import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { presenceCommand, presenceOf } from '../../engine/game/index.ts';
import { encodeReplay, seal } from '../../engine/index.ts';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { expectAccessible, PATIENTLY, useBrowser } from '../support/browser.ts';
import party from '../support/party.ts';
import { button, result, storedReplay, untilReady, untilVerified } from '../support/playing.ts';
import { startServer, type TestServer } from '../support/server.ts';

const visitors = useBrowser();
let server: TestServer;
beforeAll(async () => {
  server = await startServer({ shipped: false, games: [join(PACKAGE_ROOT, 'tests/support/party.ts')] });
  return server.close;
});

/** The game has no view, so the page shows its state as text. */
const stateOf = async (page) => JSON.parse(await page.getByRole('group', { name: "The game's state" }).textContent());

async function walk(page, key: string, player: number) {
  await page.keyboard.down(key);
  await expect.poll(async () => (await stateOf(page)).world.steps[player], PATIENTLY).toBeGreaterThan(0);
  await page.keyboard.up(key);
}

test('three play at one keyboard, and their run stands on the leaderboard for three', async () => {
  const page = await visitors.open(`${server.url}/play/party?players=9`);
  await page.getByText('There is no players "9" here').waitFor();
  await button(page, '3 players').click();
  await page.getByRole('heading', { name: 'Player 3' }).waitFor();
  await expectAccessible(page);
  await walk(page, 'KeyL', 2);
  await walk(page, 'ArrowRight', 1);
  await button(page, 'End run').click();
  const info = await server.info(await untilVerified(page));
  expect(info.outcome.steps.map(Math.sign)).toEqual([0, 1, 1]);

  await button(page, 'Publish').click();
  await button(page, 'Unlist').waitFor();
  await result(page).getByRole('link', { name: 'Leaderboard' }).click();
  await page.getByRole('link', { name: 'Party run' }).waitFor();
  await button(page, '1 player').click();
  await page.getByText('No ranked runs yet').waitFor();
});

test('the timeline says who was late or away, and a take-over brings them back', async () => {
  const commands = [
    presenceCommand({ tick: 20, player: 0, status: 'late' }),
    presenceCommand({ tick: 30, player: 1, status: 'away' }),
  ];
  const inputs = [{ tick: 5, player: 2, held: ['left'] }];
  const { replay } = seal(party, { game: 'party', seed: 1, setup: {}, players: 3, ticks: 120, inputs, commands });
  const id = await server.upload(encodeReplay(replay));
  const page = await visitors.open(`${server.url}/r/${id}?t=60`);
  const lanes = () => page.getByRole('list', { name: 'Lanes' }).getByRole('listitem').allInnerTexts();
  await expect
    .poll(async () => (await lanes()).map((text) => text.replace(/\s+/g, ' ').trim()), PATIENTLY)
    .toEqual(['Player 1 input filled in', 'Player 2 away', 'Player 3', 'P3 left held']);

  await page.goto(`${server.url}/play/party?from=${id}&t=60`);
  await untilReady(page);
  await walk(page, 'ArrowRight', 1);
  await button(page, 'End run').click();
  const branch = await storedReplay(server, await untilVerified(page));
  expect(presenceOf(branch).slice(2)).toEqual([0, 1].map((player) => ({ tick: 61, player, status: 'here' })));
});
