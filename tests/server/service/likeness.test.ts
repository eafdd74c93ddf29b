import { describe, expect, test } from 'vitest';
import { createRandom } from '../../../engine/numbers/index.ts';
import { Likeness } from '../../../server/service/ranking/likeness.ts';
import { packOpening, strokesOf, unpackOpening } from '../../../server/service/ranking/opening.ts';
import { hammering, inputsOf, type Press, shifted, steering } from '../../support/hands.ts';

const STEERING = ['left', 'right', 'up', 'down'];
const LAYOUT = { buttons: [...STEERING, 'fire', 'confirm'], axes: { aim: {} } };

const strokesAt = (log: object, arrivedAt: number) => strokesOf({ ...LAYOUT, ...log }, [{ afterTick: 0, arrivedAt }]);
const openingOf = (log: object, arrivedAt = 1) => unpackOpening(packOpening(strokesAt(log, arrivedAt), 60));
const repeats = (copy: object, original: object) => new Likeness(strokesAt(copy, 2)).repeats(openingOf(original));
const logOf = (presses: Press[]) => ({ inputs: inputsOf(presses) });

const middleOf = (presses: Press[]) => presses.length >> 1;
const endOf = (presses: Press[]) => presses.at(-1).to;
const EDITS: Record<string, (presses: Press[]) => Press[]> = {
  'left as it is': (presses) => presses,
  'with one press changed': (presses) =>
    presses.with(middleOf(presses), { ...presses[middleOf(presses)], button: 'fire' }),
  'with its first press removed': (presses) => presses.slice(1),
  'with one press added': (presses) => [...presses, { button: 'fire', from: 40, to: 44 }],
  'with one press a tick later': (presses) => presses.with(2, shifted([presses[2]], 1)[0]),
  'shifted by a tick': (presses) => shifted(presses, 1),
  'with a wait at its start': (presses) => shifted(presses, 600),
  'shifted by a tick from its middle on': (presses) => [
    ...presses.slice(0, middleOf(presses)),
    ...shifted(presses.slice(middleOf(presses)), 1),
  ],
  'buried in presses that do nothing': (presses) => [...presses, ...hammering(1, 'confirm', endOf(presses))],
  'cut short': (presses) => presses.slice(0, middleOf(presses)),
  'played on': (presses) => [...presses, ...shifted(steering(99, STEERING, 6000), endOf(presses))],
};

describe.each([10, 120])('a copy of a run of %i seconds is found', (seconds) => {
  test.each(Object.keys(EDITS))('%s', (edit) => {
    for (let seed = 0; seed < 10; seed++) {
      const original = steering(seed, STEERING, seconds * 60);
      expect(repeats(logOf(EDITS[edit](original)), logOf(original)), `seed ${seed}`).toBe(true);
    }
  });
});

test('a copy is found that takes the first 20 seconds and plays on, or shifts every fourth press', () => {
  const original = steering(1, STEERING, 7200);
  const playedOn = [...original.filter(({ to }) => to < 1200), ...shifted(steering(2, STEERING, 6000), 1200)];
  const jittered = original.flatMap((press, index) => shifted([press], index % 4 === 0 ? 1 : 0));
  for (const copy of [playedOn, jittered]) expect(repeats(logOf(copy), logOf(original))).toBe(true);
});

test('an original does not repeat a copy that came after it', () => {
  const log = logOf(steering(1, STEERING, 3600));
  expect(new Likeness(strokesAt(log, 1)).repeats(openingOf(log, 2))).toBe(false);
});

test('a copy is found by its moves, or by its pointer, and another pointer is not', () => {
  const moves = ['crane', 'moist', 'build', 'guild'].map((word, index) => ({
    tick: index + 1,
    player: 0,
    name: 'guess',
    args: [word],
  }));
  const guessing = (changed: number[]) => ({
    inputs: [],
    moves: moves.map((move, index) => (changed.includes(index) ? { ...move, args: ['other'] } : move)),
  });
  expect([[1], [1, 2]].map((changed) => repeats(guessing(changed), guessing([])))).toEqual([true, false]);

  const pointing = (seed: number, delay = 0) => {
    const random = createRandom(seed);
    let aim = 0;
    const inputs = Array.from({ length: 3600 }, (_, tick) => {
      aim += random.int(-1, 2);
      return { tick: tick + 1 + delay, player: 0, held: [], axes: { aim: aim % 256 } };
    });
    return { inputs };
  };
  expect([pointing(1, 7), pointing(2)].map((run) => repeats(run, pointing(1)))).toEqual([true, false]);
});

const autofire = Array.from({ length: 600 }, (_, index) => ({
  button: 'fire',
  from: index * 6 + 1,
  to: index * 6 + 4,
}));

test.each([
  ['steer for 3 seconds', (seed) => steering(seed, STEERING, 180)],
  ['steer for 10 seconds', (seed) => steering(seed, STEERING, 600)],
  ['steer for 2 minutes', (seed) => steering(seed, STEERING, 7200)],
  ['steer and hammer', (seed) => [...steering(seed, STEERING, 3600), ...hammering(seed, 'fire', 3600)]],
  ['steer with autofire', (seed) => [...steering(seed, STEERING, 3600), ...autofire]],
  ['only hammer', (seed) => hammering(seed, 'fire', 3600)],
] satisfies [string, (seed: number) => Press[]][])('of 20 people who %s, none is taken for a copier', (_, play) => {
  const logs = Array.from({ length: 20 }, (_, seed) => logOf(play(seed)));
  const openings = logs.map((log) => openingOf(log));
  const accused = logs.filter((log, index) => {
    const likeness = new Likeness(strokesAt(log, 2));
    return openings.slice(0, index).some((opening) => likeness.repeats(opening));
  });
  expect(accused.length).toBe(0);
});
