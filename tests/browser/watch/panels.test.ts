import { expect, test } from 'vitest';
import { record } from '../../../engine/index.ts';
import { useBrowser } from '../../support/browser.ts';
import climb from '../../support/climb.ts';
import { SPIKE_TICK } from '../../support/hive/game.ts';
import { button, expectTick, goToTick, hiveReplay, panel, queryOf, tickShown, until, useHive } from './support.ts';

const visitors = useBrowser();
const lab = useHive();

test("a panel's code is fetched when it is opened", async () => {
  const page = await visitors.open();
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(...(/\w+(?=-panel-)/.exec(request.url()) ?? [])));
  await page.goto(`${lab.url}?t=5&panels=none`);
  await expectTick(page, 5);
  expect(fetched).toEqual([]);
  await button(page, 'Machines').click();
  await panel(page, 'Machines').waitFor();
  expect(fetched).toEqual(['machines']);
});

test('the event list follows the playhead, searches and jumps, and Back returns', async () => {
  const page = await visitors.open(`${lab.url}?t=3000&panels=events`);
  const rows = page.getByRole('listbox', { name: 'Events' }).getByRole('option');
  await until(() => rows.and(page.locator('[aria-selected=true]')).innerText()).toContain('Bee 15 said buzz');
  const search = page.getByRole('searchbox', { name: 'Search events' });
  await search.fill('  SAID 12 bee ');
  await until(() => rows.count()).toBe(1);
  await rows.click();
  await expectTick(page, 2400);
  await search.fill('door');
  await page.getByRole('combobox', { name: 'Kind of event' }).selectOption('machine.transition');
  await rows.filter({ hasText: 'day → door.open' }).click();
  await expectTick(page, 1000);
  await search.fill('wasp');
  await page.getByText('No event matches.').waitFor();
  await page.goBack();
  await expectTick(page, 2400);
  await page.goBack();
  await expectTick(page, 3000);
  await page.goForward();
  await expectTick(page, 2400);
});

test('the tree pages a long list, and a selection follows its entity and survives a reload', async () => {
  const page = await visitors.open(`${lab.url}?t=0&panels=state`);
  const item = (name: RegExp) => page.getByRole('treeitem', { name });
  await item(/^bees \[250 items\]/).click();
  await item(/Show more \(150 left\)/).click();
  await item(/^#150 /).click();
  await item(/^id 150/).click();
  await goToTick(page, 1000);
  await item(/^bees \[245 items\]/).waitFor();
  await until(() => queryOf(page)).toMatchObject({ t: '1000', select: 'world.bees[#150].id' });
  await page.reload();
  expect(await page.getByRole('treeitem', { selected: true }).innerText()).toMatch(/^id\s+150$/);
  await page.goBack();
  await expectTick(page, 0);
  expect(await page.getByRole('textbox', { name: 'Selected path' }).inputValue()).toBe('world.bees[#150]');
});

test('next and previous change find a value that differs for one tick only', async () => {
  const page = await visitors.open(`${lab.url}?t=0&select=world.spike`);
  const go = async (name: string, tick: number) => {
    await button(page, name).click();
    await expectTick(page, tick);
  };
  await go('Next change', SPIKE_TICK);
  await go('Next change', SPIKE_TICK + 1);
  await button(page, 'Next change').click();
  await page.getByText('It does not change after this tick.').waitFor();
  await goToTick(page, 3600);
  await go('Previous change', SPIKE_TICK + 1);
  await go('Previous change', SPIKE_TICK);
  const path = page.getByRole('textbox', { name: 'Selected path' });
  await path.fill('world.bees[');
  await path.press('Enter');
  await page.getByText('"world.bees[" is not a path.').waitFor();
  await path.fill(' machines.day.value.door ');
  await path.press('Enter');
  await go('Next change', 2000);
});

test('a plot covers the whole run, spikes included', async () => {
  const page = await visitors.open(`${lab.url}?t=250&select=world.spike`);
  await button(page, 'Plot this value').click();
  await page.getByRole('figure', { name: 'world.spike' }).getByText('0 to 99').waitFor();
  await page.getByRole('textbox', { name: 'Path to plot' }).fill('world.x');
  await button(page, 'Add plot').click();
  const figure = page.getByRole('figure', { name: 'world.x' });
  await until(() => figure.innerText()).toMatch(/151\s+0 to 300/);
  await until(() =>
    figure
      .locator('canvas')
      .evaluate((canvas) => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)),
  ).toBe(true);
  await button(page, 'Remove the plot of world.spike').click();
  await until(() => new URL(page.url()).searchParams.getAll('plot')).toEqual(['world.x']);
});

test('what changed in a tick names its input and events, and one death is one change', async () => {
  const page = await visitors.open(`${lab.url}?t=200&panels=changes`);
  const changes = page.getByRole('list', { name: 'Changed values' }).getByRole('button');
  await until(() => changes.count()).toBe(3);
  const listed = (await changes.allInnerTexts()).map((text) => text.replace(/\s+/g, ' '));
  expect(listed).toContain('world.x 100 → 101');
  expect(listed).toContainEqual(expect.stringMatching(/^world\.bees\[#\d+\]\.x \d+ → \d+$/));
  expect(listed).toContainEqual(expect.stringMatching(/^world\.bees\[#1\] removed \{id: 1,/));
  expect(await page.getByRole('list', { name: 'Inputs and events' }).innerText()).toMatch(
    /Input\s+right\s+Event\s+Bee 1 said buzz/,
  );
  await changes.filter({ hasText: 'world.x' }).click();
  expect(await page.getByRole('treeitem', { selected: true }).innerText()).toMatch(/^x\s+101$/);
});

test('a statechart lights its active states, and a state leads to its next entry', async () => {
  const page = await visitors.open(`${lab.url}?t=0&panels=machines`);
  const lit = () =>
    page
      .getByRole('group', { name: 'Statechart of day' })
      .locator('[aria-current]')
      .evaluateAll((states) => states.map((state) => state.ariaLabel));
  await until(lit).toEqual(['sky', 'sky.light', 'door', 'door.shut']);
  await button(page, 'sky.dark').click();
  await expectTick(page, 600);
  await until(lit).toEqual(['sky', 'sky.dark', 'door', 'door.shut']);
  await goToTick(page, 1000);
  await until(lit).toEqual(['sky', 'sky.light', 'door', 'door.open']);
  await button(page, 'door.burnt').click();
  await page.getByText('day never enters door.burnt').waitFor();
});

test('the timeline shows lanes and held inputs, and zooms, scrubs and sets the loop', async () => {
  const page = await visitors.open(`${lab.url}?t=1005&panels=timeline`);
  const lanes = page.getByRole('list', { name: 'Lanes' }).getByRole('listitem');
  await until(async () => (await lanes.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim())).toEqual([
    'Milestones',
    'sky light',
    'door open',
    'right',
    'door held',
  ]);
  const canvas = (await panel(page, 'Timeline').locator('canvas').boundingBox())!;
  const sky = (await lanes.nth(1).boundingBox())!;
  const point = (share: number) => page.mouse.move(canvas.x + canvas.width * share, sky.y + 9);
  await point(0.2);
  await until(() => page.getByRole('tooltip').innerText()).toContain('sky: dark');
  await point(0.5);
  await page.mouse.wheel(0, -250);
  await until(() => queryOf(page).zoom).toMatch(/^(89\d|90\d)-(269\d|270\d)$/);
  await button(page, 'Show the whole replay').click();
  await goToTick(page, 1800);
  await button(page, 'Zoom in').click();
  await page.keyboard.press('+');
  await until(() => queryOf(page).zoom).toBe('1350-2250');
  await point(0.1);
  await page.mouse.down();
  await point(0.25);
  await page.mouse.up();
  await until(async () => Math.abs((await tickShown(page)) - 1575)).toBeLessThan(3);
  await page.keyboard.down('Shift');
  await page.mouse.down();
  await point(0.75);
  await page.mouse.up();
  await page.keyboard.up('Shift');
  await until(() => queryOf(page).loop).toMatch(/^157\d-202\d$/);
  await page.keyboard.press('End');
  await until(() => queryOf(page).zoom).toBe('2700-3600');
});

test('titles, state strings and paths stay text', async () => {
  const motto = '<img src=x id=planted> &amp; "quoted"';
  const { id, url } = await lab.add(hiveReplay({ setup: { motto } }), 'a'.repeat(32));
  await lab.server.edit(id, { title: motto }, 'a'.repeat(32));
  const query = new URLSearchParams({
    t: '200',
    panels: 'events,state,changes,plots',
    plot: `world[${JSON.stringify(motto)}]`,
  });
  const page = await visitors.open(`${url}?${query}`);
  expect(await page.getByRole('heading', { level: 1, name: 'planted' }).innerText()).toBe(motto);
  expect(await page.title()).toBe(`${motto} · Retick`);
  await page.getByRole('treeitem', { name: `motto ${JSON.stringify(motto)}` }).waitFor();
  await page.getByRole('option', { name: `Bee 1 said ${motto}` }).waitFor();
  await panel(page, 'Changes').getByText(`Bee 1 said ${motto}`).waitFor();
  await page.getByRole('figure').getByText('No number here').waitFor();
  expect(await page.locator('#planted').count()).toBe(0);
});

test('a game without a view is shown by the inspector', async () => {
  const { replay, outcome } = record(climb, { seed: 7, ticks: 600, bot: 'random' });
  const page = await visitors.open(`${(await lab.add(replay)).url}?t=0`);
  await page.getByRole('treeitem', { name: 'coins 0' }).waitFor();
  await page.keyboard.press('End');
  await page.getByRole('treeitem', { name: `coins ${outcome.score}` }).waitFor();
  expect(outcome.score).toBeGreaterThan(0);
});
