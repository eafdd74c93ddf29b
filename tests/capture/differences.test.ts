import { expect, test } from 'vitest';
import { listDetailChanges } from '../../server/protocol/detail-changes.ts';
import { likelyCause } from '../../viewer/capture/page/observe/cause.ts';
import { ASPECTS, checkpointOf, differingAspects } from '../../viewer/capture/page/observe/checkpoint.ts';
import { mix } from '../../viewer/capture/page/observe/mix.ts';

const frameOf = (...calls: string[]) => ({
  drawing: calls.map((call, index) => ({ call, place: { file: 'game.js', line: index + 1, column: 1 } })),
  text: '',
  looks: {},
  random: 0,
  state: undefined,
});

test('an added or a lost drawing call is one change, with the line of the side that has it', () => {
  const [short, long] = [frameOf('save()', 'fill()', 'restore()'), frameOf('save()', 'clip()', 'fill()', 'restore()')];
  const item = { path: 'drawing[1]', kind: 'item', place: 'game.js:2:1' };
  expect(listDetailChanges(short, long)).toEqual([{ ...item, a: null, b: 'clip()', only: 'b' }]);
  expect(listDetailChanges(long, short)).toEqual([{ ...item, a: 'clip()', b: null, only: 'a' }]);
  expect(listDetailChanges(frameOf(), long).map(({ b }) => b)).toEqual(long.drawing.map(({ call }) => call));
  expect(listDetailChanges(long, long)).toEqual([]);
});

test.for(ASPECTS)('a checkpoint notices a difference in %s, and nearly always names it alone', (aspect) => {
  const named = Array.from({ length: 1000 }, (_, seed) => {
    const one = { drawing: mix(seed, 1), text: mix(seed, 2), random: mix(seed, 3), state: mix(seed, 4) };
    return differingAspects(checkpointOf(one), checkpointOf({ ...one, [aspect]: mix(seed, 5) }));
  });
  expect(named.filter((aspects) => aspects.includes(aspect)).length).toBeGreaterThanOrEqual(999);
  expect(named.filter((aspects) => aspects.length === 1).length).toBeGreaterThan(970);
});

test.for([
  [{ missing: ['boss.png'] }, 'boss.png, which never came'],
  [{ isStandIn: true }, 'other files'],
  [
    { leaks: [{ api: 'WebRTC', tick: 4, place: { file: 'net.js', line: 9, column: 1 } }] },
    'WebRTC at tick 4 (net.js:9)',
  ],
  [{ recordedBrowser: 'Chrome 140', browser: 'Firefox 128' }, 'Chrome 140, and this is Firefox 128'],
  [{ recordedBrowser: 'Chrome 140', browser: 'Chrome 140' }, 'not recorded'],
] as const)('a desync under %j names its likely cause', ([circumstances, cause]) => {
  const sentence = likelyCause(['drawing', 'random'], { leaks: [], ...circumstances });
  expect(sentence).toContain('what it drew and how many random numbers it took');
  expect(sentence).toContain(cause);
});
