import { expect, test } from 'vitest';
import type { TransitionEvent } from '../../../engine/game/statechart/machine-state.ts';
import { Lanes } from '../../../viewer/parts/timeline/lanes.ts';
import { decimate } from '../../../viewer/parts/timeline/series.ts';
import { inputColumns } from '../../../viewer/simulation/input-columns.ts';
import arena from '../../support/arena.ts';
import { emptyScript } from '../../support/scripts.ts';

test('a lane shows the instance that moved last, then the one left when that stops', () => {
  const lanes = new Lanes({ waves: arena.machines.waves!.outline });
  const moves = [
    [0, 'a', 'resting'],
    [5, 'b', 'resting'],
    [5, 'b', 'attacking'],
    [9, 'b', null],
    [12, 'a', null],
  ];
  lanes.catchUp(moves.map(([tick, key, to]) => ({ tick, key, to, machine: 'waves' }) as TransitionEvent));
  expect(lanes.lanes[0]!.spans.map(({ tick, label }) => [tick, label])).toEqual([
    [0, 'a: resting'],
    [5, 'b: attacking'],
    [9, 'a: resting'],
    [12, ''],
  ]);
});

test('input columns hold the share of their time that a button was down, for the player who held it', () => {
  const inputs = [
    { tick: 2, player: 1, held: ['fire'] },
    { tick: 25, player: 1, held: [] },
  ];
  const rows = inputColumns(arena, emptyScript(arena, 40, { inputs }), 10, 40, 3);
  expect(rows.map(({ player, name, columns }) => [player, name, [...columns]])).toEqual([[1, 'fire', [1, 0.5, 0]]]);
});

test('a thinned plot keeps spikes and gaps', () => {
  const values = new Float64Array(10_000).fill(1).fill(Number.NaN, 0, 3000);
  values[5003] = 9;
  values[7001] = -9;
  const [ticks, numbers] = decimate({ values, count: values.length }, { from: 0, to: 9999 }, 50);
  expect(ticks.length).toBeLessThanOrEqual(101);
  expect([2999, 5003, 7001, 9999].map((tick) => numbers[ticks.indexOf(tick)])).toEqual([null, 9, -9, 1]);
});
