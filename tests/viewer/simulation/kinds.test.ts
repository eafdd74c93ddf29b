import { expect, test } from 'vitest';
import { unpack } from '../../../engine/base/index.ts';
import { defineGame, encodeReplay, seal } from '../../../engine/index.ts';
import { changesOfTick } from '../../../viewer/parts/panels/tick-changes.ts';
import { reveal, treeRows } from '../../../viewer/parts/panels/tree-rows.ts';
import { summarize } from '../../../viewer/parts/panels/values.ts';
import { SimulationHost } from '../../../viewer/simulation/host.ts';
import { emptyScript } from '../../support/scripts.ts';

const game = defineGame({
  id: 'kinds',
  version: 1,
  input: { buttons: ['go'] },
  init: () => ({ cells: new Uint8Array(3), scores: new Map([[7, { hp: 0 }]]), ants: new Set([{ id: 4, x: 0 }]) }),
  tick(world, { tick }) {
    world.cells[1] += 2;
    world.scores.get(7).hp += 1;
    for (const ant of world.ants) ant.x += 1;
    if (tick === 3) world.scores.set('ann', { hp: 9 });
  },
  outcome: () => ({ score: 0, over: false }),
});
const host = new SimulationHost(async () => game);
await host.open({ rules: '', file: encodeReplay(seal(game, emptyScript(game, 70)).replay) }, () => {});

test('the tree opens a typed array, a Map and a Set', () => {
  const root = { world: unpack(structuredClone(host.moment(65, 65, true))).state.world };
  const open = new Map();
  const paths = ['world.cells[1]', 'world.scores[7].hp', 'world.ants[0].x'].map((path) => reveal(root, path, open));
  expect(paths).toEqual(['world.cells[1]', 'world.scores[7].hp', 'world.ants[#4].x']);
  expect(Object.fromEntries(treeRows(root, open).map(({ path, value }) => [path, summarize(value)]))).toMatchObject({
    'world.cells': 'Uint8Array(3) [0, 130, 0]',
    'world.cells[1]': '130',
    'world.scores': 'Map(2) {7: {hp: 65}, ann: {hp: 9}}',
    'world.scores.ann': '{hp: 9}',
    'world.ants[#4].x': '65',
  });
});

test('plots and the search for a change read inside them', async () => {
  const series = await host.series(['world.cells[1]', 'world.scores', 'world.scores[7].hp', 'world.ants[#4].x'], 2, 3);
  expect(series.map((numbers) => numbers.join())).toEqual(['4,6', '1,2', '2,3', '2,3']);
  expect(await host.findChange('world.scores.ann', 0, 70, 'first')).toBe(3);
  expect(await host.findChange('world.cells', 0, 70, 'last')).toBe(70);
});

test("a tick's changes name the entry that changed", () => {
  expect(changesOfTick(host.tickRecord(3))).toEqual([
    { path: 'world.cells[1]', before: 4, after: 6 },
    { path: 'world.scores[7].hp', before: 2, after: 3 },
    { path: 'world.scores.ann', before: undefined, after: { hp: 9 } },
    { path: 'world.ants[#4].x', before: 2, after: 3 },
  ]);
});
