import { quote, RetickError } from '../errors.ts';
import type { InputLayout } from '../input.ts';
import { ENGINE_VERSION, FORMAT_VERSION, LIMITS } from '../limits.ts';
import type { JsonSchema } from '../values/schema.ts';

const NAME = /^[A-Za-z][\w-]{0,39}$/;
const SHA_256 = { type: 'string', pattern: '^[0-9a-f]{64}$' };
const AXIS_END = integer(-LIMITS.axisMagnitude, LIMITS.axisMagnitude);

export function integer(minimum: number, maximum: number): JsonSchema {
  return { type: 'integer', minimum, maximum };
}

export function closedObject(properties: Record<string, JsonSchema>, required = Object.keys(properties)): JsonSchema {
  return { type: 'object', properties, required, additionalProperties: false };
}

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

export const HEADER_FIELDS: Record<string, JsonSchema> = {
  ...SHARED_FIELDS,
  engine: { type: 'integer', minimum: 1 },
  cartridge: SHA_256,
  seed: integer(0, 4_294_967_295),
  setup: { type: 'object' },
  playedBy: { anyOf: [{ enum: ['person', 'script'] }, closedObject({ bot: { type: 'string', maxLength: 64 } })] },
  parent: closedObject({ digest: SHA_256, tick: integer(0, LIMITS.ticks) }),
  meta: { type: 'object' },
};

export const ENDING_SCHEMA: JsonSchema = closedObject(
  {
    reason: { enum: ['over', 'quit', 'fault'] },
    message: { type: 'string' },
    inputs: { type: 'array' },
    commands: { type: 'array' },
  },
  ['reason'],
);

export function findLayoutFault({ buttons, axes }: InputLayout): string | undefined {
  const names = [...buttons, ...Object.keys(axes)];
  const odd = names.find((name) => !NAME.test(name) || name in Object.prototype);
  if (odd !== undefined)
    return `${quote(odd)} cannot name a button or axis. Use a letter, then up to 39 letters, digits, - or _.`;
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) return `The name ${repeated} stands twice among the buttons and axes.`;
  const [empty] = Object.entries(axes).find(([, { min, max }]) => min > max) ?? [];
  return empty && `The axis ${empty} has a min above its max.`;
}

export function refuseNewer(part: 'format' | 'engine', version: unknown): void {
  const newest = part === 'format' ? FORMAT_VERSION : ENGINE_VERSION;
  if (typeof version !== 'number' || version <= newest) return;
  throw new RetickError(
    'too_new',
    `This replay has ${part} version ${version}; this installation reads up to ${newest}. Upgrade Retick.`,
  );
}

export function refuseAbove(limit: number, count: number, what: string): void {
  if (count > limit) throw new RetickError('too_large', `This replay has ${count} ${what}; the limit is ${limit}.`);
}

/** Each entry holds every axis, so a game with many axes gets fewer entries. */
export function mostInputs(axes: InputLayout['axes']): number {
  return Math.floor(LIMITS.inputs / Math.max(1, Object.keys(axes).length / 2));
}
