import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { buildCartridge } from '../../server/cartridges/build.ts';
import { Pool } from '../../server/pool/pool.ts';
import { verifyTask } from '../../server/tools/tasks.ts';
import { scratchFolder } from '../support/cli.ts';
import { toyGame } from '../support/toy-game.ts';

const script = (ticks) => ({ game: 'toy', seed: 1, setup: {}, ticks, inputs: [], commands: [] });
const build = (parts) => buildCartridge(join(scratchFolder({ 'game.js': toyGame(parts) }), 'game.js'));

test.each([
  [{ stallMilliseconds: 1500 }, {}, 'while (tick === 9);', /toy was stopped at tick 9: the tick did not return/],
  [{ memoryMegabytes: 64 }, {}, 'for (const all = []; tick === 9; ) all.push([tick]);', /tick 9: .* limit of 64 MB/],
  [{}, { timeLimitMilliseconds: 1000 }, 'for (let i = 0; i < 1e6; i++) world.n ^= i;', /time limit of 1 s/],
])('a runaway game is stopped, and the next task still runs (%#)', async (poolOptions, runOptions, rule, message) => {
  const pool = new Pool({ threads: 1, ...poolOptions });
  onTestFinished(() => pool.close());
  const [runaway, sound] = await Promise.all([build({ rule }), build({})]);
  const first = pool.run(verifyTask, { cartridge: runaway, replay: script(1e6) }, { game: 'toy', ...runOptions });
  const second = pool.run(verifyTask, { cartridge: sound, replay: script(50) }, { game: 'toy' });
  await expect(first).rejects.toThrow(message);
  expect(await second).toMatchObject({ ok: true, ticks: 50 });
});

test('a cartridge has the same hash in any folder and with any line ends', async () => {
  const source = toyGame({ top: "import { createGrid } from './grid.js';", rule: 'world.n = createGrid(`a\nb`);' });
  const files = { 'game.js': source, 'grid.js': 'export const createGrid = (text) => text.length;\n' };
  const windows = Object.entries(files).map(([name, text]) => [`deep/er/${name}`, text.replaceAll('\n', '\r\n')]);
  const here = await buildCartridge(scratchFolder(files));
  const there = await buildCartridge(join(scratchFolder(Object.fromEntries(windows)), 'deep/er'));
  expect(there.hash).toBe(here.hash);
});
