import { expect, test } from 'vitest';
import { compareSplits } from '../../../viewer/pages/compare/splits.ts';

const round = (tick, score) => ({ tick, type: 'round_cleared', score });
const boss = (tick, boss) => ({ tick, type: 'boss_defeated', boss });
const rows = (splits) => splits.map(({ a, b, behindTicks, lostTicks }) => [a?.tick, b?.tick, behindTicks, lostTicks]);

test('rounds pair in order, with the time lost in all and since the split before', () => {
  const splits = compareSplits(
    [round(100, 5), { tick: 150, type: 'shot' }, round(300, 9), round(700, 20)],
    [round(130, 7), round(280, 11)],
    ['round_cleared'],
  );
  expect(rows(splits)).toEqual([
    [100, 130, 30, 30],
    [300, 280, -20, -50],
    [700, undefined, null, null],
  ]);
  expect(splits.map(({ number }) => number)).toEqual([1, 2, 3]);
});

test('a boss pairs with the same boss, though one run left another out', () => {
  const splits = compareSplits([boss(100, 'ogre'), boss(400, 'wyrm')], [boss(350, 'wyrm')], ['boss_defeated']);
  expect(rows(splits)).toEqual([
    [100, undefined, null, null],
    [400, 350, -50, -50],
  ]);
});

test('where each seed drew other names, the first pairs with the first', () => {
  expect(rows(compareSplits([boss(100, 'ogre')], [boss(90, 'wyrm')], ['boss_defeated']))).toEqual([
    [100, 90, -10, -10],
  ]);
});

test('a game without milestones is compared by the first event of each type', () => {
  const transition = { tick: 0, type: 'machine.transition' };
  const splits = compareSplits([transition, round(10, 1), round(20, 2)], [transition, round(15, 1)], []);
  expect(rows(splits)).toEqual([[10, 15, 5, 5]]);
});
