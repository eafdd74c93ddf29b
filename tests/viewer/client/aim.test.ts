import { expect, test } from 'vitest';
import { InputState } from '../../../viewer/client/input/input-state.ts';

test('two clicks within one tick each fire where they were made', () => {
  const input = new InputState({ buttons: ['fire'], axes: { x: { min: 0, max: 200 } } }, [{ fire: false, x: 0 }]);
  for (const x of [62, 110]) {
    input.moveAxis(0, 'x', x);
    for (const isDown of [true, false]) input.hold(0, 'fire', 'pointer', isDown, { x });
  }
  expect([1, 2, 3, 4].map(() => input.take()[0])).toEqual([
    { fire: true, x: 62 },
    { fire: false, x: 110 },
    { fire: true, x: 110 },
    { fire: false, x: 110 },
  ]);
});
