import { expect, test } from 'vitest';
import { advance, defineGame, readReplay, record, seal, start, step, Timeline, verify } from '../../engine/index.ts';
import { Simulation } from '../../engine/tick/index.ts';
import climb from '../support/climb.ts';

const repeating = (repeat) =>
  defineGame({
    id: 'slide',
    version: 1,
    players: 2,
    input: { buttons: ['left', 'turn'], repeat },
    init: () => ({ presses: [] }),
    tick(world, { tick, pressed }) {
      for (const [player, buttons] of pressed.entries())
        for (const button in buttons) if (buttons[button]) world.presses.push(`${tick} ${player} ${button}`);
    },
    outcome: () => ({ score: 0, over: false }),
  });
const game = repeating({ left: { delayTicks: 10, intervalTicks: 3 } });
const both = { left: true, turn: true };
const stretches = [
  { ticks: 2, inputs: [both] },
  { ticks: 15, inputs: [both, { left: true }] },
  { ticks: 1, inputs: [] },
  { ticks: 11, inputs: [{ left: true }] },
];
const EXPECTED = [
  '1 0 left',
  '1 0 turn',
  '3 1 left',
  '11 0 left',
  '13 1 left',
  '14 0 left',
  '16 1 left',
  '17 0 left',
  '19 0 left',
  '29 0 left',
];

test('a held button is pressed again after its delay and at its interval, by every way of playing', () => {
  const states = [start(game, { seed: 1 }).state];
  for (const { ticks, inputs } of stretches) {
    for (let done = 0; done < ticks; done++)
      states.push(step(game, JSON.parse(JSON.stringify(states.at(-1))), inputs).state);
  }
  expect(states.at(-1).world.presses).toEqual(EXPECTED);
  expect(advance(game, states[0], stretches).state).toEqual(states.at(-1));

  const inputs = [
    { tick: 1, held: ['left', 'turn'] },
    { tick: 3, player: 1, held: ['left'] },
    { tick: 18 },
    { tick: 18, player: 1 },
    { tick: 19, held: ['left'] },
  ];
  const { replay } = seal(
    game,
    readReplay(Buffer.from(JSON.stringify({ game: 'slide', seed: 1, ticks: 29, inputs }))).replay,
  );
  for (const engine of ['fast', 'immer']) expect(verify(game, replay, { engine }).ok).toBe(true);
  const timeline = new Timeline(game, replay);
  timeline.index(Infinity);
  for (const tick of [29, 12, 0, 16, 9]) {
    const restored = Simulation.restore(game, timeline.at(tick).keyframe());
    expect(restored.snapshot()).toEqual(states[tick]);
  }
});

test('key repeat that never comes into play breaks no replay', () => {
  const repeating = defineGame({
    ...climb,
    input: { buttons: ['up', 'down'], repeat: { up: { delayTicks: 9, intervalTicks: 9 } } },
  });
  const plain = defineGame({ ...climb, input: { buttons: ['up', 'down'] } });
  expect(verify(repeating, record(plain, { seed: 1, ticks: 90, bot: 'random' }).replay).ok).toBe(true);
});

test('a game without key repeat keeps nothing for it', () => {
  expect(step(climb, start(climb, { seed: 1 }).state, [{ up: true }]).state).not.toHaveProperty('heldTicks');
});

test.each([
  [{ lift: { delayTicks: 1, intervalTicks: 1 } }, 'input.repeat has "lift", which is not a button.'],
  [
    { left: { delayTicks: 1, intervalTicks: 0 } },
    'input.repeat.left.intervalTicks must be a whole number of 1 or more',
  ],
  [{ left: { delayTicks: 1 } }, 'input.repeat.left.intervalTicks is missing'],
])('the repeat %j is refused', (repeat, message) => {
  expect(() => repeating(repeat)).toThrow(message);
});
