import { expect, test } from 'vitest';
import game from '../../../machines/digdug/game.ts';
import { makeLayout } from '../../../machines/digdug/map.ts';
import { Run, stage } from './stage.ts';

test('the title chooses the mode, and only an endless run names one', () => {
  const modeAfter = (run) => run.simulation.outcome().mode;
  expect(modeAfter(new Run().tap('down').tap('confirm'))).toBe('endless');
  expect(modeAfter(new Run().tap('confirm'))).toBeUndefined();
  expect(modeAfter(new Run({ setup: { endless: true } }).tap('confirm'))).toBe('endless');
  expect(modeAfter(new Run({ setup: { endless: true } }).choose(0))).toBeUndefined();
  expect([game.ranked({ endless: true }), game.ranked({ endless: true, autoplayMenus: true })]).toEqual([true, false]);
});

test('round 5 leads to round 6', () => {
  const run = stage(['P..O'], { alone: true, round: 5, endless: true });
  run.until(() => run.scene === 'ready', 'pump');
  expect(run.seen('round_started')).toMatchObject([{ round: 6, pookas: 8, fygars: 8 }]);
});

test('every round has a map, with at most 20 enemies and 12 to 16 rocks', () => {
  const layouts = Array.from({ length: 300 }, (_, seed) => makeLayout(seed, 1 + (seed % 30), 'endless'));
  const rangeOf = (part) => [Math.min, Math.max].map((end) => end(...layouts.map((layout) => layout[part].length)));
  expect([rangeOf('enemies'), rangeOf('rocks')]).toEqual([
    [6, 20],
    [12, 16],
  ]);
});

test.each([
  [7, 1],
  [8, 2],
  [17, 3],
  [18, 4],
])('in row %i points count %i times', (y, factor) => {
  expect(stage(['Pb.O'], { y, endless: true }).tap('right').hold('pump', 70).world.score).toBe(300 * factor);
});

test("each further enemy under one rock is worth one more of the first's points", () => {
  const run = stage(['R###P', 'O', 'F', 'F'], { y: 8, endless: true }).wait(100);
  expect(run.seen('enemy_crushed').map(({ chain, points }) => [chain, points])).toEqual([
    [1, 2000],
    [2, 4000],
    [3, 6000],
  ]);
  expect(run.world).toMatchObject({ longestChain: 3, rocks: [{ chain: 0 }] });
});

test.each([
  [0, 11],
  [60, 9],
  [285, 3],
  [3000, 3],
])('after %i s a Pooka takes %i ticks a cell', (seconds, ticks) => {
  const run = stage(['P............O'], { endless: true });
  run.world.clockTicks = seconds * 60;
  expect(run.wait(1).until(() => run.world.enemies[0].x === 21)).toBe(ticks);
});

test('the pressure rises each 15 s up to 20, and only in this mode', () => {
  const risesAt = (seconds, endless) => {
    const run = stage(['P'], { endless });
    run.world.clockTicks = seconds * 60 - 2;
    return run
      .wait(4)
      .seen('pressure_rose')
      .map(({ pressure }) => pressure);
  };
  expect([15, 20, 285, 300].map((seconds) => risesAt(seconds, true))).toEqual([[2], [], [20], []]);
  expect(risesAt(15, false)).toEqual([]);
});
