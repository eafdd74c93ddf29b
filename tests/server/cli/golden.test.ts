import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLIMB, retick, scratchFolder, writeFiles } from '../../support/cli.ts';

const SOURCE = readFileSync(CLIMB, 'utf8').replace('coins: 0', "coins: 0, sign: '<up>'");
const SCRIPT = JSON.stringify({ game: 'climb', seed: 7, ticks: 300, inputs: [{ tick: 100, held: ['up'] }] });

test('golden test fails on a folder without goldens', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'replays'));
  const { status, json } = await retick(folder, ['golden', 'test', '--json']);
  expect([status, json.message]).toEqual([2, expect.stringContaining('There are no goldens in replays')]);
});

test('a project that has been moved is tested against its own code, and gets a report', async () => {
  const home = scratchFolder({ 'old/my game/game.ts': SOURCE, 'old/Côte 1.json': SCRIPT });
  await retick(join(home, 'old'), ['golden', 'add', 'Côte 1.json', '--game', 'my game', '--dir', 'kept']);
  renameSync(join(home, 'old'), join(home, 'new'));
  const folder = join(home, 'new');
  const args = ['golden', 'test', '--dir', 'kept', '--report', 'out', '--json'];
  const page = join(folder, 'out/climb/Côte-1.html');

  writeFiles(folder, { 'my game/game.ts': SOURCE.replace('world.height += 1', `world.sign = '"&<down>'`) });
  const failing = await retick(folder, args);
  const junit = readFileSync(join(folder, 'out/junit.xml'), 'utf8');
  expect(failing.status).toBe(1);
  expect(failing.json).toMatchObject([
    { name: 'Côte-1', ok: false, tick: 100, changes: [{ path: 'world.height' }, { a: '<up>', b: '"&<down>' }] },
  ]);
  expect(failing.json[0].command).toBe(
    "npx retick diff 'kept/climb/Côte-1.retick' --against 'my game/game.ts' --cartridges kept/cartridges --open",
  );
  expect(junit).toContain('<testsuite name="climb" tests="1" failures="1"');
  expect(junit).toContain('<failure message="climb/Côte-1 first differs at tick 100"');
  expect(junit).toContain('&amp;&lt;down&gt;');
  expect(readFileSync(page, 'utf8')).toContain('"query":"t=100');

  writeFiles(folder, { 'my game/game.ts': SOURCE });
  writeFileSync(join(folder, 'kept/climb/broken.golden.json'), '{}');
  const passing = await retick(folder, args);
  expect(passing.status).toBe(2);
  expect(passing.json).toMatchObject([
    { name: 'Côte-1', ok: true, tick: null, changes: [] },
    { name: 'broken', ok: false, problem: expect.stringContaining('broken.retick') },
  ]);
  expect(existsSync(page)).toBe(false);
});

test("golden add takes a game's code from its other goldens", async () => {
  const folder = scratchFolder({ 'game.ts': SOURCE, 'run.json': SCRIPT });
  await retick(folder, ['golden', 'add', 'run.json', '--game', '.']);
  await retick(folder, ['golden', 'add', 'run.json', '--name', 'again']);
  expect(JSON.parse(readFileSync(join(folder, 'replays/climb/again.golden.json'), 'utf8')).source).toBe(
    '../../game.ts',
  );
});

test('on GitHub Actions a failing golden is annotated at its file, and the summary has its tick, field and values', async () => {
  const home = scratchFolder({ 'games/a,b/game.ts': SOURCE, 'games/a,b/run.json': SCRIPT, 'summary.md': 'Earlier.\n' });
  const folder = join(home, 'games/a,b');
  await retick(folder, ['golden', 'add', 'run.json', '--game', '.']);
  writeFiles(folder, { 'game.ts': SOURCE.replace('world.height += 1', "world.sign = '100% `up` | <b>\\n::debug::x'") });
  const env = { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: home, GITHUB_STEP_SUMMARY: join(home, 'summary.md') };
  const { status, stderr, json } = await retick(folder, ['golden', 'test', '--json'], env);

  const commands = stderr.split('\n').filter((line) => line.trimStart().startsWith('::'));
  expect([status, json.length, commands.length]).toEqual([1, 1, 1]);
  expect(commands[0]).toMatch(
    /^::error file=games\/a%2Cb\/replays\/climb\/run\.retick,title=climb\/run first differs at tick 100::.*%0A.*100%25/,
  );
  const summary = readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8');
  expect(summary).toMatch(/^Earlier\.\n\n### 1 of 1 golden failed/);
  expect(summary).toContain('| `climb/run` | 100 | `world.sign` | `"<up>"` | `` "100% `up` \\| <b>\\n::debug::x" `` |');
});
