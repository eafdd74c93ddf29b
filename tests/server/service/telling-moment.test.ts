import { expect, test } from 'vitest';
import { tellingTick } from '../../../server/service/replays/telling-moment.ts';

const every = (gap: number, from: number, to: number): number[] =>
  Array.from({ length: (to - from) / gap }, (_, index) => from + index * gap);
const of = (type: string, ticks: number[]) => ticks.map((tick) => ({ type, tick }));

function choose(events, ticks = every(15, 15, 6000), thingsAt = (_tick: number) => 10): number | undefined {
  events.sort((a, b) => a.tick - b.tick);
  const candidates = ticks.map((tick) => ({ tick, things: thingsAt(tick) }));
  return tellingTick({ events, candidates, ticks: 6000, tickRate: 60, milestones: ['boss'] });
}

const isWithin = (from: number, to: number) => (tick: number) => tick >= from && tick < to;
const steps = of('step', every(10, 10, 6000));

test('a fight is chosen over steady play, while it is still going on', () => {
  expect(choose([...steps, ...of('hit', every(10, 1000, 1300))])).toSatisfy(isWithin(1000, 1200));
});

test("of two fights, a boss's is chosen, once its banner has gone", () => {
  const fights = of('hit', [...every(10, 1000, 1600), ...every(10, 4000, 4600)]);
  expect(choose([...steps, ...fights, ...of('boss', [4000])])).toSatisfy(isWithin(4150, 4500));
});

test('in steady play, the fullest world is chosen', () => {
  expect(choose([...steps], undefined, (tick) => (tick === 3000 ? 20 : 10))).toBe(3000);
});

test('neither the last seconds nor a menu is chosen', () => {
  const events = [...steps, ...of('hit', [...every(10, 1000, 1300), ...every(2, 5900, 6000)])];
  expect(choose(events)).toBeLessThanOrEqual(6000 - 150);
  expect(choose(events, [500, 3000])).toBe(500);
});

test('events that say nothing give no choice', () => {
  expect([choose([]), choose(of('hit', [300]))]).toEqual([undefined, undefined]);
});
