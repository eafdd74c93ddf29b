import { expect, test } from 'vitest';
import { PHONE, pasted, useBrowser } from '../../support/browser.ts';
import hive from '../../support/hive/game.ts';
import { play, sendSession } from '../../support/sessions.ts';
import { button, expectTick, panel, queryOf, tickShown, until, useHive } from './support.ts';

const visitors = useBrowser();
const lab = useHive();

async function share(page, name: string): Promise<void> {
  await button(page, 'Share').click();
  await page.getByText(name, { exact: true }).click();
}

test('the address holds the filters and the speed, and so does the embed code, which fits its page', async () => {
  const page = await visitors.open(`${lab.url}?t=1000&panels=events,changes`);
  const search = page.getByRole('searchbox', { name: 'Search events' });
  const rows = () => page.getByRole('listbox', { name: 'Events' }).getByRole('option').allInnerTexts();
  await until(async () => (await rows()).length).toBeGreaterThan(5);
  await search.fill('door & co');
  await page.getByText('No event matches.').waitFor();
  await search.fill('open');
  await page.getByRole('combobox', { name: 'Kind of event' }).selectOption('machine.transition');
  await page.getByRole('searchbox', { name: 'Filter changes' }).fill('machines');
  await page.getByRole('combobox', { name: 'Speed' }).selectOption('4');
  const query = { t: '1000', speed: '4', search: 'open', kind: 'machine.transition', changes: 'machines' };
  await until(() => queryOf(page)).toEqual({ ...query, panels: 'events,changes' });
  const filtered = await rows();
  expect(filtered.length).toBeGreaterThan(0);

  await page.reload();
  await until(rows).toEqual(filtered);
  expect(await search.inputValue()).toBe('open');
  expect(await page.getByRole('searchbox', { name: 'Filter changes' }).inputValue()).toBe('machines');
  expect(await page.getByRole('combobox', { name: 'Speed' }).inputValue()).toBe('4');

  await share(page, 'Embed');
  const code = await page.getByRole('textbox', { name: 'Embed code' }).inputValue();
  const blog = await page.context().newPage();
  await blog.route('**/blog', (route) => route.fulfill({ contentType: 'text/html', body: `<body>${code}` }));
  await blog.setViewportSize({ width: 360, height: 700 });
  await blog.goto(`${lab.server.url}/blog`);
  expect((await blog.locator('iframe').boundingBox()).width).toBe(344);
  await until(() => tickShown(blog.frameLocator('iframe'))).toBe(1000);
});

test('while following live, the link to this tick has the tick, and the address goes on following', async () => {
  const { cartridge } = await lab.server.json('/api/games/hive');
  const id = await sendSession(
    lab.server,
    play({ game: hive, cartridge: cartridge.hash, seconds: 3, unfinished: true }),
  );
  const page = await visitors.open(`${lab.server.url}/r/${id}`);
  await expectTick(page, 180);
  await share(page, 'Copy link to this tick');
  await until(() => pasted(page)).toBe(`${lab.server.url}/r/${id}?t=180`);
  expect(queryOf(page)).toEqual({});
});

test('each panel opens in sight, with room to read it', async () => {
  const expectInSight = async (page, name: string, minHeight: number) => {
    await until(async () => {
      const { y, height } = await panel(page, name).boundingBox();
      return y >= 0 && y + height <= page.viewportSize().height && height >= minHeight;
    }).toBe(true);
  };
  const desk = await visitors.open(`${lab.url}?t=1000`);
  const phone = await visitors.open(`${lab.url}?t=1000`, PHONE);
  for (const name of ['State', 'Changes', 'Machines']) {
    for (const page of [desk, phone]) {
      await button(page, name).click();
      await expectInSight(page, name, 280);
    }
  }
  for (const name of ['Events', 'State', 'Changes']) await expectInSight(desk, name, 280);
  await expectInSight(desk, 'Timeline', 100);
});

test('each part of an address that cannot be used is named, and the rest takes effect', async () => {
  const page = await visitors.open(`${lab.url}?t=9&tick=5&speed=7&loop=x&select=a..b&panels=evnts,state&plot=a&plot=b`);
  await page.getByRole('status').filter({ hasText: 'Part of this link was ignored' }).waitFor();
  expect(
    await page.locator('rt-address-notice').evaluate(({ shadowRoot }) => shadowRoot.textContent.match(/".*?"/g)),
  ).toEqual(['"tick"', '"7"', '"x"', '"a..b"', '"evnts"']);
  await expectTick(page, 9);
  await panel(page, 'State').waitFor();
});
