import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { encodeReplay, readReplay } from '../../engine/index.ts';
import { openStore } from '../../server/service/store/store.ts';
import { buildCartridge } from '../../server/tools/build/build.ts';
import { expectAccessible, PATIENTLY, PHONE, pasted, useBrowser } from '../support/browser.ts';
import { writeFiles } from '../support/cli.ts';
import { colourAt, cutAfter, HOSTILE, RACE_VIEW, raceGame, redPng, rowsOf } from '../support/compared.ts';
import { OWNER, startServer, type TestServer } from '../support/server.ts';

const WHITE = [255, 255, 255];
const FIRST = 'Changes at the first difference';
const NOW = 'Changes at the playhead';

const visitors = useBrowser();
const folder = mkdtempSync(join(tmpdir(), 'retick-'));
let server: TestServer;
let straight: string;

/** Holds `right` from each odd entry of `turns` to the next. */
function race(turns: number[], more = {}): Promise<string> {
  const inputs = turns.map((tick, index) => ({ tick, held: index % 2 === 0 ? ['right'] : [] }));
  return server.upload(JSON.stringify({ game: 'race', seed: 1, ticks: 400, inputs, ...more }), OWNER);
}

/** The path that runs `straight` under other code, which has no view of its own. */
async function against(options): Promise<string> {
  writeFiles(folder, { 'other.ts': raceGame(options) });
  const cartridge = await buildCartridge(join(folder, 'other.ts'));
  const store = await openStore({ data: server.data });
  await store.cartridges.put(cartridge, { title: 'Race', served: false }).finally(store.close);
  return `/diff/${straight}/${straight}?against=${cartridge.hash}`;
}

const open = (path: string, options?) => visitors.open(server.url + path, options);
const sees = (page, text: string | RegExp) =>
  expect.poll(() => page.getByRole('region', { name: 'Conclusion' }).innerText(), PATIENTLY).toMatch(text);
const shows = (page, table: string, rows: string[][]) =>
  expect.poll(() => rowsOf(page, table), PATIENTLY).toEqual(rows);
const standsAt = (page, a: number, b = a) =>
  expect
    .poll(
      () =>
        page
          .getByRole('img', { name: /^Picture of/ })
          .evaluateAll((all) => all.map(({ dataset }) => Number(dataset.tick))),
      PATIENTLY,
    )
    .toEqual([a, b]);

beforeAll(async () => {
  writeFiles(folder, {
    'race.ts': raceGame(),
    'race.view.ts': RACE_VIEW,
    'ground.png': await redPng(),
    'plain.ts': raceGame({ id: 'plain' }),
  });
  server = await startServer({ shipped: false, games: ['race.ts', 'plain.ts'].map((name) => join(folder, name)) });
  straight = await race([1]);
});

afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

test('two replays open at their first difference, and move on one scrubber by keyboard alone', async () => {
  const resting = await race([1, 130, 180]);
  await server.edit(resting, { title: HOSTILE });
  const page = await open(`/diff/${straight}/${resting}`);
  await sees(page, /First difference at tick 130[\s\S]+Cause: input/);
  await standsAt(page, 130);
  await shows(page, FIRST, [['world.x', '130', '129']]);
  expect(await page.getByRole('group', { name: 'Side B' }).getByRole('link').innerText()).toBe(HOSTILE);
  await expectAccessible(page);

  await page.keyboard.press(',');
  await page.getByText('The two states are equal here.').waitFor();
  await page.keyboard.press('End');
  await standsAt(page, 400);
  await shows(page, NOW, [
    ['world.x', '400', '350'],
    ['events[0]', '{"tick":400,"type":"gate_passed"}', 'absent'],
  ]);
  expect([await colourAt(page, 'Picture of A', 405), await colourAt(page, 'Picture of B', 355)]).toEqual([
    WHITE,
    WHITE,
  ]);
  await page.keyboard.press('d');
  await standsAt(page, 130);

  const boxes = () =>
    Promise.all(['A', 'B'].map((side) => page.getByRole('img', { name: `Picture of ${side}` }).boundingBox()));
  const [left, right] = await boxes();
  expect(right.x).toBeGreaterThanOrEqual(left.x + left.width);
  await page.keyboard.press('v');
  await page.getByRole('slider', { name: 'Blend from A to B' }).waitFor();
  await expect.poll(async () => new Set((await boxes()).map(({ x }) => x)).size, PATIENTLY).toBe(1);
  await page.getByRole('button', { name: 'Copy link' }).press('Enter');
  await page.getByText('Link copied').waitFor();
  expect(await pasted(page)).toBe(`${server.url}/diff/${straight}/${resting}?t=130&layout=overlay`);
  await page.goBack();
  await page.getByRole('button', { name: 'Side by side', pressed: true }).waitFor();

  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await standsAt(page, 400);
  expect(await page.evaluate(() => window.broken)).toBeUndefined();
});

test('under other rules, a difference that heals is found, and ignoring it finds the next', async () => {
  const rule = 'if (tick === 70) world.glow = 1; else delete world.glow; if (tick === 250) world.birds.shift();';
  const page = await open(await against({ rule }));
  await sees(page, /tick 70[\s\S]+Cause: rules\s+State only/);
  await shows(page, FIRST, [['Fields on one side only'], ['world.glow', 'absent', '1']]);
  await page.getByRole('table', { name: FIRST }).getByRole('button', { name: 'Ignore world.glow' }).click();
  await sees(page, 'tick 250');
  await standsAt(page, 250);
  await shows(page, FIRST, [['world.birds[0] id 0', '{"id":0,"hp":3}', 'absent']]);

  const field = page.getByRole('combobox', { name: 'Path to ignore' });
  await field.fill('birds');
  await field.press('Enter');
  await page.getByRole('alert').filter({ hasText: 'Cannot ignore "birds"' }).waitFor();
  await field.fill('world.brids');
  await field.press('Enter');
  await expect
    .poll(() => page.getByRole('alert').allInnerTexts(), PATIENTLY)
    .toEqual(['world.brids matches nothing in either run.']);
  await field.fill(' world.birds ');
  await field.press('Enter');
  await sees(page, 'The runs are the same');
  await page.reload();
  await sees(page, 'Apart from the ignored paths');
  await page.getByRole('button', { name: 'Do not ignore world.glow' }).click();
  await sees(page, 'tick 70');
});

test('on a phone, different seeds are compared by splits, plots and outcomes', async () => {
  const late = await race([31, 250, 280], { seed: 2, ticks: 380 });
  const page = await open(`/diff/${straight}/${late}`, PHONE);
  await sees(page, 'Different seeds');
  await shows(page, 'Splits', [
    ['Gate passed 1', '0:01.66', '0:02.16', '+0.50', '+0.50'],
    ['Gate passed 2', '0:03.33', '0:03.83', '+0.50', '0.00'],
    ['Gate passed 3', '0:05.00', '0:06.00', '+1.00', '+0.50'],
    ['Gate passed 4', '0:06.66', 'never'],
  ]);
  await shows(page, 'Outcomes', [
    ['Length', '0:06.66', '0:06.33'],
    ['Score', '400', '320'],
    ['Over', 'no', 'no'],
  ]);
  const values = () => page.getByRole('group', { name: 'outcome.score at the playhead' }).innerText();
  await page.getByRole('button', { name: '0:05.00' }).tap();
  await expect.poll(values, PATIENTLY).toMatch(/A\s+300\s+B\s+240/);
  await page.getByRole('button', { name: 'Line both up at Gate passed 3' }).tap();
  await standsAt(page, 300, 360);
  await expect.poll(values, PATIENTLY).toMatch(/A\s+300\s+B\s+300/);
  await page.getByRole('combobox', { name: 'Path to plot' }).fill('world.nothing');
  await page.getByRole('button', { name: 'Plot', exact: true }).tap();
  await page.getByRole('alert').filter({ hasText: 'Neither run ever has a number there.' }).waitFor();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Undo the shift' }).tap();
  await page.keyboard.press('End');
  await standsAt(page, 400, 380);
  await page.getByRole('group', { name: 'Side B' }).getByText('Ended').waitFor();
});

test('Swap keeps both pictures, the layout and the plots', async () => {
  const late = await race([31], { seed: 2 });
  const page = await open(`/diff/${straight}/${late}?t=100&loop=90-200&layout=overlay&blend=20&plot=world.x&shift=30`);
  await standsAt(page, 100, 130);
  await page.getByRole('link', { name: 'Swap' }).click();
  await page.waitForURL(
    `**/diff/${late}/${straight}?t=130&loop=120-230&layout=overlay&blend=80&plot=world.x&shift=-30`,
  );
  await standsAt(page, 130, 100);
});

test('of two dropped files, the cut one is named, and nothing is claimed of its end', async () => {
  const file = Buffer.from(await server.file(straight));
  const page = await open('/library');
  await page.locator('rt-file-drop input').setInputFiles([
    { name: 'whole.retick', mimeType: '', buffer: file },
    { name: 'cut.retick', mimeType: '', buffer: cutAfter(file, 240) },
  ]);
  await page.getByText('B is cut short: "cut.retick" stops at tick 240').waitFor();
  await page.getByRole('group', { name: 'Side A' }).getByText('whole.retick').waitFor();
  await expect
    .poll(async () => (await rowsOf(page, 'Splits')).at(-1), PATIENTLY)
    .toEqual(['Gate passed 4', '0:06.66', 'unknown']);
  expect((await rowsOf(page, 'Outcomes')).at(-1)).toEqual(['Over', 'no', 'unknown']);
});

test('each other cause is named', async () => {
  const page = await visitors.open();
  const cases = [
    [`/diff/${straight}/${await race([1], { setup: { start: 5 } })}`, /Cause: setup[\s\S]+B has \{"start":5\}/],
    [`/diff/${straight}/${await race([1], { ticks: 90 })}`, /The same until B ends[\s\S]+tick 90/],
    [await against({ rule: "if (tick === 77) throw new Error('flat tyre');" }), /B fails at tick 77[\s\S]+flat tyre/],
    [await against({ score: '2 * world.x' }), 'The runs differ only in how they end'],
  ];
  for (const [path, conclusion] of cases) {
    await page.goto(server.url + path);
    await sees(page, conclusion);
  }
});

test('after drags both ways, the pictures and the panels are those of a link to that tick', async () => {
  const path = `/diff/${straight}/${await race([1, 60, 200])}`;
  const page = await open(`${path}?t=0`);
  const scrubber = page.getByRole('slider', { name: 'Position' });
  const { x, y, width, height } = await scrubber.boundingBox();
  await scrubber.hover();
  await page.mouse.down();
  for (const share of [0.9, 0.05, 1, 0.3, 0.75, 0, 0.62])
    await page.mouse.move(x + share * width, y + height / 2, { steps: 3 });
  await page.mouse.up();
  const tick = Number(await scrubber.getAttribute('aria-valuenow'));
  const onScreen = async () => {
    await standsAt(page, tick);
    await shows(page, NOW, [['world.x', String(tick), String(tick - 140)]]);
    return page.getByRole('img', { name: /^Picture of/ }).evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
  };
  const dragged = await onScreen();
  await page.waitForURL(`**${path}?t=${tick}`);
  await page.reload();
  expect(await onScreen()).toEqual(dragged);
});

test('a side that desyncs, or whose rules never return, is named', async () => {
  const { replay } = readReplay(await server.file(straight));
  replay.checkpoints[2] ^= 1;
  const page = await open(`/diff/${straight}/${await server.upload(encodeReplay(replay))}`);
  await page.getByRole('status').filter({ hasText: 'B does not match its checkpoint at tick 120' }).waitFor();
  await page.clock.install();
  await page.goto(server.url + (await against({ rule: 'while (tick === 99);' })));
  const alerts = async () => {
    await page.clock.fastForward(11_000);
    return page.getByText('One may be in an endless loop').allInnerTexts();
  };
  await expect.poll(alerts, PATIENTLY).toEqual([expect.stringContaining('The rules of B have not answered')]);
});

test('a game without a view shows its state, as text', async () => {
  const plain = await race([1], { game: 'plain' });
  const page = await open(`/diff/${plain}/${plain}?t=7`);
  const world = () => page.getByRole('region', { name: 'World of B' }).innerText();
  await expect.poll(world, PATIENTLY).toContain('"x": 7');
  expect(await world()).toContain(JSON.stringify(HOSTILE));
});

test('wrong links, other games, bad addresses and a lost server get plain messages', async () => {
  const page = await visitors.open();
  const cases = [
    [`/diff/${straight}/${await race([1], { game: 'plain' })}`, 'These are replays of different games'],
    [`/diff/${straight}/${'x'.repeat(22)}`, 'There is no replay at the second of these two links.'],
    [`/diff/cut/${straight}`, 'There is no replay at the first of these two links.'],
    [`/diff/${straight}/${straight}?against=${'0'.repeat(64)}`, 'This server does not have the cartridge'],
    [await against({ id: 'other' }), 'Side B cannot be played. This is a replay of race, not of other.'],
    [`/diff/${straight}/${straight}?t=401`, 'There is no tick 401'],
    [`/diff/${straight}/${straight}?t=soon&ignore=x`, /"soon", is not a whole number/],
  ];
  for (const [path, message] of cases) {
    await page.goto(server.url + path);
    await expect(page.getByText(message).waitFor()).resolves.toBeUndefined();
  }
  await page.route('**/api/**', (route) => route.abort());
  await page.reload();
  await page.getByRole('alert').filter({ hasText: 'The server cannot be reached' }).waitFor();
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  await sees(page, 'The runs are the same');
});
