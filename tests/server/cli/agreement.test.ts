import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { encodeReplay } from '../../../engine/replay/index.ts';
import { assessTask } from '../../../server/service/impact/assess.ts';
import { diffTask } from '../../../server/tools/tasks.ts';
import { CLIMB, retick, scratchFolder, writeFiles } from '../../support/cli.ts';
import { pool, project } from '../tools/goldens/project.ts';

const inTick = (code: string) => ['{ inputs, random, emit }) {', `{ tick, inputs, random, emit }) { ${code}`];
const TEN_TIMES = ['score: world.coins', 'score: 10 * world.coins'];

test.each([
  ['the score', TEN_TIMES, 600, 'outcome.score', 'behaviour'],
  [
    'a new field of the outcome',
    ['score: world.coins', 'stars: 3, score: world.coins'],
    600,
    'outcome.stars',
    'behaviour',
  ],
  ['an earlier end', ['world.height > 5000', 'true'], 0, 'outcome.over', 'behaviour'],
  [
    'a field for one tick',
    inTick('if (tick === 70) world.glow = 1; else delete world.glow;'),
    70,
    'world.glow',
    'state',
  ],
  ['a coin', inTick('if (tick === 599) world.coins += 1;'), 599, 'world.coins', 'behaviour'],
  ['an event', inTick("if (tick === 600) emit({ type: 'bell' });"), 600, 'events[0]', 'behaviour'],
  ['a rule that throws', inTick("if (tick === 45) throw new Error('slip');"), 45, undefined, 'crash'],
  ['a value that cannot be stored', inTick('if (tick === 45) world.coins = NaN;'), 45, undefined, 'crash'],
])('diff, golden test and impact agree on %s', async (_, edit, tick, path, kind) => {
  const climb = project(CLIMB);
  await climb.add();
  climb.edit(edit);
  const { golden, frozen, current, result } = await climb.run();
  const { replay } = golden;
  const sides = { a: { cartridge: frozen, replay }, b: { cartridge: current, replay } };
  const compared = await pool.run(diffTask, sides, { game: 'climb' });
  const job = { before: frozen, after: current, file: encodeReplay(replay), ignore: [] };
  const assessment = await pool.run(assessTask, job, { game: 'climb' });

  const told = [tick, path, kind === 'crash' ? 'behaviour' : kind];
  expect([compared.tick, compared.changes[0]?.path, compared.kind]).toEqual(told);
  expect([result.tick, result.changes[0]?.path, result.kind]).toEqual(told);
  expect([assessment.tick, assessment.change?.path, assessment.class]).toEqual([tick, path, kind]);
});

test('diff --against exits with 1 when only the outcome changed', async () => {
  const source = readFileSync(CLIMB, 'utf8');
  const folder = scratchFolder({ 'game.ts': source });
  await retick(folder, ['record', 'game.ts', '--seed', 7, '--ticks', 600, '-o', 'run.retick']);
  writeFiles(folder, { 'game.ts': source.replace(...TEN_TIMES) });
  const { status, stdout } = await retick(folder, ['diff', 'run.retick', '--against', 'game.ts']);
  expect(stdout).toMatch(/first differ at tick 600: the rules differ[\s\S]+outcome\.score: A \d+, B \d+0/);
  expect(status).toBe(1);
});
