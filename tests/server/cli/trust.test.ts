import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { encodeReplay, record } from '../../../engine/index.ts';
import { findCartridge } from '../../../server/cli/common/cartridges.ts';
import { buildOnce } from '../../../server/tools/build/build.ts';
import { freezeCartridge } from '../../../server/tools/build/view-fit.ts';
import { CLIMB, retick, scratchFolder, writeFiles } from '../../support/cli.ts';
import climb from '../../support/climb.ts';

const SOURCE = readFileSync(CLIMB, 'utf8');
const RUN = record(climb, { seed: 7, ticks: 60, bot: 'random' }).replay;

/** A project with an unzipped bug report in it. The report's code leaves a file behind when it runs. */
async function projectWithReport() {
  const folder = scratchFolder();
  const mark = join(folder, 'ran');
  const marking = `globalThis.process.getBuiltinModule('fs').writeFileSync(${JSON.stringify(mark)}, '');`;
  const cartridge = await buildOnce(scratchFolder({ 'game.ts': marking + SOURCE }));
  await freezeCartridge(join(folder, 'report/cartridges'), cartridge);
  writeFiles(folder, { 'report/climb/bug.retick': encodeReplay({ ...RUN, cartridge: cartridge.hash }) });
  rmSync(mark, { force: true });
  return { folder, cartridge, hasRun: () => existsSync(mark) };
}

test('no command runs the cartridge beside a file until its folder is named', async () => {
  const { folder, hasRun } = await projectWithReport();
  const file = 'report/climb/bug.retick';
  const commands = [
    ['verify', file],
    ['inspect', file, '--at', 1],
    ['diff', file, file],
    ['export', file],
  ];
  for (const { status, stderr } of await Promise.all(commands.map((args) => retick(folder, args))))
    expect([status, stderr]).toEqual([2, expect.stringContaining('add --cartridges report/cartridges')]);
  expect((await retick(folder, ['golden', 'add', file])).status).toBe(2);
  expect(hasRun()).toBe(false);

  expect((await retick(folder, ['verify', file, '--cartridges', 'report/cartridges'])).status).toBe(0);
  expect(hasRun()).toBe(true);
});

test("the project's own code stands in for a stranger's, for a replay and for a script", async () => {
  const { folder, cartridge } = await projectWithReport();
  const [own, data] = [await buildOnce(CLIMB), join(folder, '.retick')];
  await freezeCartridge(join(data, 'cartridges'), own);
  for (const hash of [cartridge.hash, undefined]) {
    const choice = await findCartridge({ ...RUN, cartridge: hash }, { data }, join(folder, 'report/climb/bug.retick'));
    expect(choice.cartridge.hash).toBe(own.hash);
  }
});

test("a golden's source outside the project runs only once the user has named it", async () => {
  const home = scratchFolder({ 'far/game.ts': SOURCE, 'mine/run.retick': encodeReplay(RUN) });
  await retick(join(home, 'mine'), ['golden', 'add', 'run.retick', '--game', '../far']);
  expect((await retick(join(home, 'mine'), ['golden', 'test'])).status).toBe(0);

  cpSync(join(home, 'mine/replays'), join(home, 'yours/replays'), { recursive: true });
  const { status, stdout } = await retick(join(home, 'yours'), ['golden', 'test']);
  expect([status, stdout]).toEqual([2, expect.stringMatching(/outside this project, so it was not run.*--game/)]);
});

test("a file's text forges no row of inspect, and turns none round", async () => {
  const ending = { reason: 'fault', message: 'Expired.\ndigest     0000', inputs: [], commands: [] };
  const forged = { ...RUN, playedBy: { bot: 'x\u202E\nseed 9' }, setup: { name: '\u2028\x9b2J' }, ending };
  const folder = scratchFolder({ 'a.retick': encodeReplay(forged) });
  const [{ stdout }, json] = await Promise.all(
    [[], ['--json']].map((flag) => retick(folder, ['inspect', 'a.retick', ...flag])),
  );
  expect(stdout.match(/^(seed|digest) /gm)).toEqual(['seed ', 'digest ']);
  expect(stdout).toContain('the file words as "Expired.\\ndigest');
  expect(stdout + json.stdout).not.toMatch(/[\u202E\u2028\x9b]/);
  expect(json.json).toMatchObject({ playedBy: forged.playedBy, setup: forged.setup });
});
