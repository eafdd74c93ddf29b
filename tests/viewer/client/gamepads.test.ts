import { afterEach, expect, test, vi } from 'vitest';
import { completeInput } from '../../../engine/game/index.ts';
import { resolveBindings } from '../../../viewer/client/input/bindings.ts';
import { gamepadReader } from '../../../viewer/client/input/gamepads.ts';
import { InputState } from '../../../viewer/client/input/input-state.ts';
import walk from '../../fixtures/play/walk/game.ts';

const [LEFT, RIGHT, UP] = [
  [-1, 0],
  [1, 0],
  [0, -1],
].map((axes) => ({ buttons: [], axes }));

afterEach(() => vi.unstubAllGlobals());

/** Gives a function that plugs in these pads, and says what each player then holds. */
function seat(players: number) {
  const input = new InputState(walk.input, Array(players).fill(completeInput(walk.input, {})));
  const read = gamepadReader(input, walk.input, resolveBindings({ input: walk.input, players }));
  return (...pads) => {
    vi.stubGlobal('navigator', { getGamepads: () => pads });
    read();
    return input.take().map((held) =>
      Object.keys(held)
        .filter((button) => held[button])
        .join(),
    );
  };
}

test('a pad keeps its player when another is unplugged, and the next pad takes the free seat', () => {
  const plug = seat(2);
  expect(plug(LEFT, RIGHT)).toEqual(['left', 'right']);
  expect(plug(null, RIGHT)).toEqual(['', 'right']);
  expect(plug(null, RIGHT, UP)).toEqual(['up', 'right']);
});

test('a spare pad does not take over from a lone player whose pad drops out', () => {
  const plug = seat(1);
  expect([plug(LEFT, RIGHT), plug(null, RIGHT), plug(UP, RIGHT)]).toEqual([['left'], [''], ['up']]);
});
