import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { completeInputs } from '../../../engine/game/input.ts';
import { resolveBindings } from '../../../viewer/client/input/bindings.ts';
import { gamepadReader } from '../../../viewer/client/input/gamepads.ts';
import { InputState } from '../../../viewer/client/input/input-state.ts';

const layout = { buttons: ['down', 'confirm'], axes: { aim: { min: 0, max: 200 } } };
const fresh = () => new InputState(layout, completeInputs(layout, 1, []));
const held = (input: InputState, ticks: number) =>
  Array.from({ length: ticks }, () => input.take()[0]).map((taken) =>
    layout.buttons.filter((name) => taken[name]).join(),
  );

function tap(input: InputState, button: string) {
  for (const isDown of [true, false]) input.hold(0, button, 'key', isDown);
}

test('quick taps reach the game in the order that they were made', () => {
  const input = fresh();
  for (const button of ['down', 'down', 'confirm']) tap(input, button);
  expect(held(input, 5)).toEqual(['down', '', 'down', 'confirm', '']);
});

test('a button stays down until the last of its keys is up', () => {
  const input = fresh();
  input.hold(0, 'down', 'key ArrowDown', true);
  input.hold(0, 'down', 'pad', true);
  input.release('key');
  expect(held(input, 2)).toEqual(['down', 'down']);
  input.release();
  expect(held(input, 1)).toEqual(['']);
});

test('a flood of taps leaves no long backlog and no stuck button', () => {
  const input = fresh();
  for (let count = 0; count < 1000; count++) tap(input, 'down');
  expect(held(input, 80).slice(65)).toEqual(Array(15).fill(''));
});

test('a stick is stretched over its axis, and while still leaves it to the pointer', () => {
  const pad = { buttons: [], axes: [0.05, 0] };
  vi.stubGlobal('navigator', { getGamepads: () => [pad] });
  onTestFinished(() => vi.unstubAllGlobals());
  const input = fresh();
  const read = gamepadReader(input, layout, resolveBindings({ players: 1, input: { ...layout, bindings: [] } }));
  const aimAt = (tilt: number) => {
    pad.axes[0] = tilt;
    read();
    return input.take()[0].aim;
  };
  input.moveAxis(0, 'aim', 33.4);
  expect([0.05, -1, 0.5, 0.1].map(aimAt)).toEqual([33, 0, 150, 100]);
});

describe('default bindings', () => {
  const resolve = (players, buttons, bindings = []) =>
    resolveBindings({ players, input: { buttons, axes: {}, bindings } });

  test('give each of four players keys of their own', () => {
    const keys = resolve(4, ['up', 'down', 'left', 'right', 'fire', 'confirm']).flatMap(({ keys }) =>
      Object.values(keys),
    );
    expect(keys.filter((codes) => codes.length === 0)).toEqual([]);
    expect(new Set(keys.flat()).size).toBe(keys.flat().length);
  });

  test('cover the most buttons that a game may have', () => {
    const [{ keys }] = resolve(
      1,
      Array.from({ length: 30 }, (_, index) => `b${index}`),
    );
    expect(new Set(Object.values(keys).flat()).size).toBe(30);
  });

  test('never take a key that the game has bound', () => {
    const [{ keys }] = resolve(1, ['up', 'fire', 'jump'], [{ keys: { jump: ['Space', 'ArrowUp'] } }]);
    expect(keys).toEqual({ up: ['KeyW'], fire: ['KeyZ'], jump: ['Space', 'ArrowUp'] });
  });
});
