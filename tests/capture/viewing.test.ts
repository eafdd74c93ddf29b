import { expect, test } from 'vitest';
import { TRANSITION } from '../../engine/game/index.ts';
import { AT_REST, DEFINE, Dictionary } from '../../viewer/capture/entries.ts';
import { heldButtons, wasPlayed } from '../../viewer/capture/input-log.ts';
import { paceOf } from '../../viewer/stage/captured/pace.ts';
import { States } from '../../viewer/stage/captured/states.ts';
import { stretchOf } from '../../viewer/stage/captured/stretch.ts';

const key = (type, code) => ['event', { type, is: 'Keyboard', code }];

function logOf(frames, msAt = (_tick) => 16) {
  const dictionary = new Dictionary();
  const log = { ticks: frames.length, tickRate: 60, inputs: [], commands: [] };
  frames.forEach((entries, index) => {
    const [tick, axes] = [index + 1, { ...AT_REST, ...log.inputs.at(-1)?.axes, ms: msAt(index + 1) }];
    const args = dictionary.pack(entries, axes);
    if (args) log.commands.push({ tick, name: DEFINE, args });
    log.inputs.push({ tick, player: 0, held: [], axes });
  });
  return log;
}

test('a page that only loaded was not played', () => {
  const loading = [[['came', 0]], [['event', { type: 'focus' }]]];
  expect(wasPlayed(logOf(loading))).toBe(false);
  expect(wasPlayed(logOf([...loading, [key('keydown', 'KeyA')]]))).toBe(true);
});

test('keys show as held, and a tap within one frame holds for that tick', () => {
  const log = logOf([
    [key('keydown', 'KeyA')],
    [key('keydown', 'KeyB'), key('keyup', 'KeyB')],
    [],
    [key('keyup', 'KeyA')],
  ]);
  expect(heldButtons(log).map(({ tick, held }) => `${tick} ${held}`)).toEqual([
    '1 KeyA',
    '2 KeyA,KeyB',
    '3 KeyA',
    '4 ',
  ]);
});

test('a press whose release the game never heard is a tap', () => {
  const log = logOf([[['event', { type: 'mousedown', is: 'Mouse' }]], []]);
  expect(heldButtons(log).map(({ held }) => held)).toEqual([['Pointer'], []]);
});

test('a wheel, and a click whose press the game never heard, are taps', () => {
  const log = logOf([[['event', { type: 'click', detail: 1 }]], [], [['event', { type: 'wheel' }]], []]);
  expect(heldButtons(log).map(({ held }) => held)).toEqual([['Pointer'], [], ['Wheel'], []]);
});

test('a run plays as fast as its player saw it', () => {
  const pace = paceOf(logOf(Array(200).fill([]), (tick) => (tick <= 100 ? 17 : 40)));
  expect([0, 50, 100, 200].map(pace)).toEqual([60, 60, 25, 25]);
});

test("every tick's state comes back, in any order, from packed blocks too", () => {
  const states = new States();
  const worldAt = (tick) => ({ tick, text: `é\n${'x'.repeat(5000)}` });
  for (let tick = 0; tick < 130; tick++) states.add(JSON.stringify([worldAt(tick), { score: tick }]));
  for (let step = 0; step < 130; step++) {
    const tick = (step * 37) % 130;
    expect(states.at(tick)).toEqual({ world: worldAt(tick), outcome: { score: tick, over: false } });
  }
});

test('what a page reports is brought to its type and size', () => {
  const events = [null, { tick: 1e9, type: TRANSITION }, { tick: 'x', type: 't'.repeat(500), long: 'x'.repeat(1e5) }];
  const stretch = stretchOf(
    { events, states: [1, '[]', '[]', '[]'], desync: { tick: -5, cause: 'x'.repeat(1e5) } },
    4,
    5,
  );
  expect(stretch.events).toEqual([
    { tick: 4, type: 't'.repeat(64) },
    { tick: 5, type: `game:${TRANSITION}` },
  ]);
  expect(stretch.states).toEqual(['["[too large to show]"]', '[]']);
  expect(stretch.desync).toEqual({ tick: 0, cause: 'x'.repeat(1000) });
});
