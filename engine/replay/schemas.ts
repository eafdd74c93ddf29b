import { RetickError } from '../base/errors.ts';
import { ENGINE_VERSION, FORMAT_VERSION, LIMITS } from '../base/limits.ts';
import type { JsonSchema } from '../base/schema.ts';
import { closedObject, integer } from '../base/schema.ts';
import { SHARED_FIELDS } from '../game/fields.ts';

const SHA_256 = { type: 'string', pattern: '^[0-9a-f]{64}$' };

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
    moves: { type: 'array' },
  },
  ['reason'],
);

export function refuseNewer(part: 'format' | 'engine', version: unknown): void {
  const newest = part === 'format' ? FORMAT_VERSION : ENGINE_VERSION;
  if (typeof version !== 'number' || version <= newest) return;
  throw new RetickError(
    'too_new',
    `This replay has ${part} version ${version}; this installation reads up to ${newest}. Upgrade Retick.`,
  );
}
