import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../server/base/files.ts';
import { retick, runFile, scratchFolder } from '../support/cli.ts';

/** A game whose rules can tell Node from every other runtime, as approximated Math can by accident. */
const GAME = `import { defineGame } from 'retick';
export default defineGame({
  id: 'picky', version: 1, input: {},
  init: () => ({ count: 0 }),
  tick(world, { tick }) { if (tick === 100 && typeof Buffer === 'undefined') world.count += 1; },
  outcome: (world) => ({ score: world.count, over: false }),
});`;

test('the cross-runtime check names a runtime that plays a golden differently, and each one that is missing', async () => {
  const folder = scratchFolder({ 'game.ts': GAME, 'run.json': '{ "game": "picky", "seed": 1, "ticks": 200 }' });
  await retick(folder, ['golden', 'add', 'run.json', '--game', '.']);
  const absent = join(folder, 'absent');
  const { status, stdout } = await runFile(
    process.execPath,
    ['--import', 'tsx', 'tests/runtimes/run.ts', join(folder, 'replays')],
    PACKAGE_ROOT,
    { RETICK_JSC: absent, RETICK_SPIDERMONKEY: absent },
  );
  expect(status).toBe(1);
  expect(stdout.trimEnd().split('\n')).toEqual([
    'ok   Node: 1 golden, 5 checkpoints',
    'FAIL Chromium picky/run differs at the checkpoint of tick 120',
    expect.stringMatching(/^FAIL JavaScriptCore is missing: apt install/),
    expect.stringMatching(/^FAIL SpiderMonkey is missing: apt install/),
  ]);
});
