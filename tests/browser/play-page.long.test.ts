import { readFileSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { entriesBetween } from '../../engine/replay/types.ts';
import { expectAccessible, PATIENTLY, pasted, stateOnScreen, useBrowser } from '../support/browser.ts';
import {
  button,
  holdKey,
  outsideGame,
  passFrames,
  playTicks,
  result,
  resultId,
  storedReplay,
  tickOnScreen,
  untilReady,
  untilVerified,
  WALK,
  worldOnScreen,
} from '../support/playing.ts';
import { startServer, type TestServer } from '../support/server.ts';

const visitors = useBrowser();
let server: TestServer;
beforeAll(async () => {
  server = await startServer({ shipped: false, games: [WALK, 'tests/support/climb.ts'] });
});
afterAll(() => server.close());

async function openWalk(url = server.url) {
  const page = await visitors.open(`${url}/play/walk`);
  await untilReady(page);
  return page;
}

async function walkAndFinish(page, ticks = 10) {
  await holdKey(page, 'ArrowRight', ticks);
  await page.keyboard.press('Enter');
  return untilVerified(page);
}

test('a run is shared while it is played, then published, by keyboard alone', async () => {
  const page = await openWalk();
  await page.getByText('Your play is recorded and uploaded').waitFor();
  expect(await button(page, 'Copy link').isDisabled()).toBe(true);
  await expectAccessible(page);
  await holdKey(page, 'ArrowRight', 20);
  await button(page, 'Copy link').press('Enter');
  await page.getByText('only this machine can open it').waitFor();
  const id = (await pasted(page)).split('/').at(-1);
  await page.getByRole('status', { name: 'Upload' }).getByText('Saved').waitFor();
  expect(await server.info(id)).toMatchObject({ status: 'recording', public: false });

  await page.getByRole('application').press('Enter');
  await untilVerified(page);
  const { outcome } = await server.info(id);
  expect(await result(page).getByRole('definition').first().innerText()).toBe(String(outcome.score));
  for (const key of ['Tab', 'Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await button(page, 'Unlist').waitFor();
  await expectAccessible(page);
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  await page.getByRole('row', { name: new RegExp(`Yours ${outcome.score} `) }).waitFor();
});

test('the setup form starts the run, and a refused setup starts nothing', async () => {
  const page = await openWalk();
  await page.getByRole('spinbutton', { name: 'Head start' }).fill('12');
  await page.getByRole('alert').getByText('setup.head must be a whole number from 0 to 9; got 12.').waitFor();
  await page.getByRole('application').press('ArrowRight');
  await passFrames(page);
  expect(await tickOnScreen(page)).toBe(0);
  await page.getByRole('spinbutton', { name: 'Head start' }).fill('7');
  await page.getByRole('textbox', { name: 'Route' }).fill('[1,');
  await page.getByRole('alert').getByText('Route must be JSON').waitFor();
  await page.getByRole('textbox', { name: 'Route' }).fill('[1, 2]');
  await page.getByRole('combobox', { name: 'Shoes' }).selectOption({ label: 'sandals' });
  await page.getByRole('checkbox', { name: 'Practice' }).check();
  await page.getByRole('spinbutton', { name: 'Seed' }).fill('4294967295');
  await page.keyboard.press('Enter');
  const id = await walkAndFinish(page);
  const setup = { head: 7, route: [1, 2], shoes: 'sandals', practice: true, earlier: [] };
  expect(await storedReplay(server, id)).toMatchObject({ seed: 4294967295, setup });
  await result(page).getByText('Unranked.').waitFor();
});

test('a change of setup takes effect before the next key can start the run', async () => {
  const page = await openWalk();
  const start = await page.getByRole('spinbutton', { name: 'Head start' }).evaluate(async (field) => {
    const screen = field.getRootNode().host.getRootNode().querySelector('rt-play-screen');
    field.value = '7';
    field.dispatchEvent(new Event('input', { bubbles: true }));
    // Only microtasks pass here, so no event can come in between.
    for (let turn = 0; turn < 200; turn++) await null;
    return screen.session.recorder.simulation.world.x;
  });
  expect(start).toBe(7);
});

test('a published run keeps its place when it is resumed; a run that will not rank says so before play, and on its card', async () => {
  const page = await openWalk();
  const warning = page.getByRole('status').filter({ hasText: 'This run will not rank' });
  const forecast = (path: string) => Promise.all([page.waitForResponse(/rank-forecast/), page.goto(server.url + path)]);
  await holdKey(page, 'ArrowRight', 20);
  await button(page, 'End run').click();
  const id = await untilVerified(page);
  await button(page, 'Publish').click();
  await button(page, 'Unlist').waitFor();

  const [answer] = await forecast(`/play/walk?from=${id}`);
  expect((await answer.json()).unranked).toBeNull();
  await walkAndFinish(page, 2);
  await result(page).getByRole('link', { name: 'Watch' }).click();
  await page.goBack();
  await page.getByText('The next run will not rank').waitFor();
  expect((await server.json('/api/games/walk/leaderboard')).replays).toContainEqual(expect.objectContaining({ id }));

  await forecast(`/play/walk?from=${id}`);
  expect(await warning.innerText()).toContain('Only the latest replay of a run can be resumed');
  await expectAccessible(page);
  await page.setViewportSize({ width: 780, height: 390 });
  const { y, height } = await warning.boundingBox();
  expect(y + height).toBeLessThanOrEqual(390);
  await walkAndFinish(page, 2);
  await page.goto(`${server.url}/library`);
  await page.getByRole('listitem').first().getByText('Unranked. It goes back in time.').waitFor();
});

test('a debug command is recorded, a bad one is refused, and a rule that throws ends the run with its tick', async () => {
  const page = await openWalk();
  await page.getByText('Debug commands').click();
  await page.getByRole('spinbutton', { name: 'Distance' }).fill('900');
  await button(page, 'Warp').click();
  await page.getByRole('alert').getByText('distance must be a whole number from 1 to 500').waitFor();
  await page.getByRole('spinbutton', { name: 'Distance' }).fill('90');
  await button(page, 'Warp').click();
  await playTicks(page, 2);
  await button(page, 'Crash').click();
  const alert = await result(page).getByRole('alert').innerText();
  expect(alert).toContain(`walk failed at tick ${(await tickOnScreen(page)) + 1}: the <i>bridge</i> fell`);
  const { id } = await server.settled(await resultId(page));
  expect(await storedReplay(server, id)).toMatchObject({
    commands: [{ tick: 1, name: 'warp', args: [90] }],
    ending: { reason: 'fault' },
  });
});

test('playing again is a new replay that inherits from the last, and the view links to that one', async () => {
  const page = await openWalk();
  const first = await server.info(await walkAndFinish(page));
  await button(page, 'Play again').click();
  const link = page.getByRole('link', { name: 'Walk 1 ended here' });
  expect(await link.getAttribute('href')).toBe(`/r/${first.id}?t=${first.ticks}`);
  const second = await server.info(await walkAndFinish(page));
  expect(second.seed).not.toBe(first.seed);
  expect(second.unranked).toBeNull();

  await button(page, 'Play again').click();
  const inherited = async () => (await worldOnScreen(page)).setup.earlier.map(({ replay }) => replay);
  await expect.poll(inherited, PATIENTLY).toEqual([first.digest, second.digest]);
  await page.getByRole('combobox', { name: 'Inherit from' }).selectOption({ label: 'Only my last run' });
  await expect.poll(inherited, PATIENTLY).toEqual([second.digest]);
});

test('a game without a view is played on its state, and leaving the page ends the run', async () => {
  const page = await visitors.open(`${server.url}/play/climb`);
  await untilReady(page);
  await page.keyboard.down('ArrowUp');
  await page
    .getByRole('group', { name: "The game's state" })
    .getByText(/"height": [2-9]\d/)
    .waitFor();
  await page.getByRole('link', { name: 'Library' }).click();
  const card = page.getByRole('listitem').filter({ hasText: 'climb run' });
  await card.getByText('Verified').waitFor();
  expect(await card.getByText('Unfinished').count()).toBe(0);
});

describe('taking over', () => {
  test('a branch verifies, equals its parent up to the branch, and is one click from the comparison', async () => {
    const parentId = await walkAndFinish(await openWalk(), 90);
    const page = await visitors.open(`${server.url}/r/${parentId}?t=75`);
    await expect.poll(() => tickOnScreen(page), PATIENTLY).toBe(75);
    const atBranch = await stateOnScreen(page);
    await button(page, 'Take over').click();
    await page.getByRole('heading', { name: 'Take over at 0:01' }).waitFor();
    expect(await stateOnScreen(page)).toEqual(atBranch);
    await holdKey(page, 'ArrowLeft', 50);
    await page.keyboard.press('Enter');

    const info = await server.settled(await resultId(page));
    const { digest } = await server.info(parentId);
    expect(info).toMatchObject({ status: 'verified', parent: { digest, tick: 75 } });
    const [parent, branch] = await Promise.all([parentId, info.id].map((id) => storedReplay(server, id)));
    expect(entriesBetween(branch.inputs, 0, 75)).toEqual(entriesBetween(parent.inputs, 0, 75));
    expect(branch.checkpoints.slice(0, 2)).toEqual(parent.checkpoints.slice(0, 2));
    expect(info.outcome.score).toBeLessThan(atBranch.world.x);
    await page.getByRole('link', { name: 'Compare with the original' }).click();
    await page.waitForURL(new RegExp(`/diff/${parentId}/${info.id}`));
  });

  test('a wrong link, game or tick gets a plain message', async () => {
    const page = await openWalk();
    const id = await walkAndFinish(page);
    const { ticks } = await server.info(id);
    const cases = {
      '/play/chess': 'There is no game "chess" here',
      '/play/walk?from=AAAAAAAAAAAAAAAAAAAAAA': 'There is no replay with this link',
      [`/play/climb?from=${id}`]: 'This is a replay of walk, not of climb.',
      [`/play/walk?from=${id}&t=soon`]: `There is no tick soon: this replay has ticks 0 to ${ticks}.`,
      [`/play/walk?from=${id}&t=0x1`]: 'There is no tick 0x1',
      [`/play/walk?from=${id}&t=${ticks}`]: `The game is over at tick ${ticks}.`,
      '/no/such/place': 'Check that the whole link was copied.',
    };
    for (const [path, message] of Object.entries(cases)) {
      await page.goto(server.url + path);
      expect(await page.getByRole('alert').innerText()).toContain(message);
    }
  });
});

test('a tab left open across a rule change uploads a replay that verifies, and its branch keeps the old rules', async () => {
  const path = outsideGame('walk');
  const source = readFileSync(path, 'utf8');
  const own = await startServer({ shipped: false, games: [path] });
  try {
    const page = await openWalk(own.url);
    await holdKey(page, 'ArrowRight', 10);
    writeFileSync(path, source.replace('STRIDE = 1;', 'STRIDE = ;'));
    await page
      .getByRole('alert')
      .getByText(/game\.ts:3/)
      .waitFor();
    writeFileSync(path, source.replace('STRIDE = 1;', 'STRIDE = 1000;'));
    await page.getByText('This run keeps the rules that it began with').waitFor();
    const old = await own.info(await walkAndFinish(page));
    expect(old.outcome.score).toBeLessThan(1000);

    await button(page, 'Play again').click();
    await button(page, 'Start').waitFor();
    const fresh = await own.info(await walkAndFinish(page));
    expect(fresh.outcome.score).toBeGreaterThan(1000);

    await page.goto(`${own.url}/play/walk?from=${old.id}&t=5`);
    await untilReady(page);
    expect((await own.info(await walkAndFinish(page))).cartridge).toEqual(old.cartridge);
  } finally {
    await own.close();
  }
});

test("the doctor's findings appear after a save, as text, and go with the next save", async () => {
  const rules = outsideGame('walk');
  const own = await startServer({ shipped: false, games: [rules] });
  onTestFinished(own.close);
  const page = await openWalk(own.url);
  const source = readFileSync(rules, 'utf8');
  writeFileSync(rules, `${source}\nif (Date.now() < 0) Math.random();`);
  const notice = page.getByRole('status').filter({ hasText: 'The doctor found 3 problems' });
  await notice.getByText(/game\.ts:\d+:\d+: Math\.random differs on every run/).waitFor();
  // The game's own debug command throws this.
  expect(await notice.getByRole('listitem').last().textContent()).toContain('the <i>bridge</i> fell');
  writeFileSync(rules, source);
  await notice.waitFor({ state: 'detached' });
});
