import { listChoices, quote, RetickError } from '../base/errors.ts';

/** One player's input for one tick: each button true or false, each axis a whole number. */
export type Input<Button extends string = never, Axis extends string = never> = [Button | Axis] extends [never]
  ? Readonly<Record<string, boolean | number>>
  : Readonly<Record<Button, boolean> & Record<Axis, number>>;

/** Whatever is left out is at rest. */
export type PartialInput = Readonly<Record<string, boolean | number | undefined>>;

export interface AxisRange {
  readonly min: number;
  readonly max: number;
}

/** The devices of one local player. A button left out gets the usual keys for its name. */
export interface Bindings<Button extends string = string, Axis extends string = string> {
  /** `KeyboardEvent.code` values. */
  readonly keys?: { readonly [Name in Button]?: readonly string[] };
  /** Button numbers of the standard gamepad. Player N uses gamepad N. */
  readonly gamepad?: { readonly [Name in Button]?: readonly number[] };
  /** Axis numbers of the standard gamepad, each stretched over its axis's range. */
  readonly sticks?: { readonly [Name in Axis]?: number };
  /** The pointer's place in game coordinates, and the button that pressing it holds. */
  readonly pointer?: { readonly x: Axis; readonly y: Axis; readonly button?: Button };
}

export interface InputLayout {
  readonly buttons: readonly string[];
  readonly axes: Readonly<Record<string, AxisRange>>;
}

export function restingValue({ min, max }: AxisRange): number {
  return Math.max(min, Math.min(max, 0));
}

/** Fills in, rounds and clamps an input, so that a rule sees only what a replay can store. */
export function completeInput(layout: InputLayout, partial: PartialInput = {}): Input {
  const input: Record<string, boolean | number> = {};
  for (const button of layout.buttons) input[button] = Boolean(partial[button]);
  for (const axis in layout.axes) {
    const range = layout.axes[axis]!;
    const value = partial[axis] ?? restingValue(range);
    if (typeof value !== 'number' || Number.isNaN(value)) {
      throw new RetickError('bad_input', `The axis ${axis} must be a number; got ${String(value)}.`);
    }
    input[axis] = Math.max(range.min, Math.min(range.max, Math.round(value))) + 0;
  }
  for (const name in partial) {
    if (Object.hasOwn(input, name)) continue;
    const known = listChoices(Object.keys(input));
    throw new RetickError('bad_input', `There is no button or axis ${quote(name)}. This game has: ${known}.`);
  }
  return Object.freeze(input);
}

export function completeInputs(
  layout: InputLayout,
  players: number,
  partials: readonly PartialInput[],
): readonly Input[] {
  if (partials.length > players) {
    throw new RetickError('bad_input', `Got input for ${partials.length} players, but this game has ${players}.`);
  }
  const inputs: Input[] = [];
  for (let player = 0; player < players; player++) inputs.push(completeInput(layout, partials[player]));
  return inputs;
}

export function sameInput(a: Input, b: Input): boolean {
  for (const name in a) if (a[name] !== b[name]) return false;
  return true;
}

/** The buttons that went down between two inputs. */
export function pressedSince(layout: InputLayout, before: Input, now: Input): Readonly<Record<string, boolean>> {
  const pressed: Record<string, boolean> = {};
  for (const button of layout.buttons) pressed[button] = Boolean(now[button] && !before[button]);
  return Object.freeze(pressed);
}
