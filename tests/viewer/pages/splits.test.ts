import { expect, test } from 'vitest';
import { formatValue } from '../../../viewer/pages/compare/wording.ts';
import { labelSplits } from '../../../viewer/parts/splits/split-labels.ts';
import * as pairing from '../../../viewer/parts/splits/splits.ts';

const compareSplits = (a, b, milestones) => pairing.compareSplits({ events: a }, { events: b }, milestones);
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

test('a room pairs only with a room of the same level', () => {
  const room = (tick, level, room) => ({ tick, type: 'room_cleared', level, room });
  const splits = compareSplits(
    [room(10, 1, 5), room(20, 1, 2), room(30, 1, 4), room(40, 2, 1)],
    [room(15, 1, 3), room(25, 2, 6)],
    ['room_cleared'],
  );
  expect(labelSplits(null, splits).map(({ label, a, b }) => [label, a?.tick, b?.tick])).toEqual([
    ['Room cleared 1, level 1', 10, 15],
    ['Room cleared 2, level 1', 20, undefined],
    ['Room cleared 3, level 1', 30, undefined],
    ['Room cleared, level 2', 40, 25],
  ]);
});

test('a run that began at a later round pairs with that round, whatever was counted in it', () => {
  const clear = (tick, round, crushed) => ({ tick, type: 'round_cleared', round, crushed });
  const splits = compareSplits([clear(10, 1, 0), clear(20, 2, 0)], [clear(12, 2, 1)], ['round_cleared']);
  expect(rows(splits)).toEqual([
    [10, undefined, null, null],
    [20, 12, -8, -8],
  ]);
});

test.each([
  ['player_died', false],
  ['swallowed', false],
  ['victory', true],
])('ending on %s sooner is progress: %s', (type, isProgress) => {
  const run = (tick, level) => ({ events: [{ tick, type, level: isProgress ? 3 : level }], overTick: tick });
  expect(pairing.compareSplits(run(900, 2), run(300, 1), [type])).toMatchObject([
    { isProgress, behindTicks: -600, lostTicks: isProgress ? -600 : null },
  ]);
});

test('no two rows have the same label', () => {
  const waves = [10, 20, 30].map((tick) => ({ tick, type: 'wave_started', wave: 'normal' }));
  const picture = { view: { describe: () => 'Normal wave' } };
  const labels = labelSplits(picture, compareSplits(waves, waves, ['wave_started'])).map(({ label }) => label);
  expect(labels).toEqual(['Normal wave', 'Normal wave (2)', 'Normal wave (3)']);
});

test('two long strings show the end at which they differ', () => {
  const [a, b] = ['left', 'right'].map((end) => 'x'.repeat(500) + end);
  expect([formatValue(a, b), formatValue(b, a)]).toEqual([
    expect.stringMatching(/left"$/),
    expect.stringMatching(/right"$/),
  ]);
});

test('a game without milestones is compared by the first event of each type', () => {
  const transition = { tick: 0, type: 'machine.transition' };
  const splits = compareSplits([transition, round(10, 1), round(20, 2)], [transition, round(15, 1)], []);
  expect(rows(splits)).toEqual([[10, 15, 5, 5]]);
});
