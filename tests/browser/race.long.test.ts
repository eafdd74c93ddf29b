import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { encodeReplay } from '../../engine/replay/index.ts';
import { seal } from '../../engine/run/index.ts';
import { UNRANKED } from '../../server/service/ranking/unranked.ts';
import walk from '../fixtures/play/walk/game.ts';
import { expectAccessible, PATIENTLY, PHONE, useBrowser } from '../support/browser.ts';
import {
  button,
  holdKey,
  playTicks,
  result,
  storedReplay,
  untilReady,
  untilVerified,
  WALK,
} from '../support/playing.ts';
import { STRANGER, startServer, type TestServer } from '../support/server.ts';

const visitors = useBrowser();
let server: TestServer;
beforeAll(async () => {
  server = await startServer({ games: [WALK], shipped: false });
});
afterAll(() => server.close());

const ghostOn = (page: Page) =>
  page.locator('rt-stage').evaluate(({ ghost }) => ghost && { ...ghost.world, tick: ghost.tick });

async function finishAs(page: Page, name: string): Promise<string> {
  await page.keyboard.press('Enter');
  const id = await untilVerified(page);
  await result(page).getByLabel('Your name').fill(name);
  await button(page, 'Publish').click();
  await button(page, 'Unlist').waitFor();
  return id;
}

test("one player shares a run, another races its ghost, and both stand on the day's board, but no edited copy does", async () => {
  const ada = await visitors.open(`${server.url}/play/walk`);
  await ada.getByRole('link', { name: 'Play the daily seed' }).click();
  await ada.getByRole('heading', { name: 'Daily seed' }).waitFor();
  await untilReady(ada);
  await holdKey(ada, 'ArrowRight', 10);
  for (const key of ['Space', 'ArrowUp', 'ArrowDown', 'ArrowUp']) await holdKey(ada, key, 3);
  const shared = await finishAs(ada, '<b>Ada</b>');
  await result(ada).getByText('New personal best').waitFor();
  const { outcome, seed, ticks } = await server.info(shared);
  expect(seed).toBe((await server.json('/api/games/walk/daily')).seed);

  const bo = await visitors.open(`${server.url}/r/${shared}`, PHONE);
  await bo.getByText('<b>Ada</b>').waitFor();
  await bo.getByRole('link', { name: 'Beat this run' }).click();
  const bar = bo.getByRole('group', { name: 'Race' });
  await bar.getByText(`${outcome.score} to beat`).waitFor();
  // The ghost waits while the player is in the game's own pause.
  await bo.keyboard.down('Escape');
  await playTicks(bo, 20);
  await bo.keyboard.up('Escape');
  expect((await ghostOn(bo)).tick).toBe(1);
  await bo.keyboard.press('Escape');
  await holdKey(bo, 'Space', 2);
  await holdKey(bo, 'ArrowRight', ticks + 5);
  await bar.getByText(/\d ahead/).waitFor();
  await bar.getByText('final').waitFor();
  expect(await ghostOn(bo)).toBeUndefined();
  await expect
    .poll(() => bo.getByRole('table', { name: 'Splits' }).innerText(), PATIENTLY)
    .toMatch(/Jumped\s+0:0.*[+−]?\d\.\d\d/s);
  const challenger = await finishAs(bo, 'Bo');
  const margin = (await server.info(challenger)).outcome.score - outcome.score;
  await bo.getByText(`You beat <b>Ada</b> by ${margin}`).waitFor();
  await expect
    .poll(() => result(bo).getByRole('list', { name: 'Standing' }).innerText(), PATIENTLY)
    .toMatch(/Daily.*#1 of 2/s);
  expect(await result(bo).getByRole('link', { name: 'Compare the two runs' }).getAttribute('href')).toBe(
    `/diff/${shared}/${challenger}`,
  );
  await expectAccessible(bo, ['light']);

  const { checkpoints: _, ...original } = await storedReplay(server, shared);
  const last = original.inputs.findLastIndex(({ held }) => held.includes('up'));
  const inputs = original.inputs.with(last, { ...original.inputs[last], held: ['right'] });
  const copy = await server.settled(
    await server.upload(encodeReplay(seal(walk, { ...original, inputs }).replay), STRANGER),
  );
  await server.edit(copy.id, { public: true }, STRANGER);
  expect(copy).toMatchObject({ status: 'verified', playedBy: 'person', unranked: UNRANKED.copy });
  expect(copy.outcome.score).toBeGreaterThan(outcome.score);

  await result(bo).getByRole('link', { name: 'Leaderboard' }).click();
  await bo.getByRole('link', { name: "Play today's seed" }).waitFor();
  await expect.poll(() => bo.locator('td.run a').allInnerTexts(), PATIENTLY).toEqual(['Bo', '<b>Ada</b>']);
  await expectAccessible(bo, ['light']);
});
