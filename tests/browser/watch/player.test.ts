import { expect, test } from 'vitest';
import { createRandom, Timeline } from '../../../engine/index.ts';
import { expectAccessible, PHONE, stateOnScreen, useBrowser } from '../../support/browser.ts';
import hive from '../../support/hive/game.ts';
import {
  button,
  expectTick,
  goToTick,
  hiveReplay,
  panel,
  picture,
  queryOf,
  slider,
  TICKS,
  tickShown,
  until,
  useHive,
} from './support.ts';

const visitors = useBrowser();
const lab = useHive();
const ALL_PANELS = 'panels=timeline,plots,events,state,changes,machines&plot=world.x';

test('a link plays at once, and the keys of a video player work', async () => {
  const page = await visitors.open(lab.url);
  await until(() => tickShown(page)).toBeGreaterThan(0);
  await page.keyboard.press('Space');
  await button(page, 'Play').waitFor();
  const steps = [
    ['Home', 0],
    ['l', 600],
    ['ArrowRight', 900],
    ['Shift+ArrowLeft', 840],
    ['.', 841],
    [',', 840],
    ['ArrowLeft', 540],
    ['j', 0],
    ['5', 1800],
    ['n', 2000],
    ['p', 1800],
    ['End', TICKS],
    ['.', TICKS],
  ] as const;
  for (const [key, tick] of steps) {
    await page.keyboard.press(key);
    await expectTick(page, tick);
  }
  await page.keyboard.press('r');
  await until(() => tickShown(page)).toBeLessThan(TICKS - 5);
  expect(await button(page, 'Play in reverse').getAttribute('aria-pressed')).toBe('true');
  await page.keyboard.press('k');
  await button(page, 'Play').waitFor();

  const speed = page.getByRole('combobox', { name: 'Speed' });
  for (let press = 0; press < 3; press++) await page.keyboard.press('<');
  expect(await speed.inputValue()).toBe('0.25');
  for (let press = 0; press < 9; press++) await page.keyboard.press('>');
  expect(await speed.inputValue()).toBe('64');
  await page.keyboard.press('Home');
  await page.keyboard.press('Space');
  await expectTick(page, TICKS);
  await button(page, 'Play').waitFor();

  await page.keyboard.press('f');
  await until(() => button(page, 'Full screen').getAttribute('aria-pressed')).toBe('true');
  await page.keyboard.press('f');
  await until(() => button(page, 'Full screen').getAttribute('aria-pressed')).toBe('false');
  await page.keyboard.press('?');
  await page.getByRole('dialog', { name: 'Keyboard shortcuts' }).waitFor();
  await page.keyboard.press('Home');
  await page.keyboard.press('Escape');
  await page.getByRole('searchbox', { name: 'Search events' }).pressSequentially('j k0');
  expect(await slider(page).getAttribute('aria-valuenow')).toBe(String(TICKS));
});

test('a loop goes round between its marks, and the address holds it', async () => {
  const page = await visitors.open(`${lab.url}?t=600`);
  await expectTick(page, 600);
  await page.keyboard.press('i');
  await goToTick(page, '0:11');
  await page.keyboard.press('o');
  await until(() => queryOf(page)).toEqual({ t: '660', loop: '600-660' });
  await page.reload();
  await expectTick(page, 660);
  await button(page, 'Play').click();
  const seen = await slider(page).evaluate(async (bar) => {
    const ticks = [];
    for (let turns = 0; turns < 2; ) {
      await new Promise(requestAnimationFrame);
      ticks.push(Number(bar.ariaValueNow));
      if (ticks.at(-1) < ticks.at(-2)) turns++;
    }
    return ticks;
  });
  expect(seen.filter((tick) => tick < 600 || tick > 660)).toEqual([]);
  await page.keyboard.press('x');
  await until(() => tickShown(page)).toBeGreaterThan(660);
});

test('after random drags, the pixels and the panels equal those of straight play', async () => {
  const END = 1400;
  const sightOf = async (page) => {
    await expectTick(page, END);
    await panel(page, 'Changes').getByText('in tick 1,400').waitFor();
    await page.getByRole('figure').and(page.locator('[aria-busy=false]')).waitFor();
    const texts = ['State', 'Changes', 'Machines', 'Timeline', 'Plots'].map((name) => panel(page, name).ariaSnapshot());
    return {
      pixels: await picture(page).evaluate((canvas) => canvas.toDataURL()),
      state: await stateOnScreen(page),
      event: await page.getByRole('listbox').getByRole('option', { selected: true }).innerText(),
      lit: await page.locator('[aria-current=true], .taken').allTextContents(),
      texts: await Promise.all(texts),
    };
  };
  // A replay that ends at this tick is how straight play comes to rest exactly there.
  const replay = hiveReplay({ ticks: END, inputs: hiveReplay().inputs.slice(0, 4) });
  const { url } = await lab.add(replay);
  const page = await visitors.open(`${url}?t=0&${ALL_PANELS}`, { viewport: { width: 1440, height: 1000 } });
  await page.getByRole('combobox', { name: 'Speed' }).selectOption('16');
  await button(page, 'Play').click();
  const straight = await sightOf(page);
  expect(straight.state).toEqual(new Timeline(hive, replay).seek(END));

  await page.goto(`${url}?t=0&${ALL_PANELS}`);
  await page.getByRole('figure').waitFor();
  await panel(page, 'Timeline').getByText('right').waitFor();
  const bar = (await slider(page).boundingBox())!;
  const random = createRandom(3);
  for (let drag = 0; drag < 4; drag++) {
    await page.mouse.move(bar.x + random.range(0, bar.width), bar.y + 13);
    await page.mouse.down();
    for (let move = 0; move < 5; move++)
      await page.mouse.move(bar.x + random.range(-20, bar.width), bar.y + 13, { steps: 2 });
    if (drag === 3) await page.mouse.move(bar.x + bar.width + 5, bar.y + 13);
    await page.mouse.up();
  }
  expect(await sightOf(page)).toEqual(straight);
});

test('hovering shows the picture of that tick, and leaves the playhead alone', async () => {
  const page = await visitors.open(`${lab.url}?t=30&panels=none`);
  await expectTick(page, 30);
  await slider(page).hover();
  const tip = page.getByRole('tooltip');
  await until(() => tip.getByRole('img', { name: 'Preview' }).getAttribute('data-tick')).toBe('1800');
  expect(await tip.innerText()).toMatch(/Bee 9 said buzz\s+0:30 · tick 1,800/);
  expect(await tickShown(page)).toBe(30);
});

test('play sounds its events; seeking and muting do not', async () => {
  const page = await visitors.open();
  await page.addInitScript(() => {
    globalThis.notes = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      globalThis.notes++;
      start.call(this, when);
    };
  });
  const notes = () => page.evaluate('notes');
  await page.goto(`${lab.url}?t=44&panels=none`);
  await button(page, 'Next tick').click();
  await expectTick(page, 45);
  await goToTick(page, 890);
  await expectTick(page, 890);
  await button(page, 'Mute').click();
  await button(page, 'Play').click();
  await until(() => tickShown(page)).toBeGreaterThan(910);
  expect(await notes()).toBe(0);
  await page.keyboard.press('m');
  await until(notes).toBeGreaterThan(0);
});

test('the keyboard alone reaches the scrubber, the panels and the share menu', async () => {
  const page = await visitors.open(`${lab.url}?t=0&panels=none`);
  await expectTick(page, 0);
  const tabTo = async (target) => {
    for (let presses = 0; presses < 40; presses++) {
      await page.keyboard.press('Tab');
      if (await target.evaluate((element) => element.matches(':focus'))) return;
    }
    throw new Error(`Tab never reached ${target}.`);
  };
  await tabTo(button(page, 'Share'));
  await page.keyboard.press('Enter');
  await tabTo(button(page, 'Copy link to this tick'));
  await page.keyboard.press('Escape');
  await tabTo(slider(page));
  await page.keyboard.press('ArrowUp');
  await expectTick(page, 300);
  await tabTo(button(page, 'State'));
  await page.keyboard.press('Space');
  await page.keyboard.press('e');
  await tabTo(page.getByRole('listbox', { name: 'Events' }));
  await page.keyboard.press('ArrowDown');
  await expectTick(page, 315);
  await tabTo(page.getByRole('tree'));
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowRight', 'ArrowDown', 'ArrowDown']) await page.keyboard.press(key);
  await until(() => queryOf(page)).toMatchObject({ t: '315', select: 'world.x' });
});

test.each([
  ['a desktop', {}],
  ['a phone', PHONE],
])('with every panel open it fits %s, and axe finds no serious fault', async (_, options) => {
  const page = await visitors.open(`${lab.url}?t=1000&select=world.x&zoom=500-1500&${ALL_PANELS}`, options);
  for (const name of ['Events', 'State', 'Changes', 'Machines', 'Timeline', 'Plots']) await panel(page, name).waitFor();
  await panel(page, 'Changes').getByText('in tick 1,000').waitFor();
  await expectAccessible(page);
});

test('a finger scrubs', async () => {
  const page = await visitors.open(`${lab.url}?t=0`, PHONE);
  await slider(page).tap();
  await expectTick(page, TICKS / 2);
});

test('the embedded player waits to be started, and links back to its tick', async () => {
  const page = await visitors.open(`${lab.server.url}/embed/${lab.id}`, { viewport: { width: 720, height: 480 } });
  await expectTick(page, 0);
  await page.keyboard.press('l');
  await expectTick(page, 600);
  expect(await page.getByRole('navigation').count()).toBe(0);
  await expectAccessible(page);
  const opened = page.context().waitForEvent('page');
  await page.getByRole('link', { name: 'Open in Retick' }).click();
  await expectTick(await opened, 600);
});
