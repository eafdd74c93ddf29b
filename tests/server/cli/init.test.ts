import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeProject } from '../../../server/cli/common/new-project.ts';
import { retick, scratchFolder } from '../../support/cli.ts';

test('init overwrites nothing', async () => {
  const folder = scratchFolder({ 'game/view.ts': 'mine' });
  const { status, stderr } = await retick(folder, ['init', 'game']);
  expect([status, stderr]).toEqual([2, 'retick: game already has view.ts. Choose another folder.\n']);
  expect(existsSync(join(folder, 'game/game.ts'))).toBe(false);
});

test.each(['phisics', 'constructor', '..'])(
  'the unknown template %s gets the list, and nothing is written',
  async (name) => {
    const folder = scratchFolder();
    await expect(writeProject(folder, name)).rejects.toThrow(/no template .* canvas.* physics/);
    expect(readdirSync(folder)).toEqual([]);
  },
);

test('the physics template passes its golden at once, and its bot builds the whole town', async () => {
  const folder = join(scratchFolder({ 'town/package.json': '{}' }), 'town');
  const { stdout } = await retick(folder, ['init', '--template', 'physics']);
  expect(stdout).toMatch(/npm install --save-exact @dimforge\/rapier2d-deterministic-compat@\d/);
  const tested = await retick(folder, ['golden', 'test']);
  expect(tested.stdout).toMatch(/^ok {3}town\/first-town\n+town scene: (\d+) of \1 states/);
  const { recorded } = JSON.parse(readFileSync(join(folder, 'replays/town/first-town.golden.json'), 'utf8'));
  expect(recorded).toMatchObject({ outcome: { over: true }, events: { house_built: 15 } });
  await expect(writeProject(folder, 'physics')).rejects.toThrow('already has');
});
