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

/** While the button is held, `pressed` fires again `delayTicks` after the press, and then every `intervalTicks`. */
export interface KeyRepeat {
  readonly delayTicks: number;
  readonly intervalTicks: number;
}

export type KeyRepeats = Readonly<Record<string, KeyRepeat>>;

/** By button: 0 while it is up, 1 on the tick of the press, and so on. */
export type HeldTicks = Readonly<Record<string, number>>;

export function isPlayer(player: number, players: number): boolean {
  return Number.isInteger(player) && player >= 0 && player < players;
}

export function describeStranger(player: number, players: number, owner: string): string {
  return `is for player ${quote(player)}, but ${owner} has ${players === 1 ? 'only player 0' : `players 0 to ${players - 1}`}`;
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
    throw new RetickError('bad_input', `Got input for ${partials.length} players, but this run has ${players}.`);
  }
  const inputs: Input[] = [];
  for (let player = 0; player < players; player++) inputs.push(completeInput(layout, partials[player]));
  return inputs;
}

export function sameInput(a: Input, b: Input): boolean {
  for (const name in a) if (a[name] !== b[name]) return false;
  return true;
}

export function countHeld(repeats: KeyRepeats, before: HeldTicks | undefined, now: Input): HeldTicks {
  const held: Record<string, number> = {};
  for (const button in repeats) held[button] = now[button] ? (before?.[button] ?? 0) + 1 : 0;
  return held;
}

/** The buttons that went down between two inputs, and those that have been held until their next repeat. */
export function pressedSince(
  { buttons, repeat }: InputLayout & { readonly repeat?: KeyRepeats },
  before: Input,
  now: Input,
  held?: HeldTicks,
): Readonly<Record<string, boolean>> {
  const pressed: Record<string, boolean> = {};
  for (const button of buttons) pressed[button] = Boolean(now[button] && !before[button]);
  for (const button in held) {
    const { delayTicks, intervalTicks } = repeat![button]!;
    const sinceDelay = held[button]! - 1 - delayTicks;
    pressed[button] ||= sinceDelay >= 0 && sinceDelay % intervalTicks === 0;
  }
  return Object.freeze(pressed);
}
