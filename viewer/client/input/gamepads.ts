import { type InputLayout, restingValue } from '../../../engine/game/index.ts';
import type { PlayerBindings } from './bindings.ts';
import type { InputState } from './input-state.ts';

/** A stick at rest never reads exactly zero, and each wobble would be an entry in the replay. */
const DEAD_ZONE = 0.15;
const STEERING_TILT = 0.45;
const STEERING = [
  { button: 'left', stick: 0, sign: -1 },
  { button: 'right', stick: 0, sign: 1 },
  { button: 'up', stick: 1, sign: -1 },
  { button: 'down', stick: 1, sign: 1 },
];

/** Gives a function that feeds the gamepads to the input. Call it once a frame. */
export function gamepadReader(input: InputState, layout: InputLayout, players: readonly PlayerBindings[]): () => void {
  const lastTilts = players.map(() => new Map<string, number>());

  const readPlayer = ({ gamepad, sticks }: PlayerBindings, player: number, pad: Gamepad | undefined): void => {
    for (const [button, numbers] of Object.entries(gamepad)) {
      const isDown = numbers.some((number) => pad?.buttons[number]?.pressed);
      input.hold(player, button, 'pad', isDown);
    }
    for (const { button, stick, sign } of STEERING) {
      if (Object.values(sticks).includes(stick)) continue;
      input.hold(player, button, 'stick', (pad?.axes[stick] ?? 0) * sign > STEERING_TILT);
    }
    for (const [axis, range] of Object.entries(layout.axes)) {
      const reading = pad?.axes[sticks[axis] ?? -1] ?? 0;
      const tilt = Math.abs(reading) < DEAD_ZONE ? 0 : reading;
      // A still stick leaves the axis to the pointer.
      if (tilt === (lastTilts[player]!.get(axis) ?? 0)) continue;
      lastTilts[player]!.set(axis, tilt);
      input.moveAxis(player, axis, pad ? range.min + ((tilt + 1) / 2) * (range.max - range.min) : restingValue(range));
    }
  };

  /** For each player, the browser's number for their pad. A pad keeps its seat when another is unplugged. */
  let seats: (number | undefined)[] = [];

  return () => {
    const pads = connectedPads();
    seats = seats.map((number) => (pads[number ?? -1] ? number : undefined));
    for (const [number, pad] of pads.entries()) {
      if (pad && !seats.includes(number)) seats[[...seats, undefined].indexOf(undefined)] = number;
    }
    for (const [player, bindings] of players.entries())
      readPlayer(bindings, player, pads[seats[player] ?? -1] ?? undefined);
  };
}

function connectedPads(): readonly (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // A permissions policy or a frame may refuse gamepads, and some browsers offer none over plain HTTP.
    return [];
  }
}
