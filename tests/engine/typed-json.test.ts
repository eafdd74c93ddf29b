import { expect, test } from 'vitest';
import { readReplay, seal } from '../../engine/index.ts';
import arena from '../support/arena.ts';

const CLEAN = {
  game: 'arena',
  seed: 7,
  ticks: 200,
  setup: { bonus: 2 },
  inputs: [
    { tick: 1, held: ['fire'], axes: { aimX: 5, aimY: 20 } },
    { tick: 90, player: 1, held: ['fire', 'pause'] },
    { tick: 120, held: [] },
  ],
  commands: [
    { tick: 5, name: 'spawn', args: ['left'] },
    { tick: 50, name: 'spawn', args: ['right'] },
  ],
};
const pretty = (value) => JSON.stringify(value, null, 2);
const play = (text) => seal(arena, readReplay(Buffer.from(text)).replay).replay;
const withInput = (entry) => pretty({ ...CLEAN, inputs: [...CLEAN.inputs, entry] });
const backwards = (_, value) => {
  if (Array.isArray(value)) return value.toReversed();
  return typeof value === 'object' ? Object.fromEntries(Object.entries(value).reverse()) : value;
};

test.each([
  ['a byte-order mark', `\ufeff${pretty(CLEAN)}`],
  ['CRLF line ends', `${pretty(CLEAN).replaceAll('\n', '\r\n')}\r\n`],
  ['keys, entries and buttons in another order', JSON.stringify(CLEAN, backwards)],
  ['comments and a trailing comma', `// my run\n${pretty(CLEAN).replace(/\n}$/, ', /* end */\n}')}`],
  ['an entry pasted twice', withInput(CLEAN.inputs[1])],
  ['the first entry at tick 0', pretty(CLEAN).replace('"tick": 1,', '"tick": 0,')],
  ['a whole number written as 7.0', pretty(CLEAN).replace('"seed": 7', '"seed": 7.0')],
])('%s gives the same replay', (_, text) => {
  expect(play(text)).toEqual(play(pretty(CLEAN)));
});

test.each([
  [pretty(CLEAN).replace('"seed": 7,', '"seed": 7'), 'line 4, column 3: comma expected'],
  [pretty(CLEAN).replace('"arena"', '“arena”'), 'line 2, column 11'],
  [pretty(CLEAN).replace('"seed": 7,', '"seed": 7, "seed": 8,'), 'the key "seed" is given twice'],
  [pretty({ ...CLEAN, tick: 1 }), 'tick is not a known key'],
  [pretty({ ...CLEAN, seed: '7' }), 'seed must be a whole number from 0 to 4294967295; got "7"'],
  [pretty({ ...CLEAN, ticks: undefined }), 'ticks is missing'],
  [withInput({ tick: 201 }), 'inputs[3].tick must be a whole number from 0 to 200'],
  [withInput({ tick: 120, held: ['fire'] }), 'Two inputs at tick 120 for player 0 differ'],
  [withInput({ tick: 9, held: 'fire' }), 'inputs[3].held must be a list of button names'],
  [withInput({ tick: 9, held: ['Fire'] }), 'tick 9 holds the unknown button "Fire"; arena has fire, pause'],
  [withInput({ tick: 9, player: 2 }), 'is for player 2, but arena has players 0 to 1'],
  [withInput({ tick: 9, axes: { aimX: 101 } }), 'sets aimX to 101, outside -100 to 100'],
  [pretty({ ...CLEAN, game: 'climb' }), 'a replay of climb, not of arena'],
])('a mistake gets its place and cause (%#)', (text, message) => {
  expect(() => play(text)).toThrow(message);
});
