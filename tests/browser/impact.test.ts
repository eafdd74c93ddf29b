import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { finishReport, openReport } from '../../server/service/impact/run.ts';
import { openJobRunner } from '../../server/service/startup/job-runner.ts';
import { buildCartridge } from '../../server/tools/build/build.ts';
import { expectAccessible, overPlainHttp, PATIENTLY, PHONE, pasted, useBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/cli.ts';
import { rowsOf } from '../support/compared.ts';
import { recorderOf, TOYS } from '../support/impact.ts';
import { startServer } from '../support/server.ts';

const visitors = useBrowser();

test('the page fills in as the report runs, and links each example for those who may see it', async () => {
  const folder = scratchFolder(TOYS);
  const server = await startServer({ shipped: false, games: [join(folder, 'old.ts')] });
  onTestFinished(server.close);
  const { typed } = await recorderOf(join(folder, 'old.ts'));
  const runs = [
    typed(90),
    typed(100, 'right', 70),
    typed(200, 'right', 80),
    typed(90, 'jump', 5),
    typed(90, 'left', 9),
  ];
  const ids = [];
  for (const file of runs) ids.push(await server.upload(file));
  const runner = await openJobRunner({ data: server.data, threads: 1 });
  onTestFinished(runner.close);
  const cartridge = await buildCartridge(join(folder, 'new.ts'));
  const command = ['impact', '--against', 'my game.ts'];
  const { id } = await openReport(runner.store, { cartridge, ignore: [], selection: {}, command });

  const page = await visitors.open(`${server.url}/impact/${id}`);
  await page.getByRole('status').filter({ hasText: '0 of 5 replays have run' }).waitFor();
  await finishReport(runner, id);
  await page.getByRole('heading', { name: '4 of 5 replays changed' }).waitFor();
  expect(await page.getByRole('region', { name: 'Replays by class' }).innerText()).toMatch(
    /Identical\s+1 20%[\s\S]+State only\s+2 40%[\s\S]+Behaviour\s+1 20%[\s\S]+Crash\s+1 20%/,
  );
  const columns = page.getByRole('list', { name: 'When the divergences begin' }).getByRole('listitem');
  expect(await columns.evaluateAll((all) => all.map(({ title }) => title))).toEqual([
    '0:00 to 0:01: 1 crash, 1 behaviour',
    '0:01 to 0:02: 2 state only',
  ]);
  await page.getByText('not a balance result').waitFor();
  await expectAccessible(page);

  const group = page.getByRole('region', { name: 'State only: world.stock.pear' });
  await group.getByRole('button', { name: 'Make it a golden' }).press('Enter');
  await page.getByText('Copied.').waitFor();
  expect(await pasted(page)).toBe(`npx retick impact --against 'my game.ts' --golden=${ids[1]}`);
  await group.getByRole('link', { name: 'Compare' }).press('Enter');
  await page.getByRole('heading', { name: 'First difference at tick 70' }).waitFor();
  await expect.poll(() => rowsOf(page, 'Changes at the playhead'), PATIENTLY).toEqual([['world.stock.pear', '2', '3']]);

  const stranger = await visitors.open(overPlainHttp(`${server.url}/impact/${id}`), PHONE);
  await stranger.getByRole('heading', { name: '4 of 5 replays changed' }).waitFor();
  expect(await stranger.getByText('Unlisted', { exact: true }).count()).toBe(3);
  expect(await stranger.getByRole('link', { name: 'Compare' }).count()).toBe(0);
  await expectAccessible(stranger);
  await stranger.goto(`${server.url}/impact/${'x'.repeat(22)}`);
  await stranger.getByRole('alert').filter({ hasText: 'There is no report with this link' }).waitFor();
});
