import { expect, test } from 'vitest';
import { frameSize, frameTicks } from '../../../viewer/pages/watch/video/clip.ts';

test.each([
  [60, 1, [10, 11, 12, 13, 14, 15]],
  [60, 4, [10, 14, 15]],
  [30, 1, [10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15]],
  [120, 1, [10, 12, 14, 15]],
])('at %i ticks a second and %i×, the frames run from the first tick to the last', (tickRate, speed, ticks) => {
  expect(frameTicks({ from: 10, to: 15, speed, height: 360 }, tickRate)).toEqual(ticks);
});

test('a frame keeps the shape of the view, at an even width', () => {
  expect(frameSize({ width: 101, height: 360 }, 360)).toEqual({ width: 102, height: 360 });
});
