import { quote } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { closedObject, integer } from '../base/schema.ts';
import type { InputLayout, KeyRepeats } from './input.ts';

const NAME = /^[A-Za-z][\w-]{0,39}$/;

const AXIS_END = integer(-LIMITS.axisMagnitude, LIMITS.axisMagnitude);

/** What a game's definition and a replay's header have in common. */
export const SHARED_FIELDS = {
  game: { type: 'string', pattern: '^[a-z0-9][a-z0-9_-]{0,63}$' },
  version: integer(0, 2_147_483_647),
  tickRate: integer(1, LIMITS.tickRate),
  players: integer(1, LIMITS.players),
  buttons: { type: 'array', maxItems: LIMITS.buttons, items: { type: 'string' } },
  axes: {
    type: 'object',
    maxProperties: LIMITS.axes,
    additionalProperties: closedObject({ min: AXIS_END, max: AXIS_END }),
  },
} as const;

export function findLayoutFault({
  buttons,
  axes,
  repeat = {},
}: InputLayout & { repeat?: KeyRepeats }): string | undefined {
  const names = [...buttons, ...Object.keys(axes)];
  const odd = names.find((name) => !NAME.test(name) || name in Object.prototype);
  if (odd !== undefined)
    return `${quote(odd)} cannot name a button or axis. Use a letter, then up to 39 letters, digits, - or _.`;
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) return `The name ${repeated} stands twice among the buttons and axes.`;
  const stray = Object.keys(repeat).find((name) => !buttons.includes(name));
  if (stray !== undefined) return `input.repeat has ${quote(stray)}, which is not a button.`;
  const [empty] = Object.entries(axes).find(([, { min, max }]) => min > max) ?? [];
  return empty && `The axis ${empty} has a min above its max.`;
}
