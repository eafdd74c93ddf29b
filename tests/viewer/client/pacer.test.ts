import { expect, test } from 'vitest';
import { Pacer } from '../../../engine/base/index.ts';
import { frameCounter } from '../../../viewer/client/frame-counter.ts';

/** The ticks of each frame. Browsers round and jitter the times that they give. */
function frames(tickRate: number, hertz: number, seconds: number): number[] {
  const pacer = new Pacer(tickRate);
  const timeOf = (frame: number) => Math.round((frame * 1000) / hertz + Math.sin(frame * 7.3));
  return Array.from({ length: Math.round(hertz * seconds) + 1 }, (_, frame) => pacer.ticksDue(timeOf(frame)));
}

const sum = (counts: number[]) => counts.reduce((total, count) => total + count);

test.each([30, 59.94, 60, 75, 120, 144, 240])('a minute on a %s Hz screen is a minute of ticks', (hertz) => {
  for (const tickRate of [1, 30, 60, 240]) {
    expect(Math.abs(sum(frames(tickRate, hertz, 60)) - 60 * tickRate)).toBeLessThanOrEqual(3);
  }
});

test('a screen that is nearly at the tick rate drifts without stuttering', () => {
  const uneven = frames(60, 59.94, 100).filter((ticks, frame) => frame > 0 && ticks !== 1);
  expect(uneven).toEqual([2, 2, 2, 2, 2, 2]);
});

test('a stall is caught up by a tenth of a second at most, and a pause not at all', () => {
  const pacer = new Pacer(60);
  pacer.ticksDue(0);
  expect(pacer.ticksDue(60_000)).toBe(6);
  expect(pacer.ticksDue(60_017)).toBe(1);
  pacer.reset();
  expect(pacer.ticksDue(90_000)).toBe(0);
});

test('the frame rate is reported once a second', () => {
  const reports = [];
  const count = frameCounter((rate) => reports.push(rate));
  for (let frame = 0; frame <= 300; frame++) count((frame * 1000) / 144);
  expect(reports).toEqual([144, 144]);
});

test.each([50, 75, 90, 120, 144])('on a %s Hz screen, ticks and the fraction move evenly together', (hertz) => {
  for (const tickRate of [10, 60]) {
    const pacer = new Pacer(tickRate);
    let ticks = 0;
    for (let frame = 0; frame < 500; frame++) {
      ticks += pacer.ticksDue((frame * 1000) / hertz);
      expect(ticks + pacer.fraction).toBeCloseTo(0.25 + (frame * tickRate) / hertz);
    }
  }
});
